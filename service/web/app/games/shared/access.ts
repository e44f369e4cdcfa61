// Who may use a sheet's tools.
import type { common } from "/client/starkeeper.js";
import type { Desk } from "../../desk/desk.ts";

/** Whether the viewer controls this sheet, and is allowed to change things. */
export function isTheirs({ piece }: common.View, desk: Desk): boolean {
  return desk.mayAct && piece !== undefined && desk.controls(piece);
}

/** The Gamekeeper may edit any sheet. A player may edit their own until it is approved. */
export function mayEdit(view: common.View, desk: Desk): boolean {
  return isTheirs(view, desk) && (desk.isGamekeeper || Boolean(view.pending));
}

/** Whether the viewer can act with this sheet now. It must be theirs, in play, and not down. */
export function mayPlay(view: common.View, desk: Desk): boolean {
  return isTheirs(view, desk) && !view.notice && !view.setAside && !view.piece?.down;
}

/** Whether a sheet may offer one of these commands. A brief view lists no commands, so the answer for one is yes. */
export function mayOffer({ piece }: common.View, ids: string[]): boolean {
  const isBrief = !piece?.facts.length;
  return isBrief || piece.commands.some(({ id }) => ids.includes(id));
}
