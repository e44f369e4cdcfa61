"""A table's time zone, in which its recaps and reports give their dates."""

from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from protobuf.wkt import Timestamp

from starkeeper.core.errors import invalid
from starkeeper.core.names import name_key, nearest
from starkeeper.core.wording import quoted


@cache
def _zones() -> dict[str, str]:
    """Return the zones' names, by `name_key`. Some systems also list two files that are not zones."""
    return {name_key(name): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


def checked_zone(name: str) -> str:
    """Return a zone's name as it is properly spelt. An empty one stands for the server's own."""
    if not name:
        return ""
    if zone := _zones().get(name_key(name)):
        return zone
    by_city = {
        zone.rpartition("/")[2]: zone for zone in _zones().values() if "/" in zone and not zone.startswith("Etc/")
    }
    city = nearest(name.rpartition("/")[2], by_city)
    hint = f" Did you mean {quoted(by_city[city])}?" if city else ""
    message = f'There is no time zone {quoted(name)}. Give a name from the IANA list, such as "America/Chicago".{hint}'
    raise invalid("INVALID_FIELD", message, "timeZone")


def local_time(time: Timestamp, zone: str) -> datetime:
    """Return a time in a zone.

    An imported table may name a zone that this server lacks, and then gets the server's own.
    """
    return time.to_datetime().astimezone(ZoneInfo(zone) if name_key(zone) in _zones() else None)


def zone_words(time: datetime) -> str:
    """Return `Europe/London (UTC+01:00)`, or as much as is known of the server's own zone."""
    offset = f"{time:%z}"
    from_utc = f"UTC{offset[:3]}:{offset[3:5]}" if time.utcoffset() else "UTC"
    name = time.tzinfo.key if isinstance(time.tzinfo, ZoneInfo) else "the server's time zone"
    return name if name == from_utc else f"{name} ({from_utc})"


def date_words(time: datetime) -> str:
    return f"{time:%A} {time.day} {time:%B %Y}"
