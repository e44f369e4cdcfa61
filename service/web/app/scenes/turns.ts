// Whose turn it is. Only a view's commands can tell, since several people may share a piece.
import type { common } from "/client/starkeeper.js";
import type { SceneView } from "../../kit/turns.ts";
import { isAwaited, isInPlay, scenesIn } from "../../kit/turns.ts";
import type { Desk } from "../desk/desk.ts";
import { sceneView } from "./fetching.ts";

/** Return every scene, the newest first. */
export function allScenes(desk: Desk): SceneView[] {
  return scenesIn(desk.views.value);
}

export function liveScenes(desk: Desk): SceneView[] {
  return allScenes(desk).filter(isInPlay);
}

/** Whether a scene is waiting for the user. `offered` is their view of it, with no piece asked for. */
export function awaitsUser(desk: Desk, offered: common.View): boolean {
  const brief = desk.views.value.get(offered.recordId);
  if (!brief?.scene) return false;
  if (desk.playsAlone(offered.recordId)) return !offered.scene?.turn?.over;
  return isAwaited(brief as SceneView, offered, desk.isGamekeeper);
}

/** Return the ids of the scenes that wait for this viewer, the newest first. */
export async function scenesAwaiting(desk: Desk): Promise<string[]> {
  const ids = desk.mayAct ? liveScenes(desk).map(({ recordId }) => recordId) : [];
  const views = await Promise.all(ids.map((id) => sceneView(desk, id).catch(() => undefined)));
  return ids.filter((_, place) => views[place] && awaitsUser(desk, views[place]));
}
