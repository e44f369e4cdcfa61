"""Who can be looted, and taking what they have (ruling `looting`)."""

from collections.abc import Sequence

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.wording import counted
from starkeeper.engine.ids import record_id
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.fight_service_pb import Fight
from starkeeper.gen.onedice.v1.gift_service_pb import GiveGearRequest
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.subjects import Reader, Subject
from starkeeper.systems.onedice.rules import belongings
from starkeeper.systems.onedice.rules.campaign import purses
from starkeeper.systems.onedice.rules.campaign.clock import today
from starkeeper.systems.onedice.rules.characters import called, person, ready, require_active
from starkeeper.systems.onedice.rules.telling import refusal


def loot(request: GiveGearRequest, roll: Narrator) -> None:
    looter = request.looter
    assert looter is not None
    ready(looter, "looter", request.options)
    if not request.allow_any:
        require_active(looter, "looter")
    if request.fight is not None:
        _treat_as_one([looter, *request.fallen], request.fight)
    bodies = _bodies(request)
    for field, body in bodies.items():
        _require_lootable(body, field, request)
    roll.cite("looting")
    with roll.if_known(request.fight), belongings.changing_kit(looter, request.options, roll):
        for body in bodies.values():
            _strip(body, looter, request, roll)


def _treat_as_one(characters: Sequence[Character], fight: Fight) -> None:
    """Replace the fight's copies of stored characters with the request's own, so that one change updates both."""
    stored = {record_id(one): one for one in characters if record_id(one)}
    officers = [officer for ship in fight.ships for officer in ship.officers]
    for state in fight.combatants:
        state.character = stored.get(record_id(state.character), state.character)
    for officer in officers:
        officer.character = stored.get(record_id(officer.character), officer.character)


def _bodies(request: GiveGearRequest) -> dict[str, Subject]:
    """Return those who are looted, by the field that names each. Each subject's `things[0]` is its character."""
    found = {f"fallen[{place}]": person(one) for place, one in enumerate(request.fallen)}
    if (fight := request.fight) is None:
        return found
    if fight.secrecy is not None and not request.allow_any:
        message = "This fight is concealed, so only the Gamekeeper can loot it, with allowAny."
        raise addressed(not_allowed("CONCEALED", message, "fight"), about=())
    if not fight.over:
        raise addressed(not_allowed("NOT_OVER", "This fight is not over. Finish it first.", "fight"), about=())
    present = {
        state.id: Subject(state.id, called(state.character), state.character, state)
        for state in fight.combatants
        if state.character is not None
    }
    for place, wanted in enumerate(request.fallen_ids):
        field = f"fallenIds[{place}]"
        if (body := present.get(wanted)) is None or (body.is_hidden() and not request.allow_any):
            message = "Nobody in sight with that id has any kit. Mooks have none, and the hidden need allowAny."
            raise addressed(invalid("UNKNOWN_ID", message, field), about=())
        found[field] = body
    return found


def _require_lootable(body: Subject, field: str, request: GiveGearRequest) -> None:
    """Refuse someone who cannot be looted. Concealment is checked first, as other refusals show their state."""
    character = body.things[0]
    if character is request.looter or (record_id(character) and record_id(character) == record_id(request.looter)):
        raise addressed(invalid("INVALID_TARGET", "Nobody can loot themselves.", field), about=())
    if body.secrecy is not None and not request.allow_any:
        advice = "is concealed. The Gamekeeper can reveal them, or do the looting with allowAny."
        raise refusal("CONCEALED", lambda reader: f"{reader.name(body)} {advice}", field)
    ready(character, field, request.options)
    if character.condition == Condition.ACTIVE and not request.allow_any:
        raise refusal("NOT_DOWN", lambda reader: f"{reader.name(body)} is not down, so cannot be looted.", field)


def _strip(body: Subject, looter: Character, request: GiveGearRequest, roll: Narrator) -> None:
    character = body.things[0]
    with belongings.changing_kit(character, request.options, roll):
        things = belongings.take_all(character) if request.everything else belongings.take(character, request.items)
        credits = character.credits if request.everything or request.take_credits else 0
        haul = belongings.in_words(things, *([counted(credits, "credit")] if credits else []))

        def words(reader: Reader) -> str:
            if not (reader.knows(looter) or reader.knows(body)):
                return f"{reader.name(person(looter))} searches {reader.name(body)}."
            deed = f"takes {haul} from" if haul else "finds nothing to take on"
            return f"{reader.name(person(looter))} {deed} {reader.name(body)}."

        roll.tell(words)
    belongings.add(looter, things, character)
    purses.move(character, looter, credits, "Loot", today(request.campaign), roll)
