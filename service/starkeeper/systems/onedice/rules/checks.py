"""Checks: a die, an ability and a skill, against a target number or another roll (pp.16-22)."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct, field

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.messages import enum_words
from starkeeper.core.names import Catalog, name_key
from starkeeper.core.odds import Odds
from starkeeper.core.wording import Term, arithmetic, capitalised, clause, listing, possessive
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.catalog_pb import Skill
from starkeeper.gen.onedice.v1.character_pb import Ability, Character, Gravity
from starkeeper.gen.onedice.v1.check_service_pb import Difficulty, Situation, Winner
from starkeeper.gen.onedice.v1.equipment_pb import Weapon
from starkeeper.gen.v1.dice_pb import Modifier
from starkeeper.secrecy.subjects import Reader, Subject, Thing
from starkeeper.systems.onedice.rules import afflictions, equipment
from starkeeper.systems.onedice.rules import gravity as gravities
from starkeeper.systems.onedice.rules.characters import called, person, score, traits_of
from starkeeper.systems.onedice.rules.plans import skill_entry
from starkeeper.systems.onedice.rules.skills import ABILITY_NAMES, ability_for, best_skill, book_skill, proper_name

TARGETS = {
    Difficulty.MILDLY_CHALLENGING: 3,
    Difficulty.CHALLENGING: 6,
    Difficulty.HARD: 8,
    Difficulty.VERY_DIFFICULT: 10,
    Difficulty.NEAR_IMPOSSIBLE: 12,
}
D6 = Odds.die(6)
_ORDINARY = Situation()
_ATTACK = Situation(physical=True)


class Attempt(Struct):
    """Someone about to roll, and everything that they add to the die."""

    who: str
    what: str
    terms: list[Term]
    fails_on_one: bool = False
    npc: bool = False
    character: Character | None = None
    by: Subject | None = None
    """Who rolls the die, if that is not the one who is acting."""
    rulings: list[str] = field(default_factory=list)
    psionic: bool = False
    plural: bool = False
    others: Sequence[Thing] = ()
    """Anyone else whose figures the terms may show, such as the target of a power."""
    secret: bool = False
    """Whether the die is kept from players."""

    @property
    def roller(self) -> Subject:
        return self.by or (person(self.character) if self.character else Subject("", self.who))

    @property
    def about(self) -> list[Thing]:
        """Everyone whose name or figures the sum shows."""
        return [self.by, self.character, *self.others]

    @property
    def bonus(self) -> int:
        total = 0
        for _, value in self.terms:
            total += value
        return total

    @property
    def purpose(self) -> str:
        """What the die is for. `what` may be a skill's name, or words such as `a repair` or `to flee`."""
        if not self.who:
            return self.what
        whose = possessive(self.who, plural=self.plural)
        if self.what.startswith(("to ", "against ")):
            return f"{whose} roll {self.what}"
        first_word, _, rest = self.what.partition(" ")
        return f"{whose} {rest if first_word in ('a', 'an', 'the', 'its') else self.what}"

    def does(self, verb: str) -> str:
        return clause(self.who, verb, plural=self.plural)

    def modify(self, modifiers: Iterable[Modifier]) -> "Attempt":
        for modifier in modifiers:
            self.terms.append((modifier.label, modifier.value))
        return self

    def roll(self, roll: Narrator) -> "Rolled":
        for ruling in self.rulings:
            roll.cite(ruling)
        face = roll.die(6, self.purpose if roll.explains else "", by=self.by, secret=self.secret)
        total = face + self.bonus
        if not roll.explains:
            return Rolled(face, total, face == 1 and self.fails_on_one, "")
        start = f"{self.does('rolls')} {self.what}" if self.who else capitalised(self.what)
        return Rolled(face, total, face == 1 and self.fails_on_one, f"{start}: {arithmetic(face, self.terms, total)}")


class Rolled(Struct, frozen=True):
    face: int
    total: int
    fumbled: bool
    """Whether the die showed 1 for a skill that always fails on a 1."""
    sum: str


class Outcome(Struct, frozen=True):
    success: bool
    face: int
    total: int


class Contest(NamedTuple):
    winner: Winner
    challenger: Rolled
    opponent: Rolled


def _is_medicine(skill: str) -> bool:
    return (entry := book_skill(skill)) is not None and entry.name == "Medicine"


def plain_attempt(
    ability: int, skill: int | None, skill_name: str = "", who: str = "", own: Collection[str] = ()
) -> Attempt:
    name = proper_name(skill_name, own) if skill_name else ""
    terms = [("ability", ability)] if skill is None else [("ability", ability), (name or "skill", skill)]
    if not name:
        return Attempt(who, "the check", terms)
    medicine = _is_medicine(name)
    if medicine and not skill:
        raise not_allowed("UNTRAINED", "Medicine cannot be used untrained. Give a skill of 1 or more.", "skill")
    psionic = (entry := book_skill(name, own)) is not None and entry.ability == Ability.PSI
    return Attempt(who, name, terms, fails_on_one=medicine or psionic, psionic=psionic)


def attempt(
    character: Character,
    skill: str = "",
    ability: Ability = Ability.UNSPECIFIED,
    rank: int | None = None,
    *,
    gravity: Gravity = Gravity.UNSPECIFIED,
    situation: Situation | None = None,
) -> Attempt:
    """Work out what a character adds with a skill, or with a bare ability. `rank` replaces their own.

    It counts their gear, species and afflictions, and the gravity. Against poison, give `Situation(poison=True)`.
    """
    if name_key(skill) in ABILITY_NAMES:
        skill, ability = "", ABILITY_NAMES[name_key(skill)]
    if not skill and not ability:
        raise invalid(
            "INVALID_FIELD", f"Say what {called(character)} rolls: give skillName or abilityName.", "skillName"
        )
    name, own_rank = best_skill(character, skill) if skill else ("", 0)
    rank = own_rank if rank is None else rank
    rulings = ["skill-ability"] if skill and ability else []
    if skill and name != proper_name(skill, character.skill_abilities):
        rulings.append(_why_it_serves(name))
    ability = ability or ability_for(skill, character.skill_abilities, "skillName")
    if _is_medicine(skill) and not rank:
        raise not_allowed("UNTRAINED", f"{called(character)} has no Medicine, which cannot be used untrained.")
    if ability == Ability.PSI:
        _require_psi(character, skill)
    terms = [(enum_words(ability), score(character, ability))]
    if rank:
        terms.append((name or "skill", rank))
    situation = situation or _ORDINARY
    if character.gear or situation.using:
        terms += equipment.roll_terms(character, skill, ability, situation)
    terms += afflictions.penalties(character)
    if character.traits:
        terms += _species_terms(character, skill, situation, rulings)
    if gravity and (weight := gravities.roll_terms(character, skill, ability, gravity, situation)):
        terms += weight
        rulings.append("gravity-rolls")
    return Attempt(
        called(character),
        proper_name(skill, character.skill_abilities) or enum_words(ability),
        terms,
        fails_on_one=_is_medicine(skill) or ability == Ability.PSI,
        npc=character.npc,
        character=character,
        rulings=rulings,
        psionic=ability == Ability.PSI,
    )


def in_homebrew_terms(name: str, situation: Situation | None, homebrew: Sequence[Skill]) -> Situation | None:
    """Return the situation with `physical` and `social` taken from a homebrew skill, unless it sets them."""
    if not homebrew or not (skill := skill_entry(name, Catalog("skill", homebrew), {})):
        return situation
    situation = situation or Situation()
    for kind in ("physical", "social"):
        if not situation.has_field(kind):
            setattr(situation, kind, getattr(skill, kind))
    return situation


def _why_it_serves(skill: str) -> str:
    """Return the ruling that lets this skill be rolled for another."""
    if skill == "Language":
        return "protocol-droid"
    return "skill-aliases" if skill.startswith("Pilot") else "specialities"


def weapon_attempt(
    character: Character, weapon: Weapon, *, thrown: bool = False, gravity: Gravity = Gravity.UNSPECIFIED
) -> Attempt:
    """Work out what a character adds to hit with a weapon and its attachments (p.24)."""
    skill = "Throw" if thrown else equipment.skill_of(weapon)
    attack = attempt(character, skill, gravity=gravity, situation=_ATTACK)
    attack.terms += equipment.attachment_terms(weapon, skill, character.skill_abilities)
    return attack


def require_usable_weapons(character: Character) -> None:
    """Refuse a weapon that the character has no way to roll for, as a fight would."""
    for weapon in character.weapons:
        weapon_attempt(character, weapon)


def _require_psi(character: Character, skill: str) -> None:
    traits = traits_of(character)
    if not character.psi or traits.no_psi:
        raise not_allowed("UNTRAINED", f"{called(character)} has no Psi.")
    if (
        skill
        and traits.psi_skills
        and name_key(proper_name(skill, character.skill_abilities)) not in map(name_key, traits.psi_skills)
    ):
        raise not_allowed("UNTRAINED", f"{called(character)} can use only {listing(traits.psi_skills)}.")


def _is_social(skill: str, situation: Situation) -> bool:
    if situation.has_field("social"):
        return situation.social
    return (entry := book_skill(skill)) is not None and entry.social


def _species_terms(character: Character, skill: str, situation: Situation, rulings: list[str]) -> list[Term]:
    traits = traits_of(character)
    terms = []
    if traits.social_penalty and not situation.own_species and _is_social(skill, situation):
        terms.append((f"{character.species or 'alien'} among strangers", -traits.social_penalty))
        rulings.append("social-rolls")
    if traits.light_penalty and situation.dazzled:
        terms.append(("dazzled", -traits.light_penalty))
    return terms


def check_chance(attempt: Attempt, target: int) -> float:
    needed = target - attempt.bonus
    if needed <= 1:
        return 5 / 6 if attempt.fails_on_one else 1.0
    return (7 - needed) / 6 if needed <= 6 else 0.0


def check(attempt: Attempt, target: int, roll: Narrator, *, noticed: bool = True) -> Outcome:
    """Roll to equal or beat a target number (p.18). If `noticed`, every reader is told whether it worked."""
    rolled = attempt.roll(roll)
    margin = rolled.total - target
    success = margin >= 0 and not rolled.fumbled
    if margin == 0 or (rolled.fumbled and margin > 0):
        roll.cite("check-tie")
    if rolled.fumbled:
        verdict = "a natural 1 fails"
    elif margin < 0:
        verdict = f"failure by {-margin}"
    else:
        verdict = f"success by {margin}" if margin else "success, just"
    line = f"{rolled.sum} against {target}: {verdict}."

    def plain(reader: Reader) -> str:
        if all(map(reader.knows, filter(None, attempt.about))):
            return line
        return f"{reader.whose(attempt.roller)} roll {'succeeds' if success else 'fails'}."

    roll.say(line, about=attempt.about, plain=plain if noticed else None)
    return Outcome(success, rolled.face, rolled.total)


def tie_winner(challenger: Attempt, opponent: Attempt, no_draw: bool) -> Winner:
    """Where there can be no draw, equal totals go to the player's side (p.20)."""
    if not no_draw:
        return Winner.DRAW
    return Winner.OPPONENT if challenger.npc and not opponent.npc else Winner.CHALLENGER


def _winner(challenger: Attempt, face: int, opponent: Attempt, other_face: int, tie: Winner) -> Winner:
    if face == 1 and challenger.fails_on_one:
        return Winner.OPPONENT
    if other_face == 1 and opponent.fails_on_one:
        return Winner.CHALLENGER
    margin = face + challenger.bonus - other_face - opponent.bonus
    if margin == 0:
        return tie
    return Winner.CHALLENGER if margin > 0 else Winner.OPPONENT


def contest_chance(challenger: Attempt, opponent: Attempt, tie: Winner, winner: Winner) -> float:
    return D6.chance_against(D6, lambda face, other: _winner(challenger, face, opponent, other, tie) == winner)


def contest(challenger: Attempt, opponent: Attempt, tie: Winner, roll: Narrator, *, noticed: bool = True) -> Contest:
    """Make an opposed roll, the challenger first (p.20). If `noticed`, every reader is told who won."""
    first = challenger.roll(roll)
    second = opponent.roll(roll)
    winner = _winner(challenger, first.face, opponent, second.face, tie)
    roll.say(f"{first.sum}.", about=challenger.about)
    roll.say(f"{second.sum}.", about=opponent.about)
    better, worse = (opponent, challenger) if winner == Winner.OPPONENT else (challenger, opponent)
    wins = better.does("wins")
    if first.fumbled or second.fumbled:
        roll.cite("check-tie")
        verdict = f"A natural 1 fails, so {wins}."
    elif first.total == second.total:
        roll.cite("opposed-tie")
        verdict = "It is a draw." if winner == Winner.DRAW else f"There can be no draw, so {wins} the tie."
    else:
        verdict = f"{wins} by {abs(first.total - second.total)}."

    def plain(reader: Reader) -> str:
        verb = "draws" if winner == Winner.DRAW else "wins"
        return f"{reader.does(better.roller, verb)} the contest with {reader.name(worse.roller)}."

    roll.say(verdict, about=[*challenger.about, *opponent.about], plain=plain if noticed else None)
    return Contest(winner, first, second)
