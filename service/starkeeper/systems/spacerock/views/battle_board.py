"""A battle as a row of bands, with its hazards on them. Each function takes a viewer's copy."""

from collections.abc import Iterator

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.pieces import section
from starkeeper.gen.spacerock.v1.battle_pb import Battle, Combatant, Facing, Hazard, HazardKind, ShipStatus
from starkeeper.gen.v1.board_pb import Board, BoardShape, Section, Space, Tone
from starkeeper.gen.v1.place_pb import Place
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.gen.v1.view_pb import Condition, Piece, Scene
from starkeeper.systems.spacerock.battle.battlespace import overlaps
from starkeeper.systems.spacerock.views import ship_sheet

_GOAL = "Be the last side with a ship in the battle, or get away by jumping."
_HELP = (
    "On your side's turn, give each of the crew one order and then end the turn: all the orders happen together, "
    "flying before firing. Every shot hits, at any range, and damage comes off shields before hull. "
    "Shots from behind do more damage, so get on the enemy's tail and guard your own."
)
_WIDEST = 40
"""A line with more bands than this lists only its ends, the bands with ships, and the ends of its hazards."""
HAZARDS = {
    HazardKind.ASTEROID_FIELD: "A ship that enters or starts here must evade or lose {0} Hull. It adds {0} armour to "
    "ships in or beyond it.",
    HazardKind.DUST_CLOUD: "Shots into, through or out of it are weakened. Ships that share it may collide.",
    HazardKind.STRUCTURE: "It costs a ship's Inertia to enter. With less Movement left, the ship collides.",
    HazardKind.PLANET: "No ship can enter or pass it.",
    HazardKind.BLACK_HOLE: "It pulls every ship nearer each round. A pilot who starts here makes a Strength save, or "
    "the ship is lost.",
}
_AIR = "Entering at speed risks a damaged module. Flying only this one band is safe."
_OUT = {
    ShipStatus.DESTROYED: "It is out of the battle.",
    ShipStatus.DISABLED: "It can neither move nor shoot.",
    ShipStatus.JUMPED: "It has left for another system.",
    ShipStatus.SURRENDERED: "It is out of the battle, but still in the way.",
}
_STATES = {
    "surprised": ("Surprised", "It does not act in the first round."),
    "evading": ("Evading", "Damage to it is weakened until its next turn."),
    "screened": ("Screened", "The next shot at it is weakened."),
    "structure": ("Large structure", "Other ships must slow down to enter its band."),
}


def picture(battle: Battle) -> Scene:
    turns = {side: turn for turn, side in enumerate(battle.sides)}
    in_order = sorted(battle.combatants, key=lambda combatant: turns.get(combatant.side, len(turns)))
    pieces = [_piece(battle, combatant) for combatant in in_order]
    spaces = [_space(battle, band) for band in _bands(battle, pieces)]
    board = Board(shape=BoardShape.BANDS, unit="band", step=1, spaces=spaces)
    if battle.jammed_turns:
        jammed = f"No weapon fires for {counted(battle.jammed_turns, 'turn')}, counting each side's and this one."
        board.facts.append(section("Jamming", ("Weapons", jammed)))
    return Scene(title="Starship battle", goal=_GOAL, help=_HELP, pieces=pieces, board=board)


def _bands(battle: Battle, pieces: list[Piece]) -> list[int]:
    bands = {battle.first_band, battle.last_band}
    bands.update(int(piece.place.x) for piece in pieces if piece.place is not None)
    bands.update(band for hazard in battle.hazards for band in (hazard.band, hazard.last_band))
    return list(range(min(bands), max(bands) + 1)) if max(bands) - min(bands) < _WIDEST else sorted(bands)


def _space(battle: Battle, band: int) -> Space:
    found = [(hazard_label(one), _what_it_does(one)) for one in battle.hazards if overlaps(one, band, band)]
    planets = (hazard for hazard in battle.hazards if hazard.kind == HazardKind.PLANET)
    if any(planet.atmosphere and abs(planet.band - band) == 1 for planet in planets):
        found.append(("Atmosphere", _AIR))
    space = Space(id=f"band:{band}", label=f"Band {band}", place=Place(x=band))
    if found:
        space.label += f": {listing(label for label, _ in found)}"
        space.detail = " ".join(dict.fromkeys(detail for _, detail in found))
        space.tone = Tone.BAD
    return space


def hazard_label(hazard: Hazard) -> str:
    return hazard.name or enum_words(hazard.kind).capitalize()


def _what_it_does(hazard: Hazard) -> str:
    return HAZARDS[hazard.kind].format(hazard.level)


def _piece(battle: Battle, combatant: Combatant) -> Piece:
    assert combatant.ship is not None
    piece = ship_sheet.piece(combatant.ship, combatant)
    piece.down = piece.down or combatant.status != ShipStatus.ACTIVE
    if combatant.status != ShipStatus.JUMPED:
        piece.place = Place(x=combatant.band)
        piece.facing = 0 if combatant.facing == Facing.RIGHT else 180
    if combatant.ship.size_class:
        piece.size = min(1.0, (combatant.ship.size_class + 1) / 6)
    known = {condition.key for condition in piece.conditions}
    piece.conditions[:0] = [condition for condition in _conditions(battle, combatant) if condition.key not in known]
    return piece


def _conditions(battle: Battle, combatant: Combatant) -> Iterator[Condition]:
    assert combatant.ship is not None
    if combatant.status in _OUT:
        yield Condition(
            key=combatant.status.name.lower(), label=enum_words(combatant.status), help=_OUT[combatant.status]
        )
    if combatant.status != ShipStatus.ACTIVE or battle.over:
        return
    for key, (label, help) in _STATES.items():
        if getattr(combatant, key):
            yield Condition(key=key, label=label, help=help)
    if any(hazard.kind == HazardKind.BLACK_HOLE and hazard.band == combatant.band for hazard in battle.hazards):
        help = "The pilot's whole turn is a Strength save, rolled when the turn ends. A failure loses the ship."
        yield Condition(key="black_hole", label="In a black hole", help=help)
    for member in combatant.ship.crew:
        if member.id in combatant.lost_turns:
            help = "They fumbled a change of weapon, and lose a turn."
            yield Condition(key=f"fumbled:{member.id}", label=f"{member.name} fumbled", help=help)


def facts(battle: Battle, piece_id: str) -> Iterator[Section]:
    for combatant in battle.combatants:
        if combatant.id == piece_id and combatant.ship is not None:
            yield from ship_sheet.facts(combatant.ship, battle.options)


def moment(battle: Battle, turn: Turn) -> object:
    return battle.side
