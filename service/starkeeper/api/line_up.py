"""Lists everyone who needs a piece on the table, given any mixture of characters, ships, scenes and encounters."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from starkeeper.api.calls import run
from starkeeper.api.methods import method_taking
from starkeeper.club.encounters import request_in
from starkeeper.club.kinds import fill_from, id_of, is_bare, is_keepable, keepables, references
from starkeeper.core.errors import invalid, within
from starkeeper.core.messages import copy_of
from starkeeper.gen.v1.dice_pb import Dice
from starkeeper.gen.v1.encounter_pb import Encounter
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.copies import viewers_copy
from starkeeper.secrecy.subjects import concealed
from starkeeper.secrecy.views import children, is_scene
from starkeeper_pdf.progress import step

_BODIES = ("Character", "Empire", "Mooks", "Ship", "Vehicle")


@dataclass(frozen=True)
class Member:
    whole: Any
    """The character, ship, mooks, vehicle or empire, as the caller has it."""
    seen: Any
    """The players' copy of the thing; None if it is hidden."""
    field: str
    """The path of the request's value that it came from, for errors."""
    is_given: bool = True
    """Whether the caller listed it in `values`, rather than inside a scene or a ship."""
    is_awaited: bool = False
    """Whether it is in a scene that players have not seen yet."""
    id: str = ""
    """Its id in a scene that is being played."""
    side: int = 0
    """The number of its side. The party's side is 0."""
    side_name: str = ""
    is_huge: bool = False

    @property
    def is_kept_back(self) -> bool:
        return self.seen is None or self.is_awaited

    @property
    def is_mooks(self) -> bool:
        return bool(self.whole.desc().name == "Mooks")

    @property
    def is_of_the_party(self) -> bool:
        if controllers_of(self.whole):
            return True
        is_gamekeepers = getattr(self.whole, "npc", False) or self.is_mooks
        return not (is_gamekeepers or self.seen is None or concealed(self.whole))


def has_pieces(value: Any) -> bool:
    return value.desc().name in _BODIES or isinstance(value, Encounter) or is_scene(value)


def start_of(encounter: Encounter, records: Mapping[str, Any]) -> Any:
    """Return the request that starts an encounter, with its references filled in from `records`."""
    start = request_in(encounter)
    fill_from(start, records)
    for _, reference in references(start):
        if is_bare(reference):
            noun = reference.desc().name.lower()
            message = f"It needs a stored {noun} that has been deleted, awaits approval, or was not sent with it."
            raise invalid("UNKNOWN_ID", f"{message} Edit the encounter.")
    return start


def _started(encounter: Encounter, records: Mapping[str, Any], options: Any) -> Any:
    """Return the scene that an encounter starts.

    Every ship is detected, so that the dice leave nobody without a piece.
    """
    request = start_of(encounter, records)
    request.options = request.options or (options and copy_of(options))
    request.dice = Dice(seed="pieces")
    if hasattr(request, "detected"):
        request.detected = True
    with within("start"):
        reply = run(method_taking(request), request)
    return next(thing for _, thing in keepables(reply) if is_scene(thing))


def _participants(part: Any, side: str = "") -> Iterator[tuple[Any, Any, str]]:
    """Yield each character, ship or vehicle in a scene, with its participant (if it has one) and its side."""
    child: Any
    for field, child in children(part):
        if field.name == "fleets":
            yield from _participants(child, child.side)
        elif field.name in ("combatants", "participants"):
            for _, body in keepables(child):
                yield body, child, getattr(child, "side", side)
        elif field.name == "vehicle" and is_keepable(child.desc()):
            yield child, None, side


def _in_scene(scene: Any, field: str, *, is_prepared: bool) -> list[Member]:
    members = []
    for body, participant, side in _participants(scene):
        is_unseen = concealed(participant) and participant.secrecy.hidden
        member = Member(
            body,
            None if is_unseen else viewers_copy(body),
            field,
            is_given=False,
            is_awaited=is_prepared or concealed(scene, participant),
            id="" if is_prepared or participant is None else participant.id,
            side_name=side,
            is_huge=getattr(participant, "huge", False),
        )
        members.append(member)
    return _with_sides(members, first=0)


def _with_sides(members: list[Member], first: int) -> list[Member]:
    """Number the sides: the party's first, then the others in view. Hidden sides come last, so they leave no gap."""
    ranked = sorted(members, key=lambda member: (member.seen is None, not member.is_of_the_party))
    numbers = {name: place for place, name in enumerate(dict.fromkeys(one.side_name for one in ranked), first)}
    return [replace(member, side=numbers[member.side_name]) for member in members]


def empire_of(thing: Any) -> str:
    """Return an empire's own name, or that of the empire that a ship belongs to. Anything else gives ""."""
    return str(thing.name if thing.desc().name == "Empire" else getattr(thing, "empire", ""))


def _by_themselves(values: dict[str, Any]) -> list[Member]:
    """Line up things that are in no scene. Each empire is a side, and the rest are either the party or its foes."""
    members = []
    for field, value in values.items():
        seen = viewers_copy(value)
        members.append(Member(value, seen, field, side_name="" if seen is None else empire_of(seen)))
    plain = [replace(one, side=0 if one.is_of_the_party else 1) for one in members if not one.side_name]
    return plain + _with_sides([one for one in members if one.side_name], first=2 if plain else 0)


def _likeness(member: Member) -> object:
    thing = member.whole
    return id_of(thing) or (type(thing), thing.name or getattr(thing, "model", ""), getattr(thing, "count", 1))


def _merged(groups: Sequence[Sequence[Member]]) -> list[Member]:
    """Merge groups that can share pieces. Two thieves in one scene and three in another need three pieces."""
    members = []
    most = Counter[object]()
    for group in groups:
        here = Counter[object]()
        for member in group:
            likeness = _likeness(member)
            here[likeness] += 1
            if here[likeness] > most[likeness] and not (id_of(member.whole) and most[likeness]):
                most[likeness] += 1
                members.append(member)
    return members


def line_up(values: Sequence[Any], options: Any) -> list[Member]:
    """Return everyone in these values who needs a piece. Values such as notes and maps are ignored."""
    records = {id_of(value): value for value in values if id_of(value)}
    alone = {}
    scenes = []
    encounters = []
    for place, value in enumerate(values):
        step()
        field = f"values[{place}]"
        if isinstance(value, Encounter):
            with within(field):
                encounters.append(_in_scene(_started(value, records, options), field, is_prepared=True))
        elif is_scene(value):
            scenes.append(_in_scene(value, field, is_prepared=False))
        elif has_pieces(value):
            alone[field] = value
    return _merged([_by_themselves(alone), *scenes, *encounters])


def with_officers(members: Sequence[Member]) -> list[Member]:
    """Return the members, and then the characters who are aboard their ships."""
    officers = []
    for ship in members:
        is_crew_known = ship.seen is not None and any(keepables(ship.seen))
        for _, officer in keepables(ship.whole):
            seen = viewers_copy(officer) if is_crew_known else None
            officers.append(replace(ship, whole=officer, seen=seen, is_given=False, id=""))
    return _merged([members, officers])
