// Which scenes are in play, and whose turn it is.
import type { common } from "/client/starkeeper.js";

export type SceneView = common.View & { scene: common.Scene };

/** Return the scenes among some views, the newest first. */
export function scenesIn(views: ReadonlyMap<string, common.View>): SceneView[] {
  return [...views.values()].filter((view): view is SceneView => view.scene !== undefined).reverse();
}

export function isInPlay({ scene, setAside }: common.View): boolean {
  return scene !== undefined && !scene.turn?.over && !setAside;
}

/**
 * Whether play is waiting for the viewer, given their whole view as `offered`. A Gamekeeper can always act for anyone,
 * so play waits for them only on the turn of a piece with no player, or for a ruling.
 */
export function isAwaited({ scene }: SceneView, offered: common.View | undefined, isGamekeeper: boolean): boolean {
  const commands = offered?.scene?.commands.filter(({ actor }) => actor) ?? [];
  if (!isGamekeeper || !commands.length) return commands.length > 0;
  const isUnplayed = ({ id, controllers }: common.Piece) => scene.turn?.actors.includes(id) && !controllers.length;
  return scene.pieces.some(isUnplayed) || commands.every(({ groupKey }) => groupKey === "gamekeeper");
}
