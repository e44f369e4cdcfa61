// When a user drags a token in a fight, this moves its piece too, so that the rules measure what the map shows.
import { Refusal } from "../../../kit/problems.tsx";
import { isInPlay, type SceneView } from "../../../kit/turns.ts";
import type { Connection } from "../../shared/connection.ts";
import { linkTo } from "../../shared/links.ts";
import { Positions, type Token } from "../../shared/positions.ts";
import { groundOf } from "../../shared/scale.ts";
import { actorIdOf } from "../documents/cast.ts";
import { currentSeating, liveConnection, noteWorldChange } from "../session.ts";
import { complain } from "../text.ts";
import { centreOf, gridOf, minus, moveTo, plus, stageOf, tokenOn, withinMap } from "./stage.ts";

const MOVE_NOT_SENT =
  "Starkeeper is not answering, so the table does not know of that move. Make it again when it is back.";
const NO_GRID = { pixels: 1, distance: 1, unit: "" };
const positions = new WeakMap<Connection, Map<string, Positions>>();
const drops = new Set<{ token: TokenDocument.Implementation }>();

function tokensIn(view: SceneView): Token[] {
  const stage = stageOf(view.recordId);
  if (!stage) return [];
  return view.scene.pieces.flatMap((piece) => {
    const token = tokenOn(stage.map, actorIdOf(linkTo(view, piece)));
    if (!token?.id) return [];
    return { id: token.id, pieceId: piece.id, at: minus(centreOf(token), stage.origin), ...token.getSize() };
  });
}

/** Return a scene's `Positions`. Each scene has its own, because each may be on a map with a different scale. */
export function positionsIn(connection: Connection, recordId: string): Positions {
  const known = positions.get(connection) ?? new Map<string, Positions>();
  const found =
    known.get(recordId) ??
    new Positions(connection, {
      tokens: tokensIn,
      grid() {
        const stage = stageOf(recordId);
        return stage ? gridOf(stage.map) : NO_GRID;
      },
      async put(tokenId, at) {
        const stage = stageOf(recordId);
        const token = stage?.map.tokens.get(tokenId);
        if (stage && token?.isOwner) await moveTo(token, withinMap(stage.map, plus(stage.origin, at)));
      },
    });
  positions.set(connection, known.set(recordId, found));
  return found;
}

/** Whether a drag is still being sent to the table. Until it arrives, following the piece would pull the token back. */
export function isDropping(token: TokenDocument.Implementation): boolean {
  return [...drops].some((one) => one.token === token);
}

/** Tell the table where a token was dropped. If its piece cannot go there, the token goes back. */
export async function drop(view: SceneView, token: TokenDocument.Implementation, moveId: string): Promise<void> {
  const connection = liveConnection.value;
  const dropped = tokensIn(view).find(({ id }) => id === token.id);
  if (!connection || !dropped) return;
  const { recordId } = view;
  const sending = { token };
  drops.add(sending);
  await positionsIn(connection, recordId).dropped(recordId, dropped, `${moveId}/${recordId}`).catch(complain);
  drops.delete(sending);
  noteWorldChange();
}

export function keepDistances(): void {
  Hooks.on("moveToken", (token, movement, _operation, user) => {
    const isByHand = user.isSelf && movement.method !== "api" && !movement.pending.waypoints.length;
    const connection = currentSeating.value?.connection.value;
    const scenes = connection?.scenes.value.filter((view) => isInPlay(view) && groundOf(view.scene)) ?? [];
    for (const view of scenes) {
      if (!isByHand || stageOf(view.recordId)?.map !== token.parent) continue;
      if (liveConnection.value) drop(view, token, movement.id);
      else complain(new Refusal(MOVE_NOT_SENT));
    }
  });
}
