// Which actor stands for which piece.
import type { common } from "/client/starkeeper.js";
import { isInPlay, scenesIn } from "../../../kit/turns.ts";
import { isOfAGame, type Link, linkTo, linkToRecord } from "../../shared/links.ts";
import { starMapsIn } from "../../shared/star-map.tsx";
import { idFor } from "../ids.ts";
import { PieceModel } from "./piece-model.ts";

export type Views = ReadonlyMap<string, common.View>;

export interface Part extends Link {
  piece: common.Piece;
  /** The kind of its record, or of its scene if it has no record. */
  kind: string;
}

export function actorIdOf({ recordId, pieceId }: Link): string {
  return idFor("actor", recordId, pieceId);
}

export function linkOf(actor: Actor.Implementation | null | undefined): (Link & { isGone: boolean }) | undefined {
  const system = actor?.system;
  return system instanceof PieceModel && system.recordId ? system : undefined;
}

/** Return the views of the characters, ships and the like. */
export function sheetsIn(views: Views): (common.View & { piece: common.Piece })[] {
  const maps = starMapsIn(views);
  const isSheet = (view: common.View) => view.piece !== undefined && isOfAGame(view) && !maps.includes(view);
  return [...views.values()].filter((view): view is common.View & { piece: common.Piece } => isSheet(view));
}

/** Return every piece, by its actor's id. If a piece is in a scene in play, that scene's version of it is used. */
export function castOf(views: Views): Map<string, Part> {
  const cast = new Map<string, Part>();
  for (const { recordId, kind, piece } of sheetsIn(views)) {
    const link = linkToRecord(recordId);
    cast.set(actorIdOf(link), { ...link, piece, kind });
  }
  for (const view of scenesIn(views).reverse()) {
    for (const piece of view.scene.pieces) {
      if (piece.recordId && !isInPlay(view)) continue;
      const link = linkTo(view, piece);
      const id = actorIdOf(link);
      cast.set(id, { ...link, piece, kind: cast.get(id)?.kind ?? view.kind });
    }
  }
  return cast;
}

export function tokensOf(actorId: string): TokenDocument.Implementation[] {
  return game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => token.actorId === actorId));
}
