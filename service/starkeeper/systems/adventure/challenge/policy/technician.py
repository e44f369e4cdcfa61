"""The Technician clears the way, avoids the alarm, and overclocks as long as that does no damage."""

from starkeeper.systems.adventure.challenge.games.slicing import HIDDEN, Slicing
from starkeeper.systems.adventure.challenge.policy.choice import Choice, Choices
from starkeeper.systems.adventure.rules.characters import spare_stress
from starkeeper.systems.adventure.rules.odds import mean_hits


def slicing(game: Slicing) -> Choices:
    state = game.state
    setup = game.setup
    sheet = game.lead.sheet
    if state.ecm_hit_points:
        yield from _fight(game)
    if state.firewall is not None:
        if HIDDEN not in state.firewall.known:
            yield Choice("password")
        if not game.pool("Computers"):
            yield Choice("brute_force")
        yield Choice("guess")
    if state.compute + 1 >= setup.compute_target and (spare_stress(sheet) or sheet.hit_points > 1):
        yield Choice("overclock")
    if spare_stress(sheet):
        if state.traces + 1 == state.alarm_threshold and not state.alarm:
            yield Choice("reroute_trace")
        yield Choice("overclock")
    yield Choice("probe")
    yield Choice("wait")


def _fight(game: Slicing) -> Choices:
    """Disconnect from a fight that is likely to cost half the Stun Points left, if a Link would remain."""
    dealt = mean_hits(game.pool("Computers"), game.setup.ecm_defence)
    taken = mean_hits(game.setup.ecm_attack, game.defence)
    is_costly = 2 * taken * game.state.ecm_hit_points >= dealt * game.lead.sheet.stun_points
    if is_costly and game.state.links > 2:
        yield Choice("disconnect")
    yield Choice("attack")
