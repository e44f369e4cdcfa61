// Gives a token to each piece that comes into view, and moves the token when the rules move the piece. Each token
// stores the spot where its piece last was, so it catches up on play that happened while Foundry was closed.
//
// Foundry does not use `Positions.sync` for this. Here tokens also follow on bands and cards, and a token at the map's
// edge must not pull its piece in from beyond the map.

import { isInPlay, type SceneView, scenesIn } from "../../../kit/turns.ts";
import { groundOf, type Point } from "../../shared/scale.ts";
import type { Views } from "../documents/cast.ts";
import { idFor } from "../ids.ts";
import { liveConnection } from "../session.ts";
import { drop, isDropping } from "./distances.ts";
import { spotsOn } from "./layout.ts";
import { cornerFor, moveTo, plus, setStage, stageOf, tokenOn, withinMap } from "./stage.ts";

export async function mirrorTokens(views: Views): Promise<void> {
  for (const view of scenesIn(views).filter(isInPlay)) {
    const stage = stageOf(view.recordId);
    if (!stage) continue;
    const { map, origin, placed } = stage;
    const spots = spotsOn(map, view);
    for (const { actorId, spot } of spots) {
      const centre = withinMap(map, plus(origin, spot));
      const token = tokenOn(map, actorId);
      if (token) await follow(view, token, centre);
      else if (!placed.includes(actorId)) await place(view, map, actorId, centre);
    }
    const now = stageOf(view.recordId);
    const isRestaged = now?.map !== map || now.origin.x !== origin.x || now.origin.y !== origin.y;
    if (!isRestaged) await setStage(view.recordId, { ...stage, placed: spots.map(({ actorId }) => actorId) });
  }
}

async function place({ recordId }: SceneView, map: Scene.Stored, actorId: string, centre: Point): Promise<void> {
  const token = await game.actors.get(actorId)?.getTokenDocument({}, { parent: map });
  if (!token) return;
  const data = {
    ...token.toObject(),
    ...cornerFor(token, centre),
    ...levelOn(map),
    _id: idFor("token", map.id, actorId),
    flags: { ...token.flags, starkeeper: { spot: { recordId, ...centre } } },
  };
  await map.createEmbeddedDocuments("Token", [data], { keepId: true });
}

/** Return the level for a new token, which version 14 needs: the level in view, or else the map's first. */
function levelOn(map: Scene.Stored): { level?: string } {
  type Level = { id: string };
  const levels = (map as { levels?: { contents: Level[] } }).levels?.contents ?? [];
  const level = levels.find((one) => one === (canvas as { level?: Level }).level) ?? levels[0];
  return level ? { level: level.id } : {};
}

async function follow(view: SceneView, token: TokenDocument.Implementation, centre: Point): Promise<void> {
  const { recordId, scene } = view;
  const last = token.getFlag("starkeeper", "spot");
  const isNewcomer = last?.recordId !== recordId;
  if (isDropping(token) || (!isNewcomer && last.x === centre.x && last.y === centre.y)) return;
  // A token that the Gamekeeper placed by hand decides where its piece starts.
  const placesPiece = isNewcomer && groundOf(scene) && liveConnection.value?.isGamekeeper;
  if (placesPiece) await drop(view, token, `first/${token.id}`);
  else await moveTo(token, centre);
  await token.setFlag("starkeeper", "spot", { recordId, ...centre });
}
