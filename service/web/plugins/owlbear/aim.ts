import type { Connection } from "../shared/connection.ts";
import type { Aiming } from "../shared/offers.tsx";
import { groundOf, toPlace } from "../shared/scale.ts";
import { linkedTokens } from "./links.ts";
import { frameOf, map, selection, tokens } from "./room.ts";

/** Aim commands by the selection. A selected linked token is a target, and an unlinked one marks a place. */
export function aimBySelection(connection: Connection): Aiming {
  const selected = selection.value;
  const picked = linkedTokens(connection).filter(({ token }) => selected.includes(token.id));
  const marker = tokens.value.find(({ id }) => selected.includes(id) && !picked.some(({ token }) => token.id === id));
  const grid = map.value?.grid;
  return ({ scene }, { actor }) => {
    const ground = scene && groundOf(scene);
    const targets = picked.map(({ piece, link }) => (scene ? piece.id : link.recordId));
    return {
      // Leave out the actor's own token, which stays selected after a move and is seldom the target.
      targets: targets.filter((id) => id !== actor),
      place: ground && marker && grid && toPlace(frameOf(marker, grid).centre, grid, ground),
    };
  };
}
