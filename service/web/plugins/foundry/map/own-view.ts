// Draws the secrets that this user may know. They are drawn in this browser only, and are never stored in a document.
import { computed, effect } from "@preact/signals";
import type { common } from "/client/starkeeper.js";
import { placeOf } from "../../../kit/places.ts";
import { isInPlay } from "../../../kit/turns.ts";
import { groundOf, type Point, toPixels } from "../../shared/scale.ts";
import { actorIdOf, castOf, linkOf } from "../documents/cast.ts";
import { BARS } from "../documents/piece-model.ts";
import { liveConnection, worldVersion } from "../session.ts";
import { gridOf, plus, stageOf, withinMap } from "./stage.ts";

const ownCast = computed(() => castOf(liveConnection.value?.views.value ?? new Map()));

export class OwnBarsToken extends TokenDocument {
  override getBarAttribute(
    barName: string,
    options?: TokenDocument.GetBarAttributeOptions,
  ): TokenDocument.GetBarAttributeReturn {
    const shown = super.getBarAttribute(barName, options);
    const link = linkOf(this.actor);
    if (!link || shown?.type !== "bar") return shown;
    const place = BARS.findIndex((name) => shown.attribute === `bars.${name}`);
    const { value, max } = ownCast.peek().get(actorIdOf(link))?.piece.bars[place] ?? shown;
    // The bar is not editable, because the table would overwrite any figure that was typed on a token.
    return { ...shown, value, max, editable: false };
  }
}

export function drawOwnView(): void {
  effect(() => {
    ownCast.value;
    for (const token of canvas.scene?.tokens ?? []) token.object?.renderFlags.set({ refreshBars: true });
  });
  effect(() => {
    worldVersion.value;
    const marks = hiddenPieces().map(({ piece, centre }) => mark(piece, centre));
    return () => {
      // Foundry destroys them itself when it leaves a map.
      for (const one of marks) if (!one.destroyed) one.destroy();
    };
  });
}

/**
 * Return the hidden pieces to label on this map. They have no tokens, because Foundry sends hidden tokens to players.
 */
function hiddenPieces(): { piece: common.Piece; centre: Point }[] {
  const scenes = liveConnection.value?.scenes.value.filter(isInPlay) ?? [];
  return scenes.flatMap(({ recordId, scene }) => {
    const stage = stageOf(recordId);
    const ground = groundOf(scene);
    if (!canvas.ready || !stage || !ground || stage.map !== canvas.scene) return [];
    return scene.pieces.flatMap((piece) => {
      const place = piece.hidden && placeOf(piece);
      if (!place) return [];
      const centre = plus(stage.origin, toPixels(place, gridOf(stage.map), ground));
      return { piece, centre: withinMap(stage.map, centre) };
    });
  });
}

function mark({ name }: common.Piece, { x, y }: Point): PIXI.DisplayObject {
  const style = { fontSize: 28, fill: "#ffab84", align: "center", stroke: "#0a1120", strokeThickness: 4 } as const;
  const label = new foundry.canvas.containers.PreciseText(`${name}\n(hidden)`, style);
  label.anchor.set(0.5);
  label.position.set(x, y);
  canvas.interface?.addChild(label);
  return label;
}
