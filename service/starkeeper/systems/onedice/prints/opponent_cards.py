"""Maps an opponent onto a card: all that the Gamekeeper needs in a fight, with the sums already done."""

from starkeeper.core.messages import copy_of
from starkeeper.core.wording import counted
from starkeeper.engine.art import art_block, has_art
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.equipment_pb import Weapon
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.systems.onedice.prints import sheets
from starkeeper.systems.onedice.rules.characters import effective_move, effective_strong, unshielded_defence
from starkeeper.systems.onedice.rules.descriptions import attack_bonus
from starkeeper.systems.onedice.rules.equipment import UNARMED
from starkeeper.systems.onedice.rules.mooks import ready_mooks
from starkeeper.systems.onedice.rules.skills import rank_in
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card
from starkeeper_pdf.sheet import SheetItem, SheetWeapon

CREDIT = "OneDice Space is by Cakebread & Walton. Unofficial."
_ATTACK_COLUMNS = [
    b.Column("Attack", bold=True, weight=3.1),
    b.Column("Roll", "centre", bold=True, weight=1),
    b.Column("Dmg", "centre", weight=1.1),
    b.Column("Range", "centre", weight=1.6),
]


def _items(items: list[SheetItem]) -> str:
    named = [(item.name if item.quantity == 1 else f"{item.name} ×{item.quantity:,}", item.detail) for item in items]
    return ", ".join(f"{name} ({detail})" if detail else name for name, detail in named)


def _attacks(character: Character) -> list[SheetWeapon]:
    """Return a row for each weapon. If they have none, as in most stat blocks, each weapon skill gets a row."""
    rows = sheets.weapon_rows(character)
    armed = {weapon.skill for weapon in character.weapons}
    for skill in ("Shooting", "Blades", "Bludgeon", "Archery"):
        if character.skills.get(skill) and not character.weapons:
            rows.append(SheetWeapon(skill, attack_bonus(character, Weapon(skill=skill))))
    if (rank_in(character, "Bruiser") and "Bruiser" not in armed) or not rows:
        rows.append(SheetWeapon(UNARMED.name, attack_bonus(character, UNARMED), "0"))
    return rows


def _portrait(who: Character | Mooks) -> b.Art | None:
    return art_block(who, 7) if has_art(who) else None


def opponent_card(character: Character) -> Card:
    abilities = [("Strong", effective_strong(character)), ("Clever", character.clever), ("Quick", character.quick)]
    abilities += [("Psi", character.psi)] if character.psi else []
    abilities += [("Defence", unshielded_defence(character))]
    weapons = _attacks(character)
    attacks = [(w.name, "" if w.attack is None else f"{w.attack:+}", w.damage, w.range) for w in weapons]
    hurt = character.health < character.max_health
    body: list[b.Block] = [
        b.Figures([b.Figure(name, str(value)) for name, value in abilities]),
        b.Track("Health", character.max_health, character.health if hurt else None),
        b.Table(_ATTACK_COLUMNS, attacks),
    ]
    skills = [skill for skill in sheets.skill_rows(character) if all(skill.name != weapon.name for weapon in weapons)]
    details = {
        "Rolls": ", ".join(f"{skill.name}\xa0{skill.bonus:+}" for skill in skills),
        "Weapons": _items(
            [SheetItem(weapon.name, weapon.notes) for weapon in weapons if weapon.notes not in ("", weapon.name)]
        ),
        "Gear": _items(
            [SheetItem(item.name, "stowed" if item.stowed else "", item.quantity) for item in character.gear]
        ),
        "Traits": "; ".join(trait.detail for trait in sheets.trait_rows(character)),
        "Now": ", ".join(sheets.conditions(character)),
    }
    body += [b.Paragraph(text, lead=f"{label}:") for label, text in details.items() if text]
    body += [b.Paragraph(character.notes, "small")] if character.notes else []
    facts = [kind for kind in (character.species, character.job) if kind not in ("", character.name)]
    facts.append(f"Move\xa0{effective_move(character)}\xa0m")
    facts += [counted(character.stunt_points, "Stunt Point").replace(" ", "\xa0")] if character.stunt_points else []
    badge = f"X {character.experience_value:,}" if character.has_field("experience_value") else ""
    return Card(character.name or "Opponent", body, " · ".join(facts), badge, _portrait(character))


def mook_card(mooks: Mooks) -> Card:
    mooks = ready_mooks(copy_of(mooks))
    count = mooks.count
    combat = mooks.combat
    figures = [("Combat", combat), ("All else", mooks.everything_else), ("Defence", mooks.defence)]
    body: list[b.Block] = [
        b.Figures([b.Figure(name, str(value)) for name, value in figures]),
        b.Track("Still fighting", count),
    ]
    if count > 1:
        attack = f"One roll at {combat:+}, and +1 for every two of them: {combat + count // 2:+} for all {count:,}."
        hit = "Add the weapon's damage to the margin. One falls for every 2 points, or part of 2."
    else:
        attack = f"Roll at {combat:+}."
        hit = "Any hit puts it out of the fight."
    body += [b.Paragraph(attack, lead="Attack:"), b.Paragraph(hit, lead="When hit:")]
    reach = f"range {mooks.range:,} m" if mooks.range else "hand to hand"
    badge = f"X {mooks.experience_value:,} each" if mooks.has_field("experience_value") else ""
    return Card(mooks.name, body, f"Mooks · Move {mooks.move} m · {reach}", badge, _portrait(mooks))
