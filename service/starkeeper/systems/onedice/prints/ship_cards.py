"""A ship on a card, and on a full page."""

from collections.abc import Sequence

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.engine.art import art_block, beside_art, card_art
from starkeeper.gen.onedice.v1.ship_pb import (
    Ship,
    ShipCargo,
    ShipCondition,
    ShipOfficer,
    ShipStation,
    ShipWeapon,
    ShipWeaponKind,
)
from starkeeper.systems.onedice.battle.gunnery import RANGES, shot
from starkeeper.systems.onedice.battle.sensors import SENSOR_BONUSES
from starkeeper.systems.onedice.rules.campaign.debts import outstanding
from starkeeper.systems.onedice.rules.campaign.trade.hold import lot_name
from starkeeper.systems.onedice.rules.campaign.whereabouts import place_name
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.rules.checks import Attempt
from starkeeper.systems.onedice.rules.ships import stations
from starkeeper.systems.onedice.rules.ships.catalog import IMPROVEMENTS
from starkeeper.systems.onedice.rules.ships.damage import LASTING_EFFECTS
from starkeeper.systems.onedice.rules.ships.figures import (
    crew_strong,
    defence_now,
    full_crew,
    hold_used,
    move_now,
    optimum,
    penalties,
)
from starkeeper.systems.onedice.rules.ships.standards import FULL_TANK_DAYS, TORPEDOES, fittings_of
from starkeeper.systems.onedice.rules.ships.upkeep import medic_attempt, repair_attempt
from starkeeper.systems.onedice.rules.skills import rank_in
from starkeeper.systems.onedice.rules.stat_blocks.ship_writing import jump_text
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card
from starkeeper_pdf.report import Section

_TUBE_BOXES = 6
"""The most tubes that can be empty at once, at one shot a round and up to six minutes to recharge."""
_LOTS_ON_A_CARD = 3


def _kind(ship: Ship) -> str:
    if ship.creature:
        return "Huge Creature"
    parts = [ship.model if ship.model != ship.name else "", enum_words(ship.size), enum_words(ship.tech_level)]
    return " · ".join(filter(None, parts))


def _figures(ship: Ship) -> list[b.Figure]:
    return [
        b.Figure("Strong", str(ship.strong)),
        b.Figure("Quick", str(ship.quick)),
        b.Figure("Defence", str(defence_now(ship))),
        b.Figure("Move", str(move_now(ship))),
        b.Figure("Jump", jump_text(ship)),
    ]


def _track(label: str, most: int, left: int, *marks: b.Mark) -> b.Track:
    """Return a track. A full one has no boxes crossed, so that players can write on it."""
    return b.Track(label, most, None if left == most else left, marks)


def hull_track(ship: Ship) -> b.Track:
    if ship.creature:
        return _track("Health", ship.max_health, ship.health, b.Mark(0, "dies"))
    half = [b.Mark(ship.max_health // 2, "rolls -2")] if ship.max_health > 1 else []
    return _track("Hull", ship.max_health, ship.health, *half, b.Mark(0, "hulk"), b.Mark(-ship.max_health, "explodes"))


def _crew_tracks(ship: Ship) -> list[b.Track]:
    if not (crew := ship.crew):
        return []
    half = [b.Mark(optimum(crew) // 2, "rolls -2")] if optimum(crew) > 1 else []
    return [_track("Crew", full_crew(crew), crew.health, *half)]


def _shield_tracks(ship: Ship) -> list[b.Track]:
    most = fittings_of(ship).max_shields
    return [_track("Shields", most, ship.shields)] if most else []


def _ammunition(ship: Ship) -> list[b.Track]:
    tracks = []
    for weapon in ship.weapons:
        if weapon.kind == ShipWeaponKind.CONVENTIONAL_TORPEDOES:
            tracks.append(_track(weapon.name, weapon.count, weapon.remaining))
        elif weapon.kind in TORPEDOES:
            label = f"{weapon.count} {weapon.name}: recharging"
            tracks.append(b.Track(label, min(weapon.count, _TUBE_BOXES), counts_up=True))
    if most := fittings_of(ship).max_barrages:
        tracks.append(_track("Counter barrages", most, ship.barrages))
    return tracks


def _bonus(attempt: Attempt) -> str:
    return f"{stations.steady_bonus(attempt):+}"


def _reach(weapon: ShipWeapon) -> str:
    ranges = ", ".join(step.name.lower() for step in RANGES[weapon.kind])
    return f"{ranges}; damage +{weapon.damage}" if weapon.damage else ranges


def _systems(ship: Ship) -> list[str]:
    fittings = fittings_of(ship)
    systems = [
        (True, f"{enum_words(fittings.sensors)} sensors"),
        (ship.clever, f"Computer, Clever {ship.clever}"),
        (fittings.cloaking, f"Cloak -{fittings.cloaking}"),
        (fittings.tractor_beam, f"Tractor beam {fittings.tractor_bonus:+}".removesuffix(" +0")),
        (fittings.auto_repair, "Auto-repair"),
        (fittings.fuel_extractor, "Fuel extractor"),
        (fittings.warp_reactor, "Warp reactor"),
        (fittings.sickbay, f"{enum_words(fittings.sickbay)} sickbay"),
    ]
    return [words for fitted, words in systems if fitted]


def _craft(ship: Ship) -> list[str]:
    return [f"{craft.count} × {craft.model}" for craft in ship.craft]


def _improvements(ship: Ship) -> list[str]:
    return [f"{item.count} × {item.name}" if item.count > 1 else item.name for item in ship.improvements]


def _faults(ship: Ship) -> list[str]:
    return [f"{enum_words(fault.system)}: {LASTING_EFFECTS.get(fault.system, 'hit')}" for fault in ship.faults]


def _posts(ship: Ship) -> list[str]:
    held: dict[str, list[str]] = {}
    for station in stations.STATION_SKILLS:
        if officer := stations.officer_at(ship, station):
            held.setdefault(called(officer), []).append(enum_words(station).lower())
    return [f"{name} ({', '.join(posts)})" for name, posts in held.items()]


def _purse(ship: Ship) -> list[str]:
    owed = sum(outstanding(debt) for debt in ship.debts if not debt.income)
    in_hand = [counted(ship.credits, "credit")] if ship.has_field("credits") else []
    return [*in_hand, f"owes {owed:,}"] if owed else in_hand


def _crew_line(ship: Ship) -> list[str]:
    crew = ship.crew
    return [f"Strong {crew_strong(ship)}, Quick {crew.quick}, Defence {crew.defence}"] if crew else []


def _facts(ship: Ship) -> list[tuple[str, str]]:
    rolls = [f"Initiative {_bonus(stations.initiative(ship))}", f"Chase {_bonus(stations.piloting(ship, ''))}"]
    rolls.append(f"Sensors {_bonus(stations.cleverness(ship, '', ShipStation.SENSORS))}")
    lists = {
        "At": [place_name(ship.position)] if ship.position else [],
        "Rolls": rolls,
        "Weapons": [f"{weapon.name} {_bonus(shot(ship, weapon))} ({_reach(weapon)})" for weapon in ship.weapons],
        "Crew": _crew_line(ship),
        "Stations": _posts(ship),
        "Systems": [] if ship.creature else _systems(ship) + _craft(ship),
        "Improvements": _improvements(ship),
        "Damage": _faults(ship),
        "Purse": _purse(ship),
    }
    return [(label, " · ".join(items)) for label, items in lists.items() if items]


def _uncounted(strangers: Sequence[ShipOfficer]) -> list[tuple[str, str]]:
    """Name the officers who are known only in part. Their skills are not known, so no roll has them."""
    names = []
    for officer in strangers:
        name = (officer.character and officer.character.name) or "Someone"
        posts = ", ".join(enum_words(station).lower() for station in officer.stations)
        names.append(f"{name} ({posts})" if posts else name)
    return [("Also aboard", f"{listing(names)}, not counted in these rolls")] if names else []


def _cargo(ship: Ship) -> list[tuple[str, str]]:
    """Return the first few lots, which is all that a card has room for. The sheet lists them all."""
    lots = [f"{lot.units:,} {lot_name(lot)}" for lot in ship.cargo]
    more = f", and {len(lots) - _LOTS_ON_A_CARD} more" if len(lots) > _LOTS_ON_A_CARD else ""
    return [("Cargo", ", ".join(lots[:_LOTS_ON_A_CARD]) + more)] if lots else []


def card(ship: Ship, large: bool, strangers: Sequence[ShipOfficer] = ()) -> Card:
    damage = [hull_track(ship), *_shield_tracks(ship), *_crew_tracks(ship)]
    rest: list[b.Block] = [*_ammunition(ship), b.KeyValues(_facts(ship) + _cargo(ship) + _uncounted(strangers))]
    rest.append(b.WriteIn(0, fill=True))
    figures = b.Figures(_figures(ship))
    badge = ""
    if ship.condition != ShipCondition.SOUND:
        badge = "Dead" if ship.creature else enum_words(ship.condition)
    if large:
        return Card(ship.name, [b.Columns([[card_art(ship), *damage], [figures, *rest]])], _kind(ship), badge)
    return Card(ship.name, [figures, *damage, *rest], _kind(ship), badge, art_block(ship))


def _station_table(ship: Ship) -> b.Table:
    def row(station: ShipStation, use: str, attempt: Attempt | None) -> list[str]:
        officer = stations.officer_at(ship, station)
        skill = stations.STATION_SKILLS[station]
        rank = f"{skill} {rank_in(officer, skill)}" if officer else skill
        return [enum_words(station), called(officer) if officer else "", rank, use, _bonus(attempt) if attempt else ""]

    def clever(station: ShipStation, use: str) -> list[str]:
        return row(station, use, stations.cleverness(ship, "", station))

    def weapons(station: ShipStation, torpedoes: bool) -> list[list[str]]:
        arms = [weapon for weapon in ship.weapons if (weapon.kind in TORPEDOES) == torpedoes]
        return [row(station, f"{weapon.name} ({_reach(weapon)})", shot(ship, weapon)) for weapon in arms]

    ranges = SENSOR_BONUSES[fittings_of(ship).sensors]
    sight = ", ".join(f"{step.name.lower()} {bonus:+}" for step, bonus in ranges.items())
    medic = stations.officer_at(ship, ShipStation.SICKBAY)
    trained = medic and rank_in(medic, "Medicine")
    rows = [
        row(ShipStation.COMMAND, "Initiative", stations.initiative(ship)),
        row(ShipStation.HELM, "Chasing, ramming and docking", stations.piloting(ship, "")),
        *weapons(ShipStation.TORPEDOES, torpedoes=True),
        *weapons(ShipStation.GUNS, torpedoes=False),
        clever(ShipStation.SENSORS, f"Detection ({sight})"),
        clever(ShipStation.NAVIGATION, "Finding the way"),
        clever(ShipStation.COMMUNICATIONS, "Hailing through interference"),
        row(ShipStation.ENGINEERING, "Repairs, with all hands", repair_attempt(ship, crew_strong(ship))),
        row(ShipStation.SICKBAY, "Saving casualties", medic_attempt(ship, medic) if medic and trained else None),
    ]
    columns = [
        b.Column("Station", bold=True, weight=1.9),
        b.Column("Officer", weight=2.6),
        b.Column("Skill", weight=2),
        b.Column("Rolls for", weight=4.6),
        b.Column("Die", "right", bold=True, weight=0.7),
    ]
    return b.Table(columns, rows)


def _equipment(ship: Ship) -> list[b.Block]:
    pairs = [("Systems", " · ".join(_systems(ship))), ("Hangar", listing(_craft(ship)))]
    for item, name in zip(ship.improvements, _improvements(ship), strict=True):
        entry = IMPROVEMENTS.get(item.name)
        pairs.append((name, entry.effect if entry else "Fitted."))
    pairs.append(("Damage", "; ".join(_faults(ship))))
    pairs.append(("Purse", " · ".join(_purse(ship))))
    return [b.Heading("Systems and improvements"), b.KeyValues([pair for pair in pairs if pair[1]])]


def _hold(ship: Ship) -> list[b.Block]:
    rows = [[_lot_words(lot), "Freight" if lot.job else enum_words(lot.grade), f"{lot.units:,}"] for lot in ship.cargo]
    columns = [b.Column("Cargo", weight=3), b.Column("Grade", weight=1.6), b.Column("Units", "right", weight=1.6)]
    room = f"{ship.cargo_capacity - hold_used(ship):,} of {counted(ship.cargo_capacity, 'unit')} free"
    hold: list[b.Block] = [b.Heading("Hold", note=room), b.Table(columns, rows, spare_rows=max(1, 3 - len(rows)))]
    if parties := [f"{party.count:,} for {party.job.destination}" for party in ship.passengers if party.job]:
        hold.append(b.KeyValues([("Passengers", "; ".join(parties))]))
    return hold


def _lot_words(lot: ShipCargo) -> str:
    if lot.job:
        return f"{lot_name(lot)}, for {lot.job.destination}"
    return f"{lot_name(lot)} at {lot.paid:,}" if lot.paid else lot.name


def _creature_sheet(ship: Ship) -> Section:
    blocks: list[b.Block] = [beside_art(ship, [b.Figures(_figures(ship)), hull_track(ship)], 0.42)]
    blocks += [*_ammunition(ship), b.KeyValues(_facts(ship))]
    blocks += [b.Heading("Notes"), b.WriteIn(1, ship.notes, fill=True)]
    return Section(ship.name, blocks, _kind(ship), one_page=True)


def sheet(ship: Ship, strangers: Sequence[ShipOfficer] = ()) -> Section:
    if ship.creature:
        return _creature_sheet(ship)
    figures = [*_figures(ship), b.Figure("Ram", str(ship.strong // 3))]
    if crew := ship.crew:
        figures.append(b.Figure("Crew Strong", str(crew_strong(ship)), f"Quick {crew.quick}, Defence {crew.defence}"))
    half = hull_track(ship)
    hull = b.Track("Hull", half.maximum, half.current, half.marks[:-1])
    past = b.Track(
        "Damage past 0", ship.max_health, max(0, -ship.health) or None, [b.Mark(ship.max_health, "explodes")], True
    )
    stores = [*_crew_tracks(ship), *_ammunition(ship)]
    if not fittings_of(ship).warp_reactor:
        stores.append(_track("Days of fuel", FULL_TANK_DAYS, int(ship.fuel_days)))
    losses = listing(f"{value} for {label}" for label, value in penalties(ship))
    details = [_kind(ship), f"{ship.cost:,} credits" if ship.has_field("cost") else ""]
    details.append(f"{ship.crew.population:,} others aboard" if ship.crew and ship.crew.population else "")
    details.append(f"at {place_name(ship.position)}" if ship.position else "")
    blocks: list[b.Block] = [
        beside_art(ship, [b.Figures(figures[:4]), b.Figures(figures[4:])], 0.45),
        b.Heading(
            "Damage and stores", note="Shields take damage first. Each point of hull costs 2 crew, unless small."
        ),
        b.Columns([[*_shield_tracks(ship), hull, past], stores]),
        b.Heading("Stations", note=f"Now also {losses}." if losses else "Before any penalty for losses."),
        _station_table(ship),
        *(b.KeyValues([pair]) for pair in _uncounted(strangers)),
        b.Columns([_equipment(ship), _hold(ship)], [3, 2]) if ship.cargo_capacity else b.Together(_equipment(ship)),
        b.Heading("Notes"),
        b.WriteIn(1, ship.notes, fill=True),
    ]
    return Section(ship.name, blocks, " · ".join(filter(None, details)), one_page=True)
