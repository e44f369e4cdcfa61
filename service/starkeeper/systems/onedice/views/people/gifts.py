"""Handing things over, dropping them, and the Gamekeeper's own inventions."""

from collections.abc import Iterator
from typing import NamedTuple

from starkeeper.core.collation import sort_key
from starkeeper.engine.views.offers import Answers, Offer, Option, Question, choice, number, text
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.equipment_pb import Gear, GearEffects, Weapon
from starkeeper.gen.onedice.v1.gift_service_pb import Belonging, GiveGearRequest
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import belongings
from starkeeper.systems.onedice.views.people.company import Company
from starkeeper.systems.onedice.views.people.kit_words import gear_help, weapon_text
from starkeeper.systems.onedice.views.people.shops import GROUP, MOST_AT_ONCE

MOST_RECEIVERS = 16
_NOTE = text("note", "A note for the sheet", longest=1000)
_WORTH = number("worth", "Its price in credits, if it can be sold", 0, 1_000_000_000, None)


class Held(NamedTuple):
    """A group of identical things that a character holds. `which` tells it from other things of the same name."""

    name: str
    which: int
    count_held: int

    def some(self, count: int | None) -> Belonging:
        """Return `count` of them, or all of them if `count` is None or too many."""
        quantity = min(count or self.count_held, self.count_held, 1_000_000)
        return Belonging(name=self.name, which=self.which, quantity=quantity)


def holdings(character: Character) -> Iterator[Option]:
    """Yield the things that a character could give away. Each option's `means` is a `Held`."""
    for name in dict.fromkeys(thing.name for thing in belongings.loose_things(character) if thing.name):
        named = belongings.called_by(character, name)
        for place, thing in enumerate(named):
            if belongings.is_part_of_body(thing) or named.index(thing) < place:
                continue
            held = Held(name, place + 1, named.count(thing) * belongings.count_of(thing))
            label = belongings.label(thing) + (f" × {held.count_held:,}" if held.count_held > 1 else "")
            about = weapon_text(thing) if isinstance(thing, Weapon) else f"{gear_help(thing)} {thing.notes}".strip()
            yield Option(f"{name} #{held.which}" if place else name, label, held, about)


def offers(character: Character, company: Company) -> Iterator[Offer]:
    if character.condition == Condition.DEAD or not (things := list(holdings(character))):
        return
    most = min(max(thing.means.count_held for thing in things), 1_000_000)
    questions = [choice("item", "What", things, checked=False)]
    if most > 1:
        questions.append(number("quantity", "How many, as far as they have them", 1, most, 1))

    def items(answers: Answers) -> list[Belonging]:
        return [answers["item"].some(answers.get("quantity", 1))]

    living = (one for one in company.characters if one.figures.condition != Condition.DEAD)
    able = (one for one in living if belongings.has_room(one.figures))
    nearest = sorted(able, key=lambda one: (not company.is_friend(one), one.newer))[:MOST_RECEIVERS]
    yield Offer(
        "hand-over",
        "Hand something over",
        lambda answers: GiveGearRequest(giver=character, receiver=answers.target.held, items=items(answers)),
        help="It goes to their sheet, with any notes and attachments.",
        group=GROUP,
        targets=[
            one.as_target() for one in sorted(nearest, key=lambda one: (not company.is_friend(one), sort_key(one.name)))
        ],
        questions=questions,
    )
    yield Offer(
        "drop",
        "Drop, lose or use up something",
        lambda answers: GiveGearRequest(giver=character, drop=True, items=items(answers)),
        help="It is crossed off the sheet, and nobody gets it.",
        group=GROUP,
        questions=questions,
        confirm="It will be gone for good. Go on?",
    )


def inventions(character: Character, options: Options | None, group: str) -> Iterator[Offer]:
    """Offer the Gamekeeper to give what no catalogue has."""
    yield Offer(
        "give-own",
        "Give a thing of your own making",
        lambda answers: GiveGearRequest(receiver=character, gear=[_gear(answers)]),
        help="A clue, a keepsake or a gadget. It needs only a name.",
        group=group,
        questions=[
            text("name", "What it is called", "A sealed box", longest=100, required=True),
            _NOTE,
            number("quantity", "How many", 1, MOST_AT_ONCE, 1),
            _WORTH,
            number("defence", "What it adds to Defence", -10, 10, 0),
            _skill_question(options),
            number("bonus", "What it adds to that skill", -10, 10, 1),
        ],
        gamekeeper_only=True,
    )
    skills = sorted({weapon.skill for weapon in catalog.WEAPONS})
    yield Offer(
        "give-own-weapon",
        "Give a weapon of your own making",
        lambda answers: GiveGearRequest(receiver=character, weapons=[_weapon(answers)]),
        help="For comparison, a dagger does 2 damage, a pistol 3 at 25 m, and a combat rifle 6 at 350 m.",
        group=group,
        questions=[
            text("name", "What it is called", "An alien gun", longest=100, required=True),
            choice("skill", "Its skill", (Option(one, one, one) for one in skills), default="Shooting", checked=False),
            number("damage", "Its damage", 0, 100, 3),
            number("range", "Its range in metres, or 0 for hand to hand", 0, 10_000, 25),
            _NOTE,
            _WORTH,
        ],
        gamekeeper_only=True,
    )


def _skill_question(options: Options | None) -> Question:
    skills = (Option(skill.name, skill.name, skill.name) for skill in catalog.skills(options))
    return choice("skill", "A skill that it helps", [Option("-", "No skill", ""), *skills], checked=False)


def _gear(answers: Answers) -> Gear:
    item = Gear(name=answers["name"], notes=answers["note"], quantity=answers["quantity"], cost=answers["worth"])
    skills = {answers["skill"]: answers["bonus"]} if answers["skill"] and answers["bonus"] else {}
    if skills or answers["defence"]:
        item.effects = GearEffects(defence=answers["defence"] or None, skills=skills)
    return item


def _weapon(answers: Answers) -> Weapon:
    return Weapon(
        name=answers["name"],
        notes=answers["note"],
        skill=answers["skill"],
        damage=answers["damage"],
        range=answers["range"],
        cost=answers["worth"],
    )
