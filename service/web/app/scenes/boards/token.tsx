import type { common } from "/client/starkeeper.js";
import { placeOf } from "../../../kit/places.ts";
import { percent } from "../../../kit/words.ts";
import { Silhouette, usePortrait } from "../../cast/art.tsx";
import type { Stage } from "./stage.ts";

/** Return the attributes that give a piece its look, wherever it is drawn. */
export function looksOf({ scene, colours, focus, offered, chosen }: Stage, piece: common.Piece) {
  return {
    "data-side": colours.get(piece.side),
    "data-awaited": scene.turn?.actors.includes(piece.id) || undefined,
    "data-focus": piece.id === focus || undefined,
    "data-offered": offered.has(piece.id) || undefined,
    "data-chosen": chosen.includes(piece.id) || undefined,
    "data-down": piece.down || undefined,
    "data-hidden": piece.hidden || undefined,
  };
}

/**
 * A piece's disc, which is pointed if the piece has a facing. With a portrait or a silhouette, its initials go on a
 * small tag.
 */
export function Disc({ stage, piece }: { stage: Stage; piece: common.Piece }) {
  const { initials = "", facing, silhouette } = piece;
  const portrait = usePortrait(stage.desk, piece.portrait);
  const style = { "--letters": initials.length, ...(facing !== undefined && { "--facing": `${facing}deg` }) };
  const looks = ["disc", facing !== undefined && "pointed", (portrait || silhouette) && "pictured"];
  return (
    <span class={looks.filter(Boolean).join(" ")} style={style} data-initials={initials}>
      {portrait ? <img src={portrait} alt="" draggable={false} /> : silhouette && <Silhouette code={silhouette} />}
    </span>
  );
}

/**
 * Return a piece's main bar. If that is concealed, return nothing, so that its second bar is not taken for the main
 * one.
 */
function mainBar({ scene }: Stage, { bars: [first], concealed }: common.Piece): common.Bar | undefined {
  const isLesser = () => scene.pieces.some(({ bars }) => bars.findIndex(({ key }) => key === first?.key) > 0);
  return concealed && isLesser() ? undefined : first;
}

function spoken({ name, conditions, down }: common.Piece, main: common.Bar | undefined): string {
  const left = main && `${main.label} ${main.value} of ${main.max}`;
  return [name, left, down && "down", ...conditions.map(({ label }) => label)].filter(Boolean).join(", ");
}

/** A piece with its name, its main bar, its conditions and the chance of hitting it. */
export function Token({ stage, piece }: { stage: Stage; piece: common.Piece }) {
  const main = mainBar(stage, piece);
  // A friend's token shows no chance, since it would be read as the chance of hitting them.
  const ownSide = stage.scene.pieces.find(({ id }) => id === stage.focus)?.side;
  const chance = stage.isAiming || piece.side !== ownSide ? stage.offered.get(piece.id) : undefined;
  const order = stage.scene.orders.find(({ actor }) => actor === piece.id);
  const share = main?.max ? main.value / main.max : 0;
  return (
    <button
      type="button"
      class="token"
      data-piece={piece.id}
      aria-label={spoken(piece, main)}
      title={spoken(piece, main)}
      {...looksOf(stage, piece)}
      onClick={() => stage.onTap?.({ id: piece.id, place: placeOf(piece) })}
    >
      <Disc stage={stage} piece={piece} />
      <span class="token-name">{piece.name}</span>
      {main && (
        <span
          class={share * 3 <= 1 ? "token-bar low" : "token-bar"}
          style={{ "--share": share, "--boxes": main.max }}
        />
      )}
      <span class="token-more">
        {[main && `${main.value}/${main.max}`, ...piece.conditions.map(({ label }) => label), order?.label]
          .filter(Boolean)
          .join(" · ")}
      </span>
      {piece.conditions.length > 0 && !piece.down && <span class="token-flag" />}
      {chance !== undefined && <span class="token-chance">{percent(chance)}</span>}
    </button>
  );
}
