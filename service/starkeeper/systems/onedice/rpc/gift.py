from starkeeper.core.errors import invalid
from starkeeper.engine.ids import by_path, require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.gift_service_pb import GiveGearRequest, GiveGearResponse
from starkeeper.secrecy.audience import refusals_about
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.onedice.rules import belongings
from starkeeper.systems.onedice.rules.campaign.looting import loot
from starkeeper.systems.onedice.rules.characters import person, ready
from starkeeper.systems.onedice.rules.telling import tell_figures

_ALWAYS = ("campaign", "options", "table")
_TAKES = {
    "looter": ("fallen", "fight", "fallen_ids", "items", "everything", "take_credits", "allow_any"),
    "giver": ("receiver", "drop", "items", "everything"),
    "receiver": ("weapons", "gear"),
}
"""The fields that go with each way of using the call."""


def give_gear(request: GiveGearRequest, roll: Narrator) -> GiveGearResponse:
    with refusals_about():
        _check_form(request)
    if request.looter is not None:
        loot(request, roll)
    elif request.giver is not None:
        _part_with(ready(request.giver, "giver", request.options), request, roll)
    else:
        assert request.receiver is not None
        _give_new(ready(request.receiver, "receiver", request.options), request, roll)
    return GiveGearResponse(
        giver=request.giver,
        receiver=request.receiver,
        looter=request.looter,
        fallen=request.fallen,
        fight=request.fight,
        campaign=request.campaign,
    )


def _check_form(request: GiveGearRequest) -> None:
    """Refuse fields that do not go together. Ignoring one could lose something that the caller meant to move."""
    given = {field.name: field.json_name for field in request}
    if (lead := next((name for name in _TAKES if name in given), None)) is None:
        raise invalid("INVALID_FIELD", "Give a giver, a looter, or a receiver for something new.", "giver")
    for name, field in given.items():
        if name not in (lead, *_TAKES[lead], *_ALWAYS):
            whom = "a receiver alone" if lead == "receiver" else f"a {lead}"
            raise invalid("INVALID_FIELD", f"A call with {whom} takes no {field}.", field)
    if request.items and request.everything:
        raise invalid("INVALID_FIELD", "Give items or everything, not both.", "everything")
    if not given.keys() & {"items", "everything", "take_credits", "weapons", "gear"}:
        field, other = ("gear", "weapons") if lead == "receiver" else ("items", "everything")
        raise invalid("INVALID_FIELD", f"Say what changes hands, with {field} or {other}.", field)
    if lead == "giver" and request.drop == (request.receiver is not None):
        raise invalid("INVALID_FIELD", "Give either a receiver or drop.", "receiver")
    if lead == "looter":
        _check_fallen(request)
    people = {"giver": request.giver, "receiver": request.receiver, **by_path("fallen", request.fallen)}
    require_distinct(people)


def _check_fallen(request: GiveGearRequest) -> None:
    if bool(request.fallen_ids) != (request.fight is not None):
        raise invalid("INVALID_FIELD", "Give a fight and its fallenIds together.", "fallenIds")
    count = len(request.fallen) + len(request.fallen_ids)
    if not count:
        raise invalid("INVALID_FIELD", "Say who is looted, with fallen, or a fight and its fallenIds.", "fallen")
    if count > 1 and request.items:
        raise invalid("INVALID_FIELD", "Take items from one of the fallen at a time, or take everything.", "items")


def _part_with(giver: Character, request: GiveGearRequest, roll: Narrator) -> None:
    receiver = request.receiver and ready(request.receiver, "receiver", request.options)
    with belongings.changing_kit(giver, request.options, roll):
        things = belongings.take_all(giver) if request.everything else belongings.take(giver, request.items)

        def words(reader: Reader) -> str:
            is_known = reader.knows(giver) or (receiver is not None and reader.knows(receiver))
            what = (belongings.in_words(things) or "nothing") if is_known else "something"
            deed = f"gives {what} to {reader.name(person(receiver))}" if receiver else f"parts with {what}"
            return f"{reader.name(person(giver))} {deed}."

        roll.tell(words)
    if receiver is not None:
        with belongings.changing_kit(receiver, request.options, roll):
            belongings.add(receiver, things, giver)


def _give_new(receiver: Character, request: GiveGearRequest, roll: Narrator) -> None:
    things = belongings.new_things(receiver, request.weapons, request.gear, request.options)
    tell_figures(roll, person(receiver), f"gets {belongings.in_words(things)}", "gets something")
    with belongings.changing_kit(receiver, request.options, roll):
        belongings.add(receiver, things)
