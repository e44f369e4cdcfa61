"""A card for each of a ship's stations: what its officer can do, with the sums already done."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.engine.prints import StationCard
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCraftKind, ShipSize, ShipStation, ShipTechLevel, ShipWeapon
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper.systems.onedice.battle import gunnery, teleporters
from starkeeper.systems.onedice.battle.sensors import SENSOR_BONUSES
from starkeeper.systems.onedice.prints.wording import MENDING, TARGET_LADDER, to_hit
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.rules.ships import stations, upkeep, voyages
from starkeeper.systems.onedice.rules.ships.figures import crew_strong, move_now
from starkeeper.systems.onedice.rules.ships.standards import FULL_TANK_DAYS, TORPEDOES, fittings_of
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card

_SURE_CHECK = "Out of battle, 1 makes the roll succeed."
_SURE_SHOT = "Spend 1 for two shots, or a sure hit of d6; 2 for three shots; 3 for a sure d6\xa0×\xa03."
_SHIPS_LOSSES = "-2 at half Health, and -2 at half crew."
_CREWS_LOSSES = "-2 at half crew."


class _Duties(NamedTuple):
    rolls: dict[str, int]
    """The bonus of each roll, by its name."""
    actions: dict[str, str]
    losses: str = _SHIPS_LOSSES


def initiative_bonus(ship: Ship) -> int:
    return stations.steady_bonus(stations.initiative(ship))


def _cleverness(ship: Ship, station: ShipStation) -> int:
    return stations.steady_bonus(stations.cleverness(ship, "", station))


def _command(ship: Ship, options: Options) -> _Duties:
    rolls: dict[str, int] = {}
    actions = {"The ship's turn": "One manoeuvre, any free actions, then one main action, which ends it."}
    if ship.size != ShipSize.SMALL:
        rolls["Initiative"] = initiative_bonus(ship)
    if ship.size != ShipSize.SMALL and ship.crew:
        rolls["Boarding"] = stations.steady_bonus(
            stations.crew_roll(ship, "", ("", crew_strong(ship)), ShipStation.COMMAND)
        )
        limit = " You cannot board a larger ship." if ship.size == ShipSize.MEDIUM else ""
        aim = f"{to_hit(options).lower()} their crew's Defence"
        actions["Board (main)"] = f"Once locked on, {aim}. They lose the margin in crew.{limit}"
    if fighters := sum(craft.count for craft in ship.craft if craft.kind == ShipCraftKind.FIGHTER):
        actions["Launch (main)"] = f"Up to {counted(fighters, 'fighter')}, to act from next round."
    actions["Give up (main)"] = "Surrender, or abandon ship."
    actions["Orders"] = "You decide for any station that no player holds."
    return _Duties(rolls, actions, "-2 at half crew. Initiative is also -2 at half Health.")


def _helm(ship: Ship, options: Options) -> _Duties:
    rolls = {"Piloting": stations.steady_bonus(stations.piloting(ship, ""))}
    if ship.size == ShipSize.SMALL:
        rolls["Initiative"] = initiative_bonus(ship)
    last = "long" if options.ships and options.ships.no_extreme_range else "extreme"
    actions = {
        "Close or flee (manoeuvre)": f"Outroll their pilot to move one range. Past {last}, you escape.",
        "Lock on, cast off (manoeuvre)": "Outroll them at docking range.",
        "Ram (main)": f"Outroll them at docking range. Deal {ship.strong // 3}, and take a sixth of their Strong.",
    }
    fittings = fittings_of(ship)
    if fittings.tractor_beam:
        rolls["Tractor"] = stations.steady_bonus(stations.strength(ship, "")) + fittings.tractor_bonus
        actions["Tractor (main)"] = "At close or docking range, beat d6 + their Strong to move them one range."
    return _Duties(rolls, actions)


def _weapon_words(weapon: ShipWeapon, options: Options) -> str:
    ranges = listing((step.name.lower() for step in gunnery.RANGES[weapon.kind]), "or")
    words = f"{ranges.capitalize()} range."
    if weapon.damage:
        words += f" {weapon.damage:+} damage."
    if weapon.kind == gunnery.ROCKETS:
        return f"{words} {weapon.remaining:,} left of {weapon.count:,}."
    if weapon.kind in TORPEDOES:
        seconds = voyages.round_seconds(options)
        wait = "d6 rounds" if seconds == 60 else f"d6 minutes, at {seconds} seconds a round"
        return f"{words} {counted(weapon.count, 'tube')}; a used one recharges in {wait}."
    return words


def _gunnery(ship: Ship, station: ShipStation, options: Options) -> _Duties:
    weapons = [weapon for weapon in ship.weapons if gunnery.station_for(weapon) == station]
    if not weapons:
        return _Duties({}, {})
    actions = {"Fire (main)": f"{to_hit(options)} their Defence. The margin is the damage."}
    actions |= {weapon.name: _weapon_words(weapon, options) for weapon in weapons}
    actions["Stunt Points"] = _SURE_SHOT
    return _Duties({"Attack": stations.steady_bonus(gunnery.shot(ship, weapons[0]))}, actions)


def _guns(ship: Ship, options: Options) -> _Duties:
    return _gunnery(ship, ShipStation.GUNS, options)


def _torpedoes(ship: Ship, options: Options) -> _Duties:
    duties = _gunnery(ship, ShipStation.TORPEDOES, options)
    fittings = fittings_of(ship)
    if fittings.max_barrages:
        is_advanced = fittings.barrage_level == ShipTechLevel.ADVANCED
        cover = "+4 Defence against any torpedo" if is_advanced else "+2 Defence against rockets"
        duties.actions["Barrage (free)"] = f"{cover} for d6 rounds. {ship.barrages:,} left."
    return duties


def _sensors(ship: Ship, _: Options) -> _Duties:
    own = _cleverness(ship, ShipStation.SENSORS)
    fittings = fittings_of(ship)
    rolls = {enum_words(step): own + bonus for step, bonus in SENSOR_BONUSES[fittings.sensors].items()}
    actions = {
        "Sweep": "Each round, outroll a ship that evades. Any other is seen, but takes 6 at extreme range.",
        "Scan (main)": "Sweep again.",
    }
    if fittings.cloaking:
        actions["Hide (main)"] = f"Outroll their sensors with d6{own:+}. Your cloak gives them -{fittings.cloaking}."
    elif ship.size <= ShipSize.MEDIUM:
        actions["Hide (main)"] = f"Beyond docking range, outroll a larger ship's sensors with d6{own:+}."
    if reach := teleporters.reach_of(ship):
        actions["Teleport (main)"] = f"Send people as far as {reach.name.lower()} range."
    actions["Stunt Points"] = _SURE_CHECK
    return _Duties(rolls, actions)


def _navigation(ship: Ship, _: Options) -> _Duties:
    actions = {"Find the way": f"{TARGET_LADDER}. A beacon gives you +2."}
    if move := move_now(ship):
        actions["Fly"] = f"The next planet is d6 × 2 ÷ {move} {voyages.time_unit(ship).name.lower()} away."
    if ship.jump:
        days = float(voyages.jump_fuel(ship, 1))
        fuel = "" if fittings_of(ship).warp_reactor else f" Each burns {days:.3g} of {FULL_TANK_DAYS} days' fuel."
        actions["Jump"] = f"Up to {counted(ship.jump, 'cell')} of the map.{fuel}"
    actions["Stunt Points"] = _SURE_CHECK
    return _Duties({"Navigate": _cleverness(ship, ShipStation.NAVIGATION)}, actions)


def _communications(ship: Ship, _: Options) -> _Duties:
    reach = max(SENSOR_BONUSES[fittings_of(ship).sensors]).name.lower()
    actions = {
        "Hail (free)": f"Once a turn, as far as {reach} range. Whoever hears you knows where you are.",
        "Interference": "In clear space there is no roll. You need 8 in a cloud or a storm, and 9 in a nebula.",
        "Other signals": f"{TARGET_LADDER}.",
        "Stunt Points": _SURE_CHECK,
    }
    return _Duties({"Communications": _cleverness(ship, ShipStation.COMMUNICATIONS)}, actions)


def _engineering(ship: Ship, _: Options) -> _Duties:
    hands = crew_strong(ship)
    actions = {
        "Repair": f"Choose a target, and mend its Health: {MENDING}.",
        "In battle": "One try a round, as the main action.",
        "Afterwards": f"One try in {upkeep.REPAIR_WAIT_HOURS} hours. 1 Stunt Point makes it succeed.",
    }
    if hands > 1:
        actions["In battle"] += f" It is free if you hold back some of the crew's {hands} Strong, at -1 each."
    if fittings_of(ship).auto_repair:
        least = ship.max_health - ship.max_health // 4
        actions["Auto-repair"] = f"From Health {least:,} up, it mends the rest in d6 hours."
    return _Duties({"Repair": stations.steady_bonus(upkeep.repair_attempt(ship, hands))}, actions, _CREWS_LOSSES)


def _sickbay(ship: Ship, _: Options) -> _Duties:
    medic = upkeep.ships_medic(ship)
    actions = {
        "After a battle": "Roll d6 for each 10 casualties. On 1-3 they are back at work.",
        "Save the rest": f"With Medicine, you have one try: {MENDING}. Those you do not save die.",
        "Treat a person": "The same targets mend that much Health. After a failure, wait a day.",
        "Stunt Points": _SURE_CHECK,
    }
    return _Duties({"Medicine": upkeep.medic_attempt(ship, medic).bonus} if medic else {}, actions, "A 1 always fails.")


_DUTIES: dict[ShipStation, Callable[[Ship, Options], _Duties]] = {
    ShipStation.COMMAND: _command,
    ShipStation.HELM: _helm,
    ShipStation.GUNS: _guns,
    ShipStation.TORPEDOES: _torpedoes,
    ShipStation.SENSORS: _sensors,
    ShipStation.NAVIGATION: _navigation,
    ShipStation.COMMUNICATIONS: _communications,
    ShipStation.ENGINEERING: _engineering,
    ShipStation.SICKBAY: _sickbay,
}


def _card(ship: Ship, station: ShipStation, duties: _Duties) -> StationCard:
    officer = stations.officer_at(ship, station)
    blocks: list[b.Block] = [b.Figures([b.Figure(name, f"d6{bonus:+}") for name, bonus in duties.rolls.items()])]
    blocks += b.entries(duties.actions)
    notes = [duties.losses] if duties.rolls else []
    if officer is None and station != ShipStation.SICKBAY:
        clever = "Clever and " if station in stations.CLEVER_STATIONS else ""
        notes.append(f"An officer here brings their {clever}{stations.STATION_SKILLS[station]}.")
    blocks.append(b.Paragraph(" ".join(notes), "small"))
    subtitle = f"{called(officer) if officer else 'Vacant'} · {ship.name}"
    return StationCard(officer, Card(enum_words(station), blocks, subtitle))


def station_cards(ship: Ship, _company: Sequence[Any], options: Options | None) -> list[StationCard]:
    """Return a card for each station, unless there is nothing to do there or its officer is known only in part."""
    if ship.creature:
        return []
    strangers = [officer for officer in ship.officers if is_known_in_part(officer.character)]
    taken = {station for officer in strangers for station in officer.stations}
    ship.officers = [officer for officer in ship.officers if not is_known_in_part(officer.character)]
    duties = {station: make(ship, options or Options()) for station, make in _DUTIES.items() if station not in taken}
    return [_card(ship, station, own) for station, own in duties.items() if own.actions]
