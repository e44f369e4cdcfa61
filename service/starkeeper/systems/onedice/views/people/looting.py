"""Looting the fallen: those with sheets of their own, and those who are kept only in a finished fight."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starkeeper.core.messages import enum_words
from starkeeper.engine.ids import record_id
from starkeeper.engine.views.offers import Answers, Offer, Option, choice, number
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.combatant_pb import Combatant, FightExit
from starkeeper.gen.onedice.v1.fight_service_pb import Fight
from starkeeper.gen.onedice.v1.gift_service_pb import GiveGearRequest
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.onedice.rules import belongings
from starkeeper.systems.onedice.rules.campaign.aboard import is_same
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.views.campaign.clock import campaign_at
from starkeeper.systems.onedice.views.people.company import Company
from starkeeper.systems.onedice.views.people.gifts import holdings
from starkeeper.systems.onedice.views.people.kit_words import money
from starkeeper.systems.onedice.views.people.shops import GROUP

LATEST_FIGHTS = 3
MOST_BODIES = 12


class _Body(NamedTuple):
    id: str
    figures: Character
    held: Character | None = None
    """The character to put in a request, if they have a sheet of their own."""
    fight: Fight | None = None

    @property
    def has_anything(self) -> bool:
        return bool(self.figures.credits or belongings.loose_things(self.figures))

    def as_target(self) -> Option:
        figures = self.figures
        state = "Surrendered" if figures.condition == Condition.ACTIVE else enum_words(figures.condition)
        purse = [money(figures.credits)] if figures.credits else []
        kit = belongings.in_words(belongings.loose_things(figures), *purse)
        return Option(self.id, called(figures), self, f"{state}, with {kit}")


def offers(character: Character, company: Company, at: Viewpoint) -> Iterator[Offer]:
    if character.condition != Condition.ACTIVE or not belongings.has_room(character):
        return
    if not (bodies := [*_in_latest_fight(character, company, at), *_with_sheets(company)][:MOST_BODIES]):
        return
    campaign = campaign_at(at)

    def looting(chosen: Sequence[_Body]) -> GiveGearRequest:
        return GiveGearRequest(
            looter=character,
            fallen=[body.held for body in chosen if body.held is not None],
            fight=next((body.fight for body in chosen if body.fight is not None), None),
            fallen_ids=[body.id for body in chosen if body.fight is not None],
            allow_any=company.is_gamekeeper,
            campaign=campaign,
        )

    def take_all(answers: Answers) -> GiveGearRequest:
        request = looting([body for body in bodies if any(body is target for target in answers.targets)])
        request.everything = True
        return request

    def take_one(answers: Answers) -> GiveGearRequest:
        body, held = answers["item"]
        request = looting([body])
        request.items = [held.some(answers.get("quantity"))] if held else []
        request.take_credits = held is None
        return request

    yield Offer(
        "loot",
        "Take everything from the fallen",
        take_all,
        help="All their weapons, gear and credits come to this sheet.",
        group=GROUP,
        targets=[body.as_target() for body in bodies],
        most_targets=MOST_BODIES,
    )
    things = [thing for body in bodies for thing in _things_on(body)]
    most = min(max(held.count_held if (held := thing.means[1]) else 1 for thing in things), 1_000_000)
    how_many = [number("quantity", "How many, if not all", 1, most, None)] if most > 1 else []
    yield Offer(
        "take",
        "Take one thing from the fallen",
        take_one,
        help="The rest stays where it is, for others to take.",
        group=GROUP,
        questions=[choice("item", "What", things, checked=False), *how_many],
    )


def _things_on(body: _Body) -> Iterator[Option]:
    """Yield what can be taken from a body. Each option's `means` is the body and a `Held`, or None for the credits."""
    name = called(body.figures)
    for thing in holdings(body.figures):
        yield Option(f"{body.id}/{thing.value}", f"{name}: {thing.label}", (body, thing.means), thing.help)
    if body.figures.credits:
        yield Option(body.id, f"{name}: {money(body.figures.credits)}", (body, None))


def _with_sheets(company: Company) -> list[_Body]:
    """Return the fallen who have sheets and something to take: foes before friends, and the newest first."""
    down = (one for one in company.characters if not one.is_up)
    ordered = sorted(down, key=lambda one: (company.is_friend(one), one.newer))
    return [body for one in ordered if (body := _Body(one.id, one.figures, held=one.held)).has_anything]


def _in_latest_fight(character: Character, company: Company, at: Viewpoint) -> list[_Body]:
    """Return the fallen of the character's last finished fight that has anything left to take."""
    for fight in (one.means for one in at.newest(Fight, LATEST_FIGHTS)):
        if not (fight.over and any(one.character and is_same(character, one.character) for one in fight.combatants)):
            continue
        sent = fight if company.is_gamekeeper else _known_part(fight)
        bodies = [
            _Body(state.id, state.character, fight=sent)
            for state in sent.combatants
            if state.character and _is_left_behind(state, company) and not _has_a_sheet(state.character, company)
        ]
        if found := [body for body in bodies if body.has_anything]:
            return found
    return []


def _known_part(fight: Fight) -> Fight:
    """Return a player's copy of a fight without its concealed combatants, which lack figures that the rules need.

    When the command is run, the table replaces this with the whole stored fight.
    """
    known = [state for state in fight.combatants if not concealed(state, state.character, state.mooks, state.vehicle)]
    return Fight(record=fight.record, round=fight.round, over=fight.over, combatants=known)


def _is_left_behind(state: Combatant, company: Company) -> bool:
    if state.exit:
        return state.exit == FightExit.SURRENDERED and company.is_gamekeeper
    return state.down


def _has_a_sheet(character: Character, company: Company) -> bool:
    """Whether this combatant has a sheet of their own. Looting the fight's copy of them would duplicate their gear."""
    sheets = (company.owner, *company.characters)
    return bool(record_id(character)) or any(
        not record_id(one.figures) and is_same(character, one.figures) for one in sheets
    )
