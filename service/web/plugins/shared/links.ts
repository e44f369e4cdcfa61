// How a host's token or actor refers to a piece at the table.
import type { common } from "/client/starkeeper.js";

export interface Link {
  /** The id of the piece's own record, or of its scene's record if it has none. */
  recordId: string;
  /** The piece's id in that scene. It is empty if the piece has a record of its own. */
  pieceId: string;
}

export function linkToRecord(recordId: string): Link {
  return { recordId, pieceId: "" };
}

export function linkTo(view: common.View, piece: common.Piece): Link {
  return piece.recordId ? linkToRecord(piece.recordId) : { recordId: view.recordId, pieceId: piece.id };
}

/** Whether a record belongs to a game, as `onedice.Ship` does. The kind of a note or an encounter has no dot. */
export function isOfAGame({ kind }: common.View): boolean {
  return kind.includes(".");
}
