"""One page of rules for fights and battles, which follows the house rules that it is given."""

from starkeeper.core.messages import enum_words
from starkeeper.gen.onedice.v1.fight_options_pb import FightOptions
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice.rules.checks import TARGETS
from starkeeper.systems.onedice.rules.ships.voyages import round_seconds
from starkeeper_pdf import blocks as b
from starkeeper_pdf.report import Section


def _fights(options: Options) -> list[b.Block]:
    rules = options.fights or FightOptions()
    lucky = " A 6 that misses still does the weapon's damage." if rules.lucky_hits else ""
    return [
        b.Heading("Checks", note="pp.16-22"),
        b.Paragraph("Roll d6 + ability + skill, and equal or beat the target. If opposed, the higher total wins."),
        b.Paragraph(" · ".join(f"{enum_words(level)} {target}" for level, target in TARGETS.items()), "bold"),
        b.Heading("Fights", note="pp.22-28, 91-92"),
        b.KeyValues(
            [
                ("Surprise", "The surprised make no attacks in the first round."),
                ("Initiative", "d6 + Quick, once. Adventurers win ties."),
                ("Hand to hand", "d6 + Strong + Blades, Bludgeon or Bruiser"),
                ("Guns", "d6 + Clever + Shooting or Artillery"),
                ("Bows, throws", "d6 + Quick + Archery or Throw"),
                ("To hit", f"{'Equal or beat' if rules.tie_hits else 'Beat'} Defence.{lucky}"),
                ("Damage", "The margin, plus the weapon's. Bruiser may be non-lethal."),
                ("Defence", "+2 for cover or advantage. -2 for moving or any other action in place of an attack."),
                ("Breaking off", "The foe has a free attack, or chases: d6 + Quick each."),
                ("At 0 Health", "An Adventurer has 3 rounds to get help. Others die."),
                ("Mooks", "One roll, +1 for every two. One falls for each 2 of damage, rounded up."),
                ("Vehicles", "Initiative is the vehicle's Quick. Ram with that + Pilot or Drive, adding Strong ÷ 3."),
                ("Odd gravity", "-2 to physical rolls. Zero-G offsets it in free fall."),
            ]
        ),
        b.Heading("Stunt Points", note="pp.36-38"),
        b.Table(
            [b.Column("Cost", "centre", bold=True, weight=1), b.Column("Buys one of", weight=7)],
            [
                [
                    "1",
                    "Pass a non-combat roll · d6 + weapon damage with no roll · turn a hit into a miss · two attacks",
                ],
                ["1", "Stay alive at 0 · attack with Strong + Quick + a skill · cancel an enemy's point"],
                ["2", "Three attacks · attack with Strong + Quick + Clever + a skill"],
                ["3", "d6 × 3 damage with no roll"],
            ],
        ),
        b.Heading("Healing and repairs", note="pp.19, 34, 36"),
        b.Table(
            [b.Column("Try for", bold=True), *(b.Column(title, "centre") for title in ("d6 ÷ 2", "d6", "d6 × 2"))],
            [["Target", "6", "8", "10"]],
        ),
        b.KeyValues(
            [
                ("Medicine", "d6 + Clever + Medicine, +1 or +3 for a sickbay. A 1 fails, and costs a day's wait."),
                ("Rest", "1 Health in 12 hours; non-lethal, 1 an hour."),
                ("Hull", "d6 + crew Strong used + Engineering. Once a round, or once in 12 hours afterwards."),
                ("Casualties", "d6 for every 10: on 1-3 they are back. A medic has one try for the rest."),
                ("Halves", f"Half a die rounds {'up' if options.half_die_rounds_up else 'down'}."),
            ]
        ),
    ]


def _battles(options: Options) -> list[b.Block]:
    ranges = [
        ["Extreme", "No attacks", "- / +0"],
        ["Long", "Torpedoes", "+0 / +1"],
        ["Close", "Torpedoes, lasers, tractor", "+0 / +2"],
        ["Docking", "Lasers, tractor, ram, board", "+2 / +2"],
    ]
    seconds = round_seconds(options)
    blocks: list[b.Block] = [
        b.Heading("Ship battles", note="pp.28-36, 101-103"),
        b.Table(
            [b.Column("Range", bold=True), b.Column("Allows"), b.Column("Sensors", "right")],
            ranges[1:] if options.ships and options.ships.no_extreme_range else ranges,
        ),
        b.KeyValues(
            [
                (
                    "Detection",
                    "d6 + Clever + Sensors each. The searcher adds its basic / advanced sensors, less any cloak.",
                ),
                ("Surprise", "An unseen ship has one free attack or move."),
                ("Initiative", "d6 + Quick + Command; Pilot for a small ship."),
                ("A turn", f"One manoeuvre, then one main action. A round is {seconds} seconds."),
                ("Chase", "d6 + Quick + Pilot each. The winner shifts the range one step; past the last is escape."),
                ("Torpedoes", "d6 + Strong + Artillery. An energy tube recharges in d6 minutes."),
                ("Lasers", "d6 + Strong + Shooting."),
                ("Barrage", "For d6 rounds, +2 Defence against rockets; if advanced, +4 against any torpedo."),
                ("Tractor beam", "d6 + Strong each. A win shifts the range one step."),
                ("Ram", "Win a chase roll. Deal Strong ÷ 3, and take half of the target's."),
                ("Docking", "Win a chase roll to lock on. A medium ship cannot board a larger one."),
                ("Boarding", "d6 + crew Strong + Command against crew Defence. The margin is crew lost."),
            ]
        ),
        b.Heading("Ship damage", note="pp.32-36"),
        b.KeyValues(
            [
                ("A hit", "Does its margin over Defence. Shields go first, and regain 1 a round."),
                ("Crew", "Lose 2 for each Health, unless the ship is small. Each 10 lost is -1 crew Strong."),
                ("Half", "-2 to rolls at half Health, and -2 at half crew."),
                ("0 Health", "A hulk, with d6 rounds of air. At minus its full Health it explodes."),
            ]
        ),
    ]
    if options.ships and options.ships.system_damage:
        first = "1 jump drive, 2 fire, 3 sensors, 4 communications, 5 Move -1, 6 roll again:"
        second = "1 weapons, 2 Defence -2, 3 life support, 4 cargo, 5 hangar, 6 crew."
        blocks.append(b.Paragraph(f"{first} {second}", lead="For each quarter of Health lost, d6:"))
    places = [
        ("Meteoroids", "Piloting targets +1; a failure does d6."),
        ("Storm", "Piloting targets +d6; a failure does d6. Sensors and hails are 2 harder."),
        ("Nebula", "Sensors and hails are 3 harder."),
        ("Cloud", "Sensors and hails are 2 harder; 1 damage a day."),
        ("Black hole", "All targets +4, and +1 more for each 1-2 on d6."),
        ("Beacon", "+2 to Navigate."),
    ]
    return [*blocks, b.Heading("Special locations", note="p.118"), b.KeyValues(places)]


def quick_reference(options: Options, *, is_folded: bool = False) -> Section:
    """Return the quick reference. With `is_folded` it has one column, since a booklet's pages are narrow."""
    title = "Fights and battles"
    subtitle = "A quick reference, with Starkeeper's rulings"
    if is_folded:
        return Section(title, [*_fights(options), *_battles(options)], subtitle, size=7.5)
    return Section(title, [b.Columns([_fights(options), _battles(options)])], subtitle, one_page=True)
