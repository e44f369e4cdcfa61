// Connects Owlbear's tokens to `Positions`, which keeps tokens and pieces in the same places.
import OBR, { type Image, Math2 } from "@owlbear-rodeo/sdk";
import { effect } from "@preact/signals";
import { newRequestId, StarkeeperError } from "/client/starkeeper.js";
import { Refusal } from "../../kit/problems.tsx";
import { isInPlay } from "../../kit/turns.ts";
import type { Connection } from "../shared/connection.ts";
import { Positions, type Token } from "../shared/positions.ts";
import { type Grid, groundOf, type Point } from "../shared/scale.ts";
import { type Linked, linkedTokens } from "./links.ts";
import { changeTokens, frameOf, map, oneAtATime, tokens } from "./room.ts";

/**
 * This metadata changes whenever Starkeeper moves a token, so every browser can tell such a move from a user's drag.
 */
const PLACED = "starkeeper/placed";

function grid(): Grid {
  const now = map.peek();
  if (!now) throw new Refusal("Open a scene in Owlbear Rodeo first.");
  return now.grid;
}

function asToken({ token, piece }: Linked): Token {
  const { centre, width, height } = frameOf(token, grid());
  return { id: token.id, pieceId: piece.id, at: centre, width, height };
}

function put(tokenId: string, at: Point): Promise<void> {
  return changeTokens([tokenId], (token) => {
    token.position = Math2.add(token.position, Math2.subtract(at, frameOf(token, grid()).centre));
    token.metadata[PLACED] = newRequestId();
  });
}

export function positionsFor(connection: Connection): Positions {
  const tokensOf = ({ recordId }: { recordId: string }) =>
    linkedTokens(connection)
      .filter(({ view }) => view?.recordId === recordId)
      .map(asToken);
  return new Positions(connection, { grid, tokens: tokensOf, put });
}

/** Return the ids of the scenes in play whose distances come from the map. */
export function measuredScenes(connection: Connection): string[] {
  return connection.scenes.value.filter((view) => isInPlay(view) && groundOf(view.scene)).map((view) => view.recordId);
}

/** Keep tokens and their pieces together. Return a function that stops this. */
export function keepDistances(connection: Connection, complain: (error: unknown) => void): () => void {
  const positions = positionsFor(connection);
  // Show a refusal. Any other failure may be temporary, so it is thrown and the work is tried again.
  const unlessRefused = (error: unknown) => {
    if (!(error instanceof StarkeeperError) || error.retryable) throw error;
    complain(error);
  };
  const sync = oneAtATime(async () => {
    if (connection.status.value !== "live") return;
    for (const sceneId of measuredScenes(connection)) await positions.sync(sceneId).catch(unlessRefused);
  });
  let before = { tokens: tokens.peek(), grid: map.peek()?.grid };
  return effect(() => {
    const earlier = before;
    before = { tokens: tokens.value, grid: map.value?.grid };
    for (const linked of linkedTokens(connection)) {
      const { token, view } = linked;
      if (!view || !wasMovedByMe(token, earlier.tokens)) continue;
      positions.dropped(view.recordId, asToken(linked), `move/${token.id}/${token.lastModified}`).catch(complain);
    }
    const isRescaled = earlier.grid && before.grid && JSON.stringify(earlier.grid) !== JSON.stringify(before.grid);
    if (isRescaled && connection.isGamekeeper) {
      for (const sceneId of measuredScenes(connection)) positions.measure(sceneId, newRequestId()).catch(complain);
    }
    if (connection.status.value === "live") sync();
  });
}

function wasMovedByMe(token: Image, earlier: Image[]): boolean {
  const was = earlier.find(({ id }) => id === token.id);
  if (!was || token.lastModifiedUserId !== OBR.player.id) return false;
  const hasMoved = was.position.x !== token.position.x || was.position.y !== token.position.y;
  return hasMoved && was.metadata[PLACED] === token.metadata[PLACED];
}
