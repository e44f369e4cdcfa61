// Playing a scene alone. The server is told that one player controls the party, and gives that player's view.
import type { Outcome } from "../../kit/notify.ts";
import { filled, keptIn, type Value } from "./references.ts";

export const LONE_PLAYER = "lone-player";

const isOfTheParty = ({ npc, secrecy }: Value) => !npc && !secrecy;

function controlled(value: Value): Value {
  return { ...value, record: { ...(value.record as Value), controllers: [LONE_PLAYER] } };
}

/**
 * Return a scene with its references filled in, and the lone player controlling the party. If it has no party, the
 * player controls the scene itself, and so the pieces that exist only inside it.
 */
export function playedAlone(scene: Value, find: (id: string) => Value): Value {
  const { record: _, ...parts } = scene;
  const hasParty = [...keptIn(parts).keys()].map(find).some(isOfTheParty);
  const whole = filled(scene, (id) => (isOfTheParty(find(id)) ? controlled(find(id)) : find(id)));
  return hasParty ? whole : controlled(whole);
}

/** Return what a player may read of a trace. */
export function playersTrace(trace: Outcome["trace"]): Outcome["trace"] {
  const { lines = [], rolls = [], secretLines = [], plainLines = {} } = trace ?? {};
  return {
    lines: lines.flatMap((line, place) => (secretLines.includes(place) ? (plainLines[place] ?? []) : line)),
    rolls: rolls.filter(({ secret }) => !secret),
  };
}
