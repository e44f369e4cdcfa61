import { newRequestId, type Packed } from "/client/starkeeper.js";
import { Refusal } from "../../kit/problems.tsx";
import { LONE_PLAYER, playedAlone } from "./alone.ts";
import type { Kind } from "./desk.ts";
import { pack } from "./desk.ts";
import { filled, keptIn, reduced, type Value } from "./references.ts";
import type { SavedGame, Thing } from "./saved-games.ts";

export const etagIn = (record: unknown) => (record as { etag?: string }).etag;

export function thingIn(game: SavedGame, id: string): Thing {
  const thing = game.things.find((one) => one.id === id);
  if (!thing) throw new Refusal("That is no longer in this game.");
  return thing;
}

/** Return a thing with its references filled in. */
export function whole(game: SavedGame, id: string): Value {
  return filledFrom(game, thingIn(game, id).value);
}

export function filledFrom(game: SavedGame, value: object): Value {
  return filled(value, (id) => thingIn(game, id).value);
}

/** Return the fields of a view's request that say what is viewed, and by whom. */
export function asViewed(game: SavedGame, id: string): { value: Packed; aloneAs?: string } {
  const { kind, value } = thingIn(game, id);
  if (!game.alone?.includes(id)) return { value: pack(kind, whole(game, id)) };
  const scene = playedAlone(value, (inner) => thingIn(game, inner).value);
  return { value: pack(kind, scene), aloneAs: LONE_PLAYER };
}

export function newThing(kind: Kind, value: Value): Thing {
  return { id: newRequestId(), kind, value: reduced(value) };
}

/** Return the kept things in a reply that differ from what is saved. */
export function changesIn(game: SavedGame, reply: unknown): Thing[] {
  const returned = keptIn(reply);
  const text = ({ record: _, ...figures }: Value) => JSON.stringify(figures);
  return game.things.flatMap((thing) => {
    const found = returned.get(thing.id);
    const value = found && reduced(found);
    return value && text(value) !== text(thing.value) ? [{ id: thing.id, kind: thing.kind, value }] : [];
  });
}
