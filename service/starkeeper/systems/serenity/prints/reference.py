"""Two pages of the rules that a crib leaves out, with the table's house rules."""

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.about import about
from starkeeper.gen.serenity.v1.character_pb import Condition
from starkeeper.gen.serenity.v1.gear_pb import Price
from starkeeper.gen.serenity.v1.options_pb import Options
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.steps import DIFFICULTIES, EXTRAORDINARY, HARD
from starkeeper_pdf import blocks as b
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, Section

_ROLLS = {
    "A roll": f"Add an attribute's die to a skill's. A tie succeeds, {EXTRAORDINARY} over is extraordinary, and all "
    "1s is a botch.",
    "Steps": "None, d2, d4 and so on to d12, then d12 + d2.",
    "A long job": "Rolls add up to five times the difficulty. A botch raises it a level.",
    "Plot points": "Award them for good play. Taking an exceptional hit earns 1 for stun, 2 for basic or 3 for wound.",
}
_CLOSE_COMBAT = {
    "Striking back": "A defender who has yet to act may roll their own attack in place of a dodge, as their action. "
    "The higher roll does damage. Bare hands are -1 step against a weapon.",
    "Grapple": "Unarmed Combat against their defence. Then both roll it each turn: the winner takes 1 stun and the "
    "loser 2. An exceptional win pins or escapes.",
    "Disarm": "A called shot at +8.",
    "Feint": "Willpower + skill against Alertness + skill. Win, and they have only innate defence against one attack.",
}
_CALLED_SHOTS = [
    ["Torso or leg", "+4", "+2"],
    ["Head, arm, hand or stomach", "+8", "+4"],
    ["Heart, knee, eye or ear", "+12", "+8"],
]
_SHIPS = {
    "Flying": "The ship's Agility + Pilot.",
    "Repairs": "Intelligence + Mechanical Engineering, against the ship's stun. Success clears it.",
    "Support": f"{HARD} gives the pilot or the engineer +1 skill step, and {HARD + EXTRAORDINARY} gives +2. A botch "
    "is -1.",
    "Travel": "A ship flies its Speed Class in AU every 18 hours. A tank of 56 tons lasts 600 hours.",
    "Radio": "The ship's Alertness + Technical Engineering. It is Easy to one light second, and a level harder for "
    "each doubling.",
    "News": "It takes 2 hours for each AU from the Core, times the difficulty of finding it.",
}


def _round(house: House) -> dict[str, str]:
    steps = ", ".join(f"{step:+}" if step else "0" for step in house.ranges.steps)
    return {
        "Initiative": f"Agility + Alertness, {'each round' if house.initiative_each_round else 'once'}. Declare from "
        "the slowest up, and act from the fastest down.",
        "One action": "Attack, move 15 ft, drop prone or dive for cover.",
        "Dodge": "Agility + Athletics. It is free, but a skill step worse each time in a round.",
        "Innate defence": "Agility alone, for whoever runs, charges, aims, reloads or attacks all out. It is 3 for "
        "the surprised.",
        "Range": f"+1 step within {house.ranges.point_blank} ft. Then {steps} at each multiple of the weapon's range.",
        "Cover": "It adds 4, 8, 12 or 16 against shots. A crowd adds 4, and a roll of only 1s and 2s hits another.",
    }


def _damage(house: House) -> dict[str, str]:
    return {
        "A hit": "Reach their defence. The margin is basic damage. Add the weapon's die, by its type.",
        "Types": "W is wounds and S is stun. B, or basic, is half of each, with the odd point stun."
        + (" Bare hands do only stun." if house.unarmed_all_stun else ""),
        "Armour": "Take its rating off wounds, and then off stun. Mesh then turns up to 8 wounds into stun.",
        "Exceptional hit": f"By {EXTRAORDINARY} + their armour and helmet. The weapon gains a step, or bare hands a "
        "d4, and the attacker takes one more simple action.",
        "Its victim": "They roll Endurance against 7. If they fail, stun knocks them out, basic incapacitates them, "
        "and a wound bleeds or kills a minion.",
    }


def _called_shots() -> list[b.Block]:
    columns = [b.Column("At"), b.Column("Defence", "centre", True), b.Column("Damage steps", "centre", True)]
    effect = (
        "The weapon's die does wounds, which bleed. A wounded limb is useless, and any other part costs 2 attribute "
        f"steps. The head, eye, stomach and heart also need Endurance against {HARD} or the attack roll, if higher, "
        "or the victim is dying."
    )
    return [b.Heading("Called shots"), b.Table(columns, _CALLED_SHOTS), b.Paragraph(effect)]


def _harm(house: House) -> dict[str, str]:
    dying = f"Roll Endurance each minute or die: {house.dying_difficulty}, then 4 more each time."
    return {
        "Wounded": "With wounds of half their Life Points, all attributes are 2 steps lower.",
        "Passing out": f"When stun and wounds {'pass' if house.pass_out_above_life_points else 'reach'} Life Points, "
        "roll Endurance: 7, then 4 more each turn. Stun taken while out is shock.",
        "Wounds at Life Points": "They die." if house.mortally_wounded == Condition.DEAD else dying,
        "Bleeding": "d2 basic each turn of exertion, each minute at rest, or each ten minutes under pressure.",
    }


def _recovery(house: House) -> dict[str, str]:
    return {
        "First aid": f"Alertness + Medical Expertise against {HARD} stops bleeding, and makes the dying stable. Rags "
        "or a fight cost 2 steps, and treating oneself 1. Emergency supplies add 1, or 2 in a sick bay.",
        "Surgery": "A long job of the same roll, which uses a unit of supplies each time. Success starts the mending.",
        "Stun": f"A point clears in {counted(house.hours_per_stun, 'hour')} of rest, once there is no shock.",
        "Shock": "Each hour, Endurance against 7 turns a point back into stun.",
        "Second wind": "Once a day, roll the better of Vitality and Willpower, and clear that much stun."
        if house.second_wind
        else "",
        "Mending": "With 3 or 4 wounds it takes an Easy roll of Endurance to begin, and is a level harder for each 2 "
        "more. Then a wound heals in a day of rest, or in two of moderate activity.",
        "Care": "An Easy roll heals one more each day. It is a level harder for each further patient.",
    }


def _price(price: Price) -> list[str]:
    return [price.name, f"{price.credits} to {price.most_credits}" if price.most_credits else price.credits, price.unit]


def _topics(topics: dict[str, dict[str, str]]) -> list[b.Block]:
    return [block for title, texts in topics.items() for block in (b.Heading(title), *b.entries(texts))]


def reference(options: Options | None, page: PageSetup) -> Report:
    house = House(options)
    game = about("serenity")
    ladder = b.Figures([b.Figure(enum_words(name), str(number)) for name, number in DIFFICULTIES.items()])
    left = _topics({"Rolling": _ROLLS, "A round": _round(house), "Close combat": _CLOSE_COMBAT})
    right = [*_topics({"Damage": _damage(house), "When someone is hurt": _harm(house)}), *_called_shots()]
    columns = [b.Column("Item"), b.Column("Credits", "right", True), b.Column("For")]
    prices: list[b.Block] = [b.Heading("Prices"), b.Table(columns, [_price(price) for price in house.prices])]
    between = _topics({"Getting better": _recovery(house), "Ships": _SHIPS})
    peace = between + prices if page.booklet else [b.Columns([between, prices], (2, 3))]
    size = 8.5 if page.booklet else 10
    sections = [
        Section("Rules at a glance", [ladder, b.Columns([left, right])], "Rolls and fights", one_page=True, size=size),
        Section("Between fights", peace, "Medicine, ships and prices", one_page=True, size=size),
    ]
    return Report(game.name, sections, game.notice)
