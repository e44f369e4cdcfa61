"""Shows a flight with the vehicle in the middle and each threat on its bearing."""

from dataclasses import replace
from functools import partial

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, sum_of
from starkeeper.engine.views.offers import Option
from starkeeper.engine.views.pieces import bar
from starkeeper.gen.adventure.v1.helm_pb import Arc, Bearing, HelmState, Manoeuvre, Station, Threat
from starkeeper.gen.v1.board_pb import Board, BoardShape, Space, Track
from starkeeper.gen.v1.place_pb import Place
from starkeeper.gen.v1.view_pb import Piece
from starkeeper.secrecy.subjects import subject_of
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.helm import ROUTING_DIFFICULTY, Helm, damage_to_destroy
from starkeeper.systems.adventure.challenge.games.manoeuvres import NAMES, closing_speed, is_dangerous
from starkeeper.systems.adventure.challenge.members import Member, piece_name
from starkeeper.systems.adventure.challenge.terms import Step
from starkeeper.systems.adventure.rules.characters import conscious
from starkeeper.systems.adventure.views.boards import (
    ChallengeView,
    Party,
    Picture,
    foe,
    goal,
    lifeline,
    mark,
)
from starkeeper.systems.adventure.views.wording import Attempt, Wording, dice, passes, skill_check

_HELP = (
    "Each round, fly on: the challenge die brings a checkpoint or a threat. "
    "Everyone aboard then takes one action. Anyone can work the guns, but only the Pilot or a Co-Pilot can navigate, "
    "to cut checkpoints, or make the round's one manoeuvre. "
    "When the Pilot ends the turn, each threat that is left strikes."
)
_SPACES = {
    "centre": ("Your vehicle", 1, 2, ""),
    "ahead": ("Ahead", 1, 1, "An attacker here adds your speed to its dice."),
    "fleeing": ("Ahead, facing away", 1, 0, "It cannot attack, and shots at it gain 2 dice."),
    "port": ("Port", 0, 2, "On your left."),
    "starboard": ("Starboard", 2, 2, "On your right."),
    "behind": ("Behind", 1, 3, "Your speed adds to your defence against it."),
}
_WHERE = {
    Bearing.STATIONARY: "ahead",
    Bearing.INCOMING: "ahead",
    Bearing.RETREATING: "fleeing",
    Bearing.PORT: "port",
    Bearing.STARBOARD: "starboard",
    Bearing.PURSUING: "behind",
}
_ARCS = {Arc.FORE: "Ahead", Arc.AFT: "Behind", Arc.PORT: "Port", Arc.STARBOARD: "Starboard"}
_SPECIALS = {
    Manoeuvre.KOIOGRAN_TURN: "Threats ahead and behind change places.",
    Manoeuvre.SEGNORS_LOOP: "Threats at the sides end up ahead. Gain 2 dice of defence against an Obstacle.",
    Manoeuvre.TALLON_ROLL: "Threats at the sides end up ahead. The Primary Weapon gains 2 dice.",
    Manoeuvre.FULL_STOP: "Miss any Obstacle. Your speed adds nothing to attack or defence.",
    Manoeuvre.REVERSE_STRAIGHT: "Miss any Obstacle. Speed defends both you and an attacker ahead. "
    "It costs 2 Stress, unless after a Full Stop.",
    Manoeuvre.REVERSE_BANK: "Miss any Obstacle, and get behind threats at the sides. Gain 2 dice to shoot one ahead.",
    Manoeuvre.BARREL_ROLL: "Miss any Obstacle, and get behind threats at the sides.",
    Manoeuvre.BOOST: "Go 2 faster, or for 1 Stress go 1 over the Maximum Speed for a round.",
}


def _place(space: str) -> Place:
    return Place(x=_SPACES[space][1], y=_SPACES[space][2])


def picture(state: HelmState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    spaces = [Space(id=id, label=label, place=_place(id), detail=detail) for id, (label, *_, detail) in _SPACES.items()]
    by_id = {space.id: space for space in spaces}
    joins = [
        ("ahead", "fleeing"),
        ("centre", "ahead"),
        ("centre", "port"),
        ("centre", "starboard"),
        ("centre", "behind"),
    ]
    for inner, outer in joins:
        by_id[inner].neighbours.append(outer)
        by_id[outer].neighbours.append(inner)
    total = max(setup.navigation_target, state.checkpoints_left)
    counters = [goal("checkpoints", "Checkpoints", total - state.checkpoints_left, total, "When it is full, you win.")]
    counters += lifeline(party.vehicle, "hull", "Hull")
    if state.pending != Step.SPEED:
        detail = "An Obstacle attacks and defends with this many dice."
        counters.append(Track(key="speed", label="Speed", value=state.speed, detail=detail))
    if party.vehicle is not None:
        party.vehicle.place = _place("centre")
        party.vehicle.facing = 270
        _mark_vehicle(state, party.vehicle)
    for id in dict.fromkeys(state.acted):
        mark(party.members.get(id), "acted", "Has acted", "Only the Pilot may act again, for 1 Motivation.")
    board = Board(shape=BoardShape.SPACES, step=1, spaces=spaces, tracks=counters)
    to_win = f"Pass {counted(total, 'checkpoint')} before the vehicle runs out of Hull Points."
    return Picture(to_win, _HELP, board, [_threat(threat, state) for threat in state.threats])


def _mark_vehicle(state: HelmState, vehicle: Piece) -> None:
    if state.turret_arc != Arc.FORE:
        mark(vehicle, "turret", f"Turret: {_ARCS[state.turret_arc]}", "It can fire only that way.")
    if state.manoeuvred:
        mark(vehicle, "manoeuvred", "Has manoeuvred", "It cannot turn, dodge or change speed again this round.")
    if state.manoeuvre:
        mark(vehicle, "special", NAMES[state.manoeuvre], _SPECIALS[state.manoeuvre])
    if state.dodge_dice:
        mark(vehicle, "dodging", "Dodging", f"It has {dice(state.dodge_dice)} more for defence this round.")
    if state.routed_dice:
        gains, loses = ("weapons", "defence") if state.routed_dice > 0 else ("defence", "weapons")
        help = f"This round it has {dice(abs(state.routed_dice))} more for {gains}, and as many fewer for {loses}."
        mark(vehicle, "routed", f"Power to {gains}", help)


def _threat(threat: Threat, state: HelmState) -> Piece:
    assert state.setup is not None
    red = state.speed if threat.obstacle else state.setup.attacker_attack + closing_speed(state, threat.bearing)
    subtitle = f"Left behind after {counted(threat.rounds_left, 'round')}"
    if is_dangerous(threat):
        subtitle = f"Strikes with {dice(red)}. {subtitle}"
    piece = foe(threat.id, piece_name(threat.id), subtitle)
    piece.place = _place(_WHERE[threat.bearing])
    most = damage_to_destroy(threat, state.setup)
    piece.bars.append(bar("damage", "Damage to destroy it", most - threat.damage, most))
    if not is_dangerous(threat):
        mark(piece, "harmless", "No danger", "It will not strike.")
    return piece


def wording(game: Helm, offer: Offer) -> Wording:
    match offer.field:
        case "set_speed":
            help = "Speed makes Obstacles and attackers ahead hit harder, but it guards against those behind."
            option = Option(str(offer.value), f"Speed {offer.value}")
            return Wording(help, label="Choose a starting speed", question="Speed", option=option)
        case "fly":
            return Wording("Start the round: roll the challenge die, to pass a checkpoint or meet a threat.")
        case "end_turn":
            return _end_turn(game)
        case _:
            actor = offer.actor or game.lead
            return replace(_action(game, offer, actor), costs_motivation=actor.id in game.state.acted)


def _end_turn(game: Helm) -> Wording:
    dangers = sum(map(is_dangerous, game.state.threats))
    is_early = any(conscious(ally.sheet) and ally.id not in game.state.acted for ally in game.open_allies)
    return Wording(
        f"The round ends for everyone aboard, with {counted(dangers, 'threat')} to strike.",
        tokens=dangers > 0,
        confirm="Some of the crew have not acted. End the turn?" if is_early else "",
    )


def _action(game: Helm, offer: Offer, actor: Member) -> Wording:
    match offer.field:
        case "navigate":
            red = game.pool("Navigation", actor)
            help = f"Roll Navigation: {dice(red)}. Each Hit cuts a checkpoint, but the last must be flown."
            return Wording(help, chance=passes(red, 1))
        case "attack" | "fire_turret":
            return _shot(game, actor, primary=offer.field == "attack")
        case "rotate_turret":
            arc = _ARCS[Arc(int(offer.value))]
            help = "It fires only the way that it points."
            return Wording(help, label="Rotate the turret", question="To point", option=Option(arc.lower(), arc))
        case "route_power":
            station = enum_words(Station(int(offer.value)))
            result = "A success moves dice between weapons and defence, for this round."
            check = skill_check(game, "Mechanics", ROUTING_DIFFICULTY, result, who=actor)
            return replace(check, label="Route power", question="To", option=Option(station.lower(), station))
        case "dodge":
            rank = game.rank("Piloting", actor)
            return Wording(f"Add {dice(rank)} to the vehicle's defence this round.", is_pointless=not rank)
        case "increase_speed" | "decrease_speed":
            faster = Option("faster", "1 faster", help="Safer from behind.")
            slower = Option("slower", "1 slower", help="Safer from ahead.")
            help = f"Below {_cruising(game, actor)}, the vehicle sheds 1 Stress a round."
            option = faster if offer.field == "increase_speed" else slower
            return Wording(help, label="Change speed", key="speed", question="Go", option=option)
        case "turn_toward" | "turn_away":
            towards = Option(
                "towards",
                "Towards it",
                help="The Primary Weapon can then fire at it, but an attacker gains your speed in dice.",
            )
            away = Option("away", "Away from it", help="It ends up behind, where your speed defends you.")
            help = (
                f"Any turn misses an Obstacle dead ahead. Above {_cruising(game, actor)}, the vehicle takes 1 Stress."
            )
            option = towards if offer.field == "turn_toward" else away
            return Wording(help, label="Turn", key="turn", question="Which way", option=option, aim=partial(_aim, game))
        case _:
            return _special(game, Manoeuvre(int(offer.value)), behind=offer.field == "manoeuvre_behind")


def _cruising(game: Helm, actor: Member) -> str:
    if actor.knows(subject_of(game.vehicle)):
        return f"its Cruising Speed of {game.cruising}"
    return "half its top speed, rounded up"


def _aim(game: Helm, id: str) -> Option:
    return Option(id, piece_name(id), help=_SPACES[_WHERE[game.threat(id).bearing]][0])


def _shot(game: Helm, gunner: Member, *, primary: bool) -> Wording:
    def chance(attempt: Attempt) -> float:
        threat = game.threat(attempt.target)
        gun, bonuses = game.shot_terms(gunner, threat, primary=primary)
        green, (_, cover) = game.cover_terms(threat)
        needed = damage_to_destroy(threat, game.setup) - threat.damage
        return passes(gun + sum_of(bonuses), needed, green=green + cover, locks=True)(attempt)

    help = "Each Hit does 1 damage. The chance is of destroying the target before it can strike."
    return Wording(help, aim=partial(_aim, game), chance=chance, locks=True)


def _special(game: Helm, manoeuvre: Manoeuvre, *, behind: bool) -> Wording:
    value = manoeuvre.name.lower().replace("_", "-")
    option = Option(value, NAMES[manoeuvre], help=_SPECIALS[manoeuvre])
    if behind:
        option = Option(f"{value}-behind", f"{option.label}, to get behind", help=f"{option.help} They face away.")
    return Wording(
        f"Roll Piloting: {dice(game.pool('Piloting'))}. A failure does nothing, and uses up this round's manoeuvre.",
        label="Fly a special manoeuvre",
        key="special",
        question="Which",
        option=option,
        chance=passes(game.pool("Piloting"), game.difficulty_of(manoeuvre)),
    )


VIEW = ChallengeView(picture, wording, lambda state: state.pending)
