// How a character or a ship of any system is faring.
import { tag, track } from "../ui/widgets.js";
import { words } from "../ui/words.js";

const WELL = /_(UNSPECIFIED|ACTIVE|SOUND)$/;

export function tracks(body) {
  return [
    track("Health", body.health, body.maxHealth),
    track("Hull", body.hull, body.maxHull),
    track("Shields", body.shields, body.maxShields ?? body.fittings?.maxShields),
    track("Engines", body.engines, body.maxEngines),
    track("Systems", body.systems, body.maxSystems),
    track("Energy", body.energy, body.maxEnergy),
    track("Crew", body.crew?.health, body.crew?.maxHealth),
    track("Boxes", body.figures?.boxes, body.figures?.maxBoxes),
    track("Life Points", body.lifePoints - (body.stun ?? 0) - (body.wounds ?? 0), body.lifePoints),
    track("Hit Points", body.hitPoints, body.maxHitPoints),
    track("Stunt Points", body.stuntPoints, body.maxStuntPoints),
  ];
}

/** A tag for each way in which they are down or out. */
export function troubles(...holders) {
  const states = holders.flatMap(({ condition, status, exit }) => [condition, status, exit]);
  const bad = states.filter((state) => typeof state === "string" && !WELL.test(state));
  return [...new Set(bad.map((state) => words(state.split("_").at(-1))))].map((state) => tag(state, "alert"));
}
