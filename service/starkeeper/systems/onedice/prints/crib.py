"""One page of what a character can do, with their own figures and the table's house rules."""

from starkeeper.core.messages import enum_words
from starkeeper.gen.onedice.v1.character_pb import Ability, Character
from starkeeper.gen.onedice.v1.fight_action_pb import Stunt
from starkeeper.gen.onedice.v1.fight_options_pb import FightOptions
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice.prints import sheets
from starkeeper.systems.onedice.prints.wording import MENDING, to_hit
from starkeeper.systems.onedice.rules import descriptions, equipment, healing
from starkeeper.systems.onedice.rules.characters import called, effective_move, effective_strong, unshielded_defence
from starkeeper.systems.onedice.rules.checks import TARGETS, attempt
from starkeeper.systems.onedice.rules.skills import rank_in
from starkeeper.systems.onedice.rules.stunts import PLOT_CHANGES, STUNTS
from starkeeper_pdf import blocks as b
from starkeeper_pdf.report import Section

_ATTACK_COLUMNS = [
    b.Column("Attack with", bold=True, weight=3.2),
    b.Column("Roll", "centre", bold=True, weight=1.2),
    b.Column("Damage", "centre", weight=1.4),
    b.Column("Range", "centre", weight=1.4),
]


def figures(character: Character) -> list[b.Figure]:
    """Return what a player is asked for most often."""
    return [
        b.Figure("Initiative", f"d6{character.quick:+}"),
        b.Figure("Defence", str(unshielded_defence(character))),
        b.Figure("Full Health", str(character.max_health)),
        b.Figure("Move", f"{effective_move(character)} m"),
        b.Figure("Stunt Points", str(character.max_stunt_points)),
    ]


def _face_needed(target: int, bonus: int, *, fails_on_one: bool) -> str:
    face = max(target - bonus, 2 if fails_on_one else 1)
    if face > 6:
        return "–"
    return {1: "any", 6: "6"}.get(face, f"{face}+")


def _checks(character: Character) -> list[b.Block]:
    abilities = [Ability.STRONG, Ability.CLEVER, Ability.QUICK]
    rolls = [(enum_words(one), descriptions.roll_bonus(character, "", one), False) for one in abilities]
    rolls += [
        (one.name, one.bonus, one.name == "Medicine") for one in sheets.skill_rows(character) if one.ability != "Psi"
    ]
    rows = [
        [name, f"{bonus:+}", *(_face_needed(target, bonus, fails_on_one=risky) for target in TARGETS.values())]
        for name, bonus, risky in rolls
    ]
    columns = [b.Column("Roll", bold=True, weight=3.9), b.Column("Add", "centre", bold=True, weight=1.1)]
    columns += [b.Column(str(target), "centre", weight=1) for target in TARGETS.values()]
    ladder = " · ".join(f"{target}\xa0{enum_words(level).lower()}" for level, target in TARGETS.items())
    return [
        b.Heading("Trying something"),
        b.Paragraph(
            "Roll d6, add your figure, and reach the target. With no skill, add the ability alone. Against someone "
            "else, the higher total wins. The table shows what the die needs."
        ),
        b.Table(columns, rows),
        b.Paragraph(ladder, "small"),
    ]


def _attack_rows(character: Character) -> list[list[str]]:
    rows = [
        [one.name, "" if one.attack is None else f"d6{one.attack:+}", one.damage, one.range]
        for one in sheets.weapon_rows(character)
    ]
    if all(weapon.name != equipment.UNARMED.name for weapon in character.weapons):
        rows.append([equipment.UNARMED.name, f"d6{descriptions.attack_bonus(character, equipment.UNARMED):+}", "0"])
    return rows


def _fighting(character: Character, options: Options) -> list[b.Block]:
    rules = options.fights or FightOptions()
    lucky = " A 6 that misses still does the weapon's damage." if rules.lucky_hits else ""
    until = "your next turn" if rules.exposed_until_next_turn else "the round ends"
    defence = unshielded_defence(character)
    actions = {
        "Attack": f"{to_hit(options)} their Defence. Damage is the margin plus the weapon's.{lucky}",
        "Or act": f"Move {effective_move(character)} m, give first aid or do something else. "
        f"Your Defence is {defence - 2} until {until}.",
        "And for free": "One small thing, such as drawing a weapon.",
        "Cover": f"It makes your Defence {defence + 2}.",
        "Breaking away": f"A foe who is hand to hand gets a free attack, or chases your d6{character.quick:+}.",
        "Knocking out": "Unarmed, you may deal damage that does not kill.",
    }
    actions |= {name: f"{effect}." for name, effect in descriptions.traits(character)}
    return [b.Heading("Your turn in a fight"), b.Table(_ATTACK_COLUMNS, _attack_rows(character)), *b.entries(actions)]


def _stunts(character: Character, options: Options) -> list[b.Block]:
    if not character.max_stunt_points:
        return []
    agile = effective_strong(character) + character.quick
    effects = {
        Stunt.SUCCEED: "Pass a roll that is not an attack",
        Stunt.IGNORE_DEFENCE: "Hit with no roll, for d6 plus the weapon",
        Stunt.TWO_ATTACKS: "Attack twice",
        Stunt.ACTION: f"Attack with a flourish: d6{agile:+} and a skill",
        Stunt.ADVANCED_ACTION: f"A greater flourish: d6{agile + character.clever:+} and a skill",
        Stunt.THREE_ATTACKS: "Attack three times",
        Stunt.TREBLE_DAMAGE: "Hit with no roll, for d6\xa0×\xa03",
    }
    rows = [(STUNTS[stunt][0], words) for stunt, words in effects.items()]
    rows += [(1, "Turn a hit on you into a miss"), (1, "At 0 Health, be knocked out and not dying")]
    rows.append((1, "Cancel a point that a foe spends against you"))
    rules = options.fights or FightOptions()
    if rules.plot_changes or not rules.has_field("plot_changes"):
        rows.append((PLOT_CHANGES[False][0], "Take a small obstacle out of the story"))
        rows.append((PLOT_CHANGES[True][0], "Make a great change to the story"))
    columns = [b.Column("Cost", "centre", bold=True, weight=1), b.Column("Buys", weight=6.5)]
    within_reach = [
        [str(cost), words] for cost, words in sorted(rows, key=lambda row: row[0]) if cost <= character.max_stunt_points
    ]
    return [b.Heading("Stunt Points", note="They come back each game"), b.Table(columns, within_reach)]


def _psionics(character: Character, options: Options) -> list[b.Block]:
    if not character.psi:
        return []
    rules = options.fights or FightOptions()
    general = ["A 1 fails and brings a backlash, which 1 Stunt Point prevents."]
    if not rules.psi_needs_training:
        bonus = descriptions.roll_bonus(character, "", Ability.PSI)
        general.append(f"You may try a power that you have not learnt at d6{bonus:+}.")
    if rules.daily_psi_limit:
        general.append(f"You have d6{character.psi:+} uses a day.")
    powers = [b.Paragraph(power.detail, lead=f"{power.name}.") for power in sheets.sheet_for(character).psi_powers]
    return [b.Heading("Psionics"), b.Paragraph(" ".join(general)), *powers]


def _harm(character: Character, options: Options) -> list[b.Block]:
    treating = "Only someone who has Medicine can."
    if rank_in(character, "Medicine"):
        halves = "up" if options.half_die_rounds_up else "down"
        roll = f"Roll d6{attempt(character, 'Medicine').bonus:+}"
        treating = f"{roll}. Choose your target: {MENDING} Health. Halves round {halves}. A 1 always fails."
    lines = {
        "At 0 Health": "You die." if character.npc else "You die in 3 rounds, unless someone treats you.",
        "Treating someone": treating,
        "Rest": f"You regain 1 Health in {healing.hours_for_a_point(character)} hours.",
    }
    return [b.Heading("When someone is hurt"), *b.entries(lines)]


def crib(character: Character, options: Options | None) -> Section:
    options = options or Options()
    left = [*_checks(character), *_stunts(character, options)]
    right = [*_fighting(character, options), *_harm(character, options), *_psionics(character, options)]
    blocks: list[b.Block] = [b.Figures(figures(character)), b.Columns([left, right])]
    blocks += [b.Heading("Notes"), b.WriteIn(1, fill=True)]
    return Section(called(character), blocks, "What you can do", one_page=True)
