"""Turns filled-in sheets into characters. A sheet's figures include the gear in use, but a character's own do not."""

import re

from starkeeper.core.errors import CallError
from starkeeper.core.wording import quoted
from starkeeper.engine.files.marks import read_mark
from starkeeper.gen.onedice.v1.character_pb import Ability, Character, Condition, Injuries
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.secrecy.views import hide
from starkeeper.systems.onedice.prints.forms.answers import Answers, is_nothing, number_in
from starkeeper.systems.onedice.prints.forms.kit import read_gear_rows, read_weapon_rows
from starkeeper.systems.onedice.prints.sheets import sheet_for
from starkeeper.systems.onedice.rules import equipment, levels
from starkeeper.systems.onedice.rules.amounts import unreadable
from starkeeper.systems.onedice.rules.characters import derived_figures
from starkeeper.systems.onedice.rules.skills import ABILITY_NAMES, ability_for
from starkeeper.systems.onedice.rules.species import take_species
from starkeeper.systems.onedice.rules.stat_blocks.entries import Reading
from starkeeper_pdf.sheet_reading import WrittenSheet

_POWER = re.compile(r"(?P<name>.+?)(?: (?P<plus>\+)?(?P<figure>\d{1,3}))?")
_NON_LETHAL = re.compile(r"(\d{1,4}) points? of non-lethal damage")
_TO_SPEND = re.compile(r"(\d{1,4}) (Ability|Skill) Point")
_MOST_ROWS = 1000
_TRAITS = "Traits and conditions"


def read_characters(sheets: list[WrittenSheet], npc: bool, options: Options | None) -> Reading:
    """Read each sheet that is not blank. A problem's `line` is the page on which its sheet starts."""
    reading = Reading()
    for sheet in sheets:
        if sheet.is_blank():
            continue
        answers = Answers(sheet, reading.entry(npc, options))
        name = sheet.text("Name")[:200] or "The sheet with no name"
        try:
            reading.characters.append(_character(answers))
        except CallError as error:
            reading.fail(sheet.page, f"{name} was not read. {error.message} Mend the PDF, and save it again.")
            continue
        for reason in answers.unread:
            reading.fail(sheet.page, f"{name}: {reason}")
        reading.warn(sheet.page, *(f"{name}: {warning}" for warning in answers.entry.warnings))
    if not reading.characters and not reading.problems:
        reading.fail(1, "Nothing is filled in. Save the form after typing in it, and read the saved file.")
    return reading


def _take_marks(answers: Answers) -> None:
    """Players read a character's name and notes, so a mark of secrecy in either hides the character."""
    character = answers.entry.character
    name = read_mark(character.name)
    character.name = name.rest
    for marked in (name, read_mark(character.notes, prose=True)):
        answers.entry.warnings += marked.warnings
        if marked.withholds:
            hide(character)


def _character(answers: Answers) -> Character:
    sheet = answers.sheet
    entry = answers.entry
    character = entry.character
    if sheet.row_count() > _MOST_ROWS:
        raise unreadable(f"It has over {_MOST_ROWS:,} rows.")
    character.name = sheet.text("Name")
    character.job = entry.job(sheet.text("Job"))
    character.species = entry.species(sheet.text("Species"))
    character.notes = sheet.notes()
    _take_marks(answers)
    _read_numbers(answers)
    for row in sheet.rows("Skills"):
        with answers.trying("Skill", row):
            _read_skill(row, answers)
    for row in sheet.rows("Psi powers"):
        with answers.trying("Psi power", row):
            _read_power(row[0], answers)
    read_gear_rows(answers)
    character.strong -= equipment.bonus(character, "strong")
    read_weapon_rows(answers)
    take_species(character, entry.options)
    _read_figures(answers)
    _read_tracks(answers)
    others = [row for row in sheet.rows(_TRAITS) if not _read_state(": ".join(filter(None, row)), character)]
    entry.checked()
    _keep_other_traits(others, answers)
    return entry.checked()


def _read_numbers(answers: Answers) -> None:
    character = answers.entry.character
    for label in ("Strong", "Clever", "Quick"):
        if (score := number_in(label, answers.sheet.text(label))) is None:
            raise unreadable(f"It needs {label}.")
        setattr(character, label.casefold(), score)
    for label in ("Psi", "Level", "Experience", "Credits"):
        if (figure := answers.number(label)) is not None:
            setattr(character, label.casefold(), figure)
    character.level = character.level or levels.level_for(character.experience, answers.entry.options)


def _read_skill(row: list[str], answers: Answers) -> None:
    entry = answers.entry
    typed, typed_ability, typed_rank = [*row, "", ""][:3]
    rank = number_in(f"The rank of {quoted(typed)}", typed_rank)
    if is_nothing(typed) or rank is None or not 0 <= rank <= 100:
        raise unreadable(f"A skill needs a name, and a rank from 0 to 100: see {quoted(typed or typed_rank)}.")
    name = entry.skill(typed)
    ability = ABILITY_NAMES.get(typed_ability.casefold())
    entry.set_skill(name, rank, None if ability == _usual_ability(name) else ability)


def _usual_ability(skill: str) -> Ability | None:
    try:
        return ability_for(skill, {})
    except CallError:
        return None


def _read_power(text: str, answers: Answers) -> None:
    """Read a row of Psi powers.

    A power that is also among the skills is skipped. Any other gives its rank, as `Telepathy 1`, or its whole bonus, as
    `Telepathy +3`.
    """
    entry = answers.entry
    power = _POWER.fullmatch(text)
    if power is None or (name := entry.skill(power["name"])) in entry.character.skills:
        return
    if not power["figure"]:
        raise unreadable(f"{quoted(text)} needs a rank, such as {name} 1.")
    entry.set_skill(name, max(0, int(power["figure"]) - (entry.character.psi if power["plus"] else 0)))


def _read_figures(answers: Answers) -> None:
    """Read Health, Defence and Move.

    A figure that differs from the rules is kept as written, unless the writer has only forgotten to add the gear.
    """
    entry = answers.entry
    character = entry.character
    health, defence, move = derived_figures(character, entry.options)
    armour = equipment.bonus(character, "defence") - equipment.energy_shielding(character)
    figures = [
        ("Health", "max_health", health, 0),
        ("Defence", "defence", defence, armour),
        ("Move", "move", move, equipment.bonus(character, "move")),
    ]
    for label, field, usual, bonus in figures:
        written = answers.number(label)
        if written is None and label == "Health":
            written = answers.number("Health maximum")
        if written is None or written == max(0, usual + bonus):
            continue
        if written == usual:
            entry.warnings.append(f"{label} {written} lacks the gear's {bonus:+}, so it is now {usual + bonus}.")
            continue
        setattr(character, field, written - bonus)
        entry.warnings.append(f"{label} {written} is kept as written. By the rules it would be {usual + bonus}.")


def _read_tracks(answers: Answers) -> None:
    character = answers.entry.character
    full_health = character.max_health or derived_figures(character, answers.entry.options)[0]
    if (health := _left_on("Health", answers.number("Health", 1), full_health, answers)) is not None:
        character.health = health
    numbered = [number for number, _ in answers.sheet.boxes("Stunt Points") if number]
    most = max(numbered) if numbered else answers.number("Stunt Points maximum")
    points = answers.number("Stunt Points")
    if most is not None:
        character.max_stunt_points = max(most, points or 0)
    if (points := _left_on("Stunt Points", points, character.max_stunt_points, answers)) is not None:
        character.stunt_points = points


def _left_on(track: str, written: int | None, full: int, answers: Answers) -> int | None:
    """Return what is left on a track, from the figure written or else from the boxes crossed."""
    boxes = answers.sheet.boxes(track)
    crossed = [number for number, is_crossed in boxes if is_crossed]
    if not crossed:
        return written
    if None in crossed:
        by_boxes = max(0, full - len(crossed))
    else:
        by_boxes = max((number or 0 for number, is_crossed in boxes if not is_crossed), default=0)
    if written is None or written == full:
        return min(by_boxes, full)
    has_box_for_each_point = len(boxes) >= full
    if written != by_boxes and has_box_for_each_point:
        answers.entry.warnings.append(f"{track} is {written} as written, though the crosses leave {by_boxes}.")
    return written


def _read_state(text: str, character: Character) -> bool:
    """Apply a row of the traits and conditions to the character. Return whether the row was understood."""
    if condition := Condition.__members__.get(text.upper()):
        character.condition = condition
    elif text.startswith("High-gravity native"):
        character.high_gravity_native = True
    elif bruises := _NON_LETHAL.fullmatch(text):
        character.injuries = character.injuries or Injuries()
        character.injuries.non_lethal = int(bruises[1])
    elif text == "Medi-frozen":
        character.injuries = character.injuries or Injuries()
        character.injuries.medi_frozen = True
    elif text.startswith("To spend") and (points := _TO_SPEND.findall(text)):
        for count, kind in points:
            setattr(character, f"unspent_{kind.casefold()}_points", int(count))
    else:
        return False
    return True


def _keep_other_traits(rows: list[list[str]], answers: Answers) -> None:
    """Keep each trait as a note, unless it follows from the species or the gear."""
    following = {trait.name for trait in sheet_for(answers.entry.character).traits}
    for row in rows:
        if row[0] not in following:
            answers.keep_as_note("Trait", row)
            answers.entry.warnings.append(f"{quoted(row[0] or row[-1])} is kept as a note, and changes no figure.")
