import type { common } from "/client/starkeeper.js";
import { Bars, ConditionsExplained, secrecyWords } from "../../../kit/pieces.tsx";
import { figure } from "../../../kit/words.ts";
import type { Stage } from "../boards/stage.ts";

/** Return what a piece is, and how it stands to others, such as `Level 1 · Aboard Kestrel`. */
export function aboutPiece({ scene }: Stage, piece: common.Piece): string {
  const nameOf = (id: string) => scene.pieces.find((other) => other.id === id)?.name ?? "someone unseen";
  const links = piece.links.map((link) => `${link.label} ${nameOf(link.piece)}`);

  const range = piece.range && `Range ${figure(piece.range)}\u00a0${scene.board?.unit}`;
  return [piece.subtitle, range, ...links, secrecyWords(piece)].filter(Boolean).join(" · ");
}

export function State({ stage, piece }: { stage: Stage; piece: common.Piece }) {
  const about = aboutPiece(stage, piece);
  return (
    <div class="field">
      {about && <p class="help">{about}</p>}
      <Bars piece={piece} />
      <ConditionsExplained piece={piece} />
    </div>
  );
}
