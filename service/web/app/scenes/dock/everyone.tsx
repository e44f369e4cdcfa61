import { Tag } from "../../../kit/layout.tsx";
import { Bars } from "../../../kit/pieces.tsx";
import { placeOf } from "../../../kit/places.ts";
import type { Stage } from "../boards/stage.ts";
import { Disc, looksOf } from "../boards/token.tsx";
import { aboutPiece } from "./state.tsx";

/** Every piece, in acting order. */
export function Everyone({ stage }: { stage: Stage }) {
  const { scene, onTap } = stage;
  return (
    <ol class="everyone" aria-label="Everyone, in acting order">
      {scene.pieces.map((piece) => (
        <li key={piece.id} {...looksOf(stage, piece)}>
          <Disc stage={stage} piece={piece} />
          <div class="field">
            <p>
              {onTap ? (
                <button type="button" onClick={() => onTap({ id: piece.id, place: placeOf(piece) })}>
                  {piece.name}
                </button>
              ) : (
                <strong>{piece.name}</strong>
              )}{" "}
              <span class="help">{aboutPiece(stage, piece)}</span>
            </p>
            <Bars piece={piece} most={3} />
            <div class="tags row">
              {piece.conditions.map(({ key, label }) => (
                <Tag key={key}>{label}</Tag>
              ))}
            </div>
          </div>
        </li>
      ))}
    </ol>
  );
}
