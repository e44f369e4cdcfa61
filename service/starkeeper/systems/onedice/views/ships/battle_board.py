"""A battle as a row of bands. Each function takes a viewer's copy.

Every opposing pair of ships has its own range, which one row cannot show. So the home side, which is the players' if
they have one, sits in the first band, and each other ship sits at its range from the nearest home ship. A chase then
moves only one piece. A ship's links give its ranges to the home ships when those differ, and its facts give all its
ranges.
"""

from collections.abc import Iterator

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.pieces import piece_of, section
from starkeeper.gen.onedice.v1.battle_pb import Battle, BattleCombatant, BattleCourse, BattleRange, BattleStatus
from starkeeper.gen.v1.board_pb import Board, BoardShape, Section, Space, Tone
from starkeeper.gen.v1.place_pb import Place
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.gen.v1.view_pb import Condition, Link, Piece, Scene
from starkeeper.systems.onedice.battle.contacts import Contacts
from starkeeper.systems.onedice.battle.scene import is_players, range_words
from starkeeper.systems.onedice.views.ships import ship_facts, surroundings
from starkeeper.systems.onedice.views.ships.ship_piece import in_battle, is_whole, seen_ship

_GOAL = "Wreck, capture or drive off every enemy ship, or get away."
_HELP = (
    "On its turn a ship may manoeuvre once, and then takes one main action, such as firing, which ends the turn. "
    "Torpedoes reach long and close range, and guns close and docking range. "
    "A hit costs Health and crew: at half Health a ship's rolls are at -2, and at 0 it is a hulk."
)
_BANDS = {
    BattleRange.DOCKING: "Guns, tractor beams, ramming and boarding.",
    BattleRange.CLOSE: "Guns, torpedoes and tractor beams.",
    BattleRange.LONG: "Only torpedoes reach.",
    BattleRange.EXTREME: "No weapon reaches. A ship that flees from here gets away.",
    BattleRange.OUT_OF_RANGE: "Out of reach for good.",
}
_MOST_LINKS = 4
_MOST_NAMED = 8


def picture(battle: Battle) -> Scene:
    contacts = _contacts(battle)
    side = _home_side(battle)
    home = [who for who in battle.combatants if who.side == side]
    anchors = sorted(who.id for who in [who for who in home if _is_in(who)] or home)
    present = {who.id for who in battle.combatants}
    unseen = _unseen(battle, contacts)
    pieces = []
    for who in battle.combatants:
        pieces.append(piece := in_battle(who))
        _link(piece, who, present)
        if who.status == BattleStatus.ESCAPED:
            piece.place = Place(x=int(BattleRange.OUT_OF_RANGE))
        elif who.side == side:
            piece.place = Place(x=0)
        elif who.side:
            _place(piece, {one: contacts.ranges[who.id][one] for one in anchors})
        piece.facing = 0 if (who.side == side) != (who.course == BattleCourse.FLEEING) else 180
        if who.id in unseen:
            piece.conditions.append(Condition(key="unseen", label="Unseen", help="No foe in view has detected it."))
    return Scene(title="Ship battle", goal=_GOAL, help=_HELP, pieces=pieces, board=_board(battle, side, pieces))


def _is_in(who: BattleCombatant) -> bool:
    return who.status in (BattleStatus.ACTIVE, BattleStatus.UNSPECIFIED)


def _contacts(battle: Battle) -> Contacts:
    present = {who.id for who in battle.combatants}
    pairs = [pair for pair in battle.contacts if pair.first in present and pair.second in present]
    return Contacts(Battle(combatants=battle.combatants, usual_contact=battle.usual_contact, contacts=pairs))


def _home_side(battle: Battle) -> str:
    def rank(who: BattleCombatant) -> tuple[bool, bool, bool, str]:
        ship = seen_ship(who)
        return not who.side, not piece_of(ship).controllers, not is_players(ship), who.side

    return min(map(rank, battle.combatants))[-1] if battle.combatants else ""


def _link(piece: Piece, who: BattleCombatant, present: set[str]) -> None:
    if who.locked_to in present:
        piece.links.append(Link(label="Boarded from" if who.boarded else "Docked with", piece=who.locked_to))
    if who.carrier in present:
        piece.links.append(Link(label="Launched from", piece=who.carrier))


def _place(piece: Piece, ranges: dict[str, BattleRange]) -> None:
    """Put a piece in its band, given its range to each home ship.

    Against a large fleet, link only the nearest ships.
    """
    if not (ranges := {one: distance for one, distance in ranges.items() if distance}):
        return
    nearest = min(ranges.values())
    piece.place = Place(x=int(nearest))
    if nearest == max(ranges.values()) or piece.down:
        return
    if len(ranges) > _MOST_LINKS:
        ranges = {one: distance for one, distance in ranges.items() if distance == nearest}
    if len(ranges) <= _MOST_LINKS:
        by_range = sorted(ranges, key=ranges.__getitem__)
        piece.links += [Link(label=f"{range_words(ranges[one]).capitalize()} from", piece=one) for one in by_range]


def _unseen(battle: Battle, contacts: Contacts) -> set[str]:
    """Return the ids of the ships that no foe has detected.

    A ship with a concealed foe is never included, because the viewer may not know what that foe's sensors show.
    """
    ships = [who for who in battle.combatants if _is_in(who)]
    lost = [who for who in ships if contacts.unaware[who.id]]
    known = {who.id for who in ships if is_whole(seen_ship(who))} if lost else set()
    foes = {side: {who.id for who in ships if who.side != side} for side in {who.side for who in lost}}
    return {who.id for who in lost if foes[who.side] and foes[who.side] <= known & contacts.unaware[who.id]}


def _board(battle: Battle, side: str, pieces: list[Piece]) -> Board:
    detail = "Each other ship lies at its range from the nearest of these."
    spaces = [Space(id="band-home", label=side or "Home", place=Place(x=0), detail=detail, tone=Tone.GOOD)]
    for distance, detail in _BANDS.items():
        space = Space(id=f"band-{int(distance)}", label=range_name(distance), place=Place(x=int(distance)))
        space.detail = detail
        spaces.append(space)
    spaces[-1].tone = Tone.SPENT
    if battle.options and battle.options.ships and battle.options.ships.no_extreme_range:
        spaces[BattleRange.LONG].detail += " A ship that flees from here gets away."
        if not any(piece.place and piece.place.x == BattleRange.EXTREME for piece in pieces):
            del spaces[BattleRange.EXTREME]
    kinds = battle.surroundings.kinds if battle.surroundings else []
    lines = [(enum_words(kind), surroundings.EFFECTS.get(kind, "It has no effect on rolls.")) for kind in kinds]
    notes = [section("Surroundings", *lines)] if lines else []
    return Board(shape=BoardShape.BANDS, unit="band", step=1, spaces=spaces, facts=notes)


def range_name(distance: BattleRange) -> str:
    return range_words(distance).removeprefix("at ").capitalize()


def facts(battle: Battle, piece_id: str) -> Iterator[Section]:
    who = next(who for who in battle.combatants if who.id == piece_id)
    if who.side and _is_in(who):
        yield section("Foes", *_ranges(battle, who))
    yield from ship_facts.facts(seen_ship(who), battle.options)


def _ranges(battle: Battle, who: BattleCombatant) -> Iterator[tuple[str, str]]:
    contacts = _contacts(battle)
    foes = [foe for foe in battle.combatants if foe.side not in ("", who.side) and _is_in(foe)]
    for distance in _BANDS:
        yield range_name(distance), _names([foe for foe in foes if contacts.ranges[who.id][foe.id] == distance])
    if is_whole(seen_ship(who)):
        yield "Not on its sensors", _names([foe for foe in foes if who.id in contacts.unaware[foe.id]])
    unaware = [foe for foe in foes if foe.id in contacts.unaware[who.id] and is_whole(seen_ship(foe))]
    yield "Have not detected it", _names(unaware)


def _names(ships: list[BattleCombatant]) -> str:
    names = [piece_of(seen_ship(who), who).name for who in ships[:_MOST_NAMED]]
    if rest := len(ships) - len(names):
        names.append(counted(rest, "other"))
    return listing(names)


def moment(battle: Battle, turn: Turn) -> object:
    return [(who.id, who.has_surprise) for who in battle.combatants if who.id in turn.actors]
