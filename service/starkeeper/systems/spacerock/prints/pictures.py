"""A battle as a picture of its line of bands. A figure that the viewer may not know is left out."""

from collections.abc import Sequence

from starkeeper.core.messages import enum_words
from starkeeper.engine.about import about
from starkeeper.gen.spacerock.v1.battle_pb import Battle, Combatant, Facing, Hazard, HazardKind, ShipStatus
from starkeeper.gen.spacerock.v1.ship_pb import ModuleCondition, Ship
from starkeeper.systems.spacerock.rules.ships import troubles
from starkeeper_pdf.band_scenery import FeatureKind
from starkeeper_pdf.bandline import BandLine, Feature, Gauge, Token

_KINDS: dict[HazardKind, FeatureKind] = {
    HazardKind.ASTEROID_FIELD: "rocks",
    HazardKind.DUST_CLOUD: "dust",
    HazardKind.STRUCTURE: "structure",
    HazardKind.PLANET: "planet",
    HazardKind.BLACK_HOLE: "hole",
}
_GAUGES = {"SHI": "shields", "HUL": "hull", "ENG": "engines", "SYS": "systems"}


def features(hazards: Sequence[Hazard]) -> list[Feature]:
    found = []
    for hazard in hazards:
        label = hazard.name or enum_words(hazard.kind).capitalize()
        label += f", level {hazard.level}" if hazard.kind == HazardKind.ASTEROID_FIELD else ""
        air = hazard.atmosphere and hazard.kind == HazardKind.PLANET
        label += ", with air" if air else ""
        found.append(Feature(_KINDS[hazard.kind], hazard.band, hazard.last_band, label, hazard.level or 1, air))
    return found


def picture_of(battle: Battle) -> BandLine:
    return BandLine(
        first=battle.first_band,
        last=battle.last_band,
        features=features(battle.hazards),
        tokens=[_token(battle, combatant) for combatant in battle.combatants],
        title=battle.name or "Battlespace",
        subtitle=_moment(battle),
        footer=about("spacerock").notice,
    )


def _moment(battle: Battle) -> str:
    """Describe the round and the turn. The side to act is named only if one of its ships is in the picture."""
    facts = [f"Round {battle.round}"] if battle.round else []
    if battle.stalemate:
        facts.append("stalemate")
    elif battle.over:
        facts.append("over")
    elif any(combatant.side == battle.side for combatant in battle.combatants):
        facts.append(f"{battle.side} to act")
    if battle.jammed_turns or battle.hidden_jammed_turns:
        facts.append("weapons jammed")
    return " · ".join(facts)


def _token(battle: Battle, combatant: Combatant) -> Token:
    ship = combatant.ship or Ship()
    known = {field.name for field in ship}
    out = combatant.status not in (ShipStatus.UNSPECIFIED, ShipStatus.ACTIVE)
    states = {
        enum_words(combatant.status).lower(): out,
        **dict.fromkeys(troubles(ship), True),
        "surprised": combatant.surprised and not out,
        "evading": combatant.evading and not out,
        "screened": combatant.screened and not out,
        f"armour {ship.armour}": ship.armour > 0,
    }
    notes = [combatant.side, ship.size, *(state for state, holds in states.items() if holds)]
    broken = (ModuleCondition.DAMAGED, ModuleCondition.DESTROYED)
    notes += [f"{each.name} {enum_words(each.condition).lower()}" for each in ship.modules if each.condition in broken]
    return Token(
        name=ship.name or "Unknown ship",
        band=combatant.band if combatant.has_field("band") and combatant.status != ShipStatus.JUMPED else None,
        faces_left=combatant.facing == Facing.LEFT,
        team=battle.sides.index(combatant.side) if combatant.side in battle.sides else 1,
        size=ship.size_class or 2,
        out=out,
        note=" · ".join(note for note in notes if note),
        gauges=[
            Gauge(label, getattr(ship, figure), getattr(ship, f"max_{figure}"))
            for label, figure in _GAUGES.items()
            if {figure, f"max_{figure}"} <= known
        ],
    )
