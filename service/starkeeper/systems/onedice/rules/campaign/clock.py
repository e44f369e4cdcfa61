"""The campaign's date."""

from starkeeper.core.errors import not_allowed
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import counted, listing
from starkeeper.gen.onedice.v1.campaign_pb import Campaign

MINUTES_A_DAY = 24 * 60
LAST_DAY = 100_000_000
_NUMBERS = ("One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve")


def ready_campaign(campaign: Campaign | None) -> Campaign:
    """Fill in a campaign, or begin one."""
    campaign = campaign or Campaign()
    campaign.name = campaign.name or "The campaign"
    campaign.day = campaign.day or 1
    return campaign


def today(campaign: Campaign | None) -> int | None:
    """Return the day's number, or None if there is no campaign."""
    return None if campaign is None else campaign.day or 1


def date_words(campaign: Campaign) -> str:
    hour, minute = divmod(campaign.minute, 60)
    return f"day {campaign.day:,}, {hour:02}:{minute:02}"


def length_words(minutes: int) -> str:
    """Return `3 days and 4 hours`."""
    days, rest = divmod(minutes, MINUTES_A_DAY)
    parts = {"day": days, "hour": rest // 60, "minute": rest % 60}
    return listing(counted(count, unit) for unit, count in parts.items() if count)


def passing_words(minutes: int) -> str:
    """Return `Three days pass.`"""
    length = length_words(minutes)
    first, _, rest = length.partition(" ")
    if " " in rest or len(first) > 2 or int(first) > len(_NUMBERS):
        return f"{length} pass."
    return f"{_NUMBERS[int(first) - 1]} {rest} {'passes' if first == '1' else 'pass'}."


def advance(campaign: Campaign, minutes: int) -> int:
    """Move the clock, and return how many times it passed a whole hour."""
    hours = (campaign.minute % 60 + minutes) // 60
    days, campaign.minute = divmod(campaign.minute + minutes, MINUTES_A_DAY)
    if campaign.day + days > LAST_DAY:
        raise not_allowed("OUT_OF_RANGE", f"The calendar ends on day {LAST_DAY:,}.")
    campaign.day += days
    return hours


def later(campaign: Campaign, minutes: int) -> Campaign:
    """Return a copy of the clock, moved on by some minutes."""
    then = copy_of(campaign)
    advance(then, minutes)
    return then
