"""Shows a device as its Progress and a card for each kind of fault."""

from starkeeper.core.wording import counted
from starkeeper.engine.views.offers import Option
from starkeeper.gen.adventure.v1.engineering_pb import EngineeringState, EngineeringTask
from starkeeper.gen.v1.board_pb import Space, Tone
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.engineering import Engineering, flaws_of, raw_power_owed
from starkeeper.systems.adventure.challenge.terms import Result
from starkeeper.systems.adventure.views.boards import ChallengeView, Party, Picture, card, danger, goal, grid, stock
from starkeeper.systems.adventure.views.wording import Wording, dice, passes, skill_check

_HELP = (
    "Each round, roll the challenge die, which brings Progress or a fault, and then take one action. "
    "Fabricating turns Power into Progress. "
    "Each flaw that you leave adds 25% to the chance that the device explodes when it is used."
)


def picture(state: EngineeringState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    demand = f"It cannot be finished until {setup.power_demand} more raw Power is pumped in."
    owed = f"Pump in {raw_power_owed(state)} raw Power, or it cannot be finished."
    faults = [
        _fault("power", "Insufficient Power", state.shortfalls, owed),
        _fault("wiring", "Faulty Wiring", state.faulty_wiring, "A flaw, until the wiring is fixed."),
        _fault("parts", "Missing Parts", state.missing_parts, "A flaw, until a Part is fitted."),
        _fault("instability", "Instability", state.instabilities, "A flaw, until it is repaired."),
    ]
    supply = "There is no generator, so this is all." if setup.portable else "The generator can replenish it."
    board = grid(
        faults,
        2,
        goal("progress", "Progress", state.progress, state.progress_needed, "When it is full, it can be called done."),
        danger("round", "Round", party.round, setup.round_limit, "After the last, an unfinished device is lost."),
        danger("flaws", "Flaws", flaws_of(state), None, "Each adds 25% to the chance that it explodes."),
        stock("power", "Power", state.power, supply),
        stock("parts", "Parts", state.parts, "Each fills one gap."),
        stock("bonus", "Bonus dice", state.bonus_dice, "Whoever uses the device adds these to their roll."),
    )
    verb = "Repair" if setup.task == EngineeringTask.REPAIR else "Build"
    to_win = (
        f"{verb} the device: give it {state.progress_needed} Progress and all the raw Power that it calls for, "
        f"within {counted(setup.round_limit, 'round')}."
    )
    inspiration = f"You may undo {setup.inspiration_cost} Progress to give the device a bonus die."
    return Picture(to_win, _HELP, board, die={Result.INSUFFICIENT_POWER: demand, Result.INSPIRATION: inspiration})


def _fault(id: str, name: str, count: int, effect: str) -> Space:
    if not count:
        return card(id, name, "Not a problem now.", Tone.SPENT)
    return card(id, name if count == 1 else f"{name}, {count} times", effect, Tone.BAD)


def wording(game: Engineering, offer: Offer) -> Wording:
    state = game.state
    setup = game.setup
    match offer.field:
        case "work":
            return Wording("Start the round: roll the challenge die, for free Progress or a new fault.")
        case "fabricate":
            option = Option(str(offer.value), f"{offer.value} Power")
            return Wording(
                "Each Power that you spend is 1 Progress.", label="Fabricate", question="Spend", option=option
            )
        case "replenish":
            red = game.pool("Mechanics")
            help = f"Roll Mechanics: {dice(red)}. Each Hit is 1 Power, and the chance is of at least one."
            return Wording(help, chance=passes(red, 1))
        case "supply_power":
            return Wording("It is needed to finish the device, which then shocks whoever fixes its wiring.")
        case "rewire":
            shock = f" Either way, a shock attacks you with {dice(state.raw_power)}." if state.raw_power else ""
            return skill_check(game, "Mechanics", int(setup.rarity), f"A success removes the flaw.{shock}")
        case "fit_parts":
            return Wording("Spend 1 Part to remove the flaw, with no roll.")
        case "repair":
            return skill_check(game, "Repair", int(setup.rarity), "A success removes the flaw.")
        case "inspire":
            return Wording("The device will give its user 1 more die. You still take this round's action.")
        case "finish":
            help = f"Win, and keep the device for later, with a {state.explosion_percent}% chance to explode."
            return Wording(help, confirm="Stop work on the device?")
        case "finish_and_use":
            return Wording(
                "You win if it works, and lose if it explodes.",
                chance=lambda _: 1 - state.explosion_percent / 100,
                tokens=False,
                confirm="Switch it on?",
            )
        case _:
            return Wording("End the round with no action.")


VIEW = ChallengeView(picture, wording, lambda state: (state.rolled, state.inspired))
