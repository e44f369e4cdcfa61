// Draws bars and conditions on tokens. They are local items, so each browser shows only what its own user may know.
import OBR, { buildLabel, buildShape, buildText, type Item } from "@owlbear-rodeo/sdk";
import type { common } from "/client/starkeeper.js";
import type { Grid, Point } from "../shared/scale.ts";
import type { Linked } from "./links.ts";
import { frameOf } from "./room.ts";

/** This metadata holds the `Look` that an item was drawn from, so that only changed tokens are drawn again. */
const DRAWN = "starkeeper/drawn";
const MOST_BARS = 3;
const MOST_CONDITIONS = 3;
const COLOURS = {
  ground: "#0a1120",
  main: "#1690a8",
  other: "#5d6fa8",
  low: "#d2521c",
  turn: "#8fdce8",
  ill: "#a8370a",
};

interface Look {
  tokenId: string;
  isVisible: boolean;
  centre: Point;
  width: number;
  height: number;
  /** The height of a bar. */
  line: number;
  bars: common.Bar[];
  words: string;
  isAwaited: boolean;
}

function lookOf({ token, piece, view }: Linked, grid: Grid): Look {
  const labels = piece.conditions.map(({ label }) => label);
  const more = labels.length > MOST_CONDITIONS ? [`+${labels.length - MOST_CONDITIONS}`] : [];
  return {
    tokenId: token.id,
    isVisible: token.visible,
    ...frameOf(token, grid),
    line: grid.pixels / 7,
    bars: piece.bars.slice(0, MOST_BARS),
    words: [...labels.slice(0, MOST_CONDITIONS), ...more].join(" · ") || (piece.down ? "Down" : ""),
    isAwaited: view?.scene.turn?.actors.includes(piece.id) ?? false,
  };
}

export async function drawOverlays(linked: Linked[], grid: Grid): Promise<void> {
  const looks = new Map(linked.map((one) => lookOf(one, grid)).map((look) => [JSON.stringify(look), look]));
  const drawn = await OBR.scene.local.getItems((item) => DRAWN in item.metadata);
  const outdated = drawn.filter(({ metadata }) => !looks.has(metadata[DRAWN] as string));
  for (const { metadata } of drawn) looks.delete(metadata[DRAWN] as string);
  const fresh = [...looks].flatMap(([mark, look]) =>
    itemsOf(look).map((item, place) => attached(item, place, look, mark)),
  );
  if (fresh.length) await OBR.scene.local.addItems(fresh);
  if (outdated.length) await OBR.scene.local.deleteItems(outdated.map(({ id }) => id));
}

function attached(item: Item, place: number, { tokenId, isVisible }: Look, mark: string): Item {
  return {
    ...item,
    attachedTo: tokenId,
    layer: "ATTACHMENT",
    zIndex: place,
    visible: isVisible,
    locked: true,
    disableHit: true,
    disableAutoZIndex: true,
    disableAttachmentBehavior: ["ROTATION", "SCALE", "LOCKED", "COPY"],
    metadata: { [DRAWN]: mark },
  };
}

function itemsOf(look: Look): Item[] {
  const { centre, width, height, line, bars, words, isAwaited } = look;
  const ring = buildShape()
    .name("Their turn")
    .shapeType("CIRCLE")
    .position(centre)
    .width(Math.max(width, height))
    .height(Math.max(width, height))
    .fillOpacity(0)
    .strokeColor(COLOURS.turn)
    .strokeWidth(line / 3);
  const conditions = buildLabel()
    .name("Conditions")
    .position({ x: centre.x, y: centre.y - height / 2 })
    .plainText(words)
    .fontSize(12)
    .padding(4)
    .backgroundColor(COLOURS.ill);
  return [
    ...(isAwaited ? [ring.build()] : []),
    ...bars.flatMap((bar, place) => barItems(bar, place, look)),
    ...(words ? [conditions.build()] : []),
  ];
}

/** Return one bar's items. Bars overlap the foot of the token, because Owlbear writes the token's name under it. */
function barItems({ label, value, max }: common.Bar, place: number, look: Look): Item[] {
  const { centre, height, line, bars } = look;
  const width = Math.max(look.width, 6 * line);
  const corner = { x: centre.x - width / 2, y: centre.y + height / 2 - (bars.length - place) * line };
  const box = (share: number, colour: string) =>
    buildShape()
      .name(label)
      .position(corner)
      .width(width * share)
      .height(line)
      .fillColor(colour)
      .strokeColor(COLOURS.ground)
      .strokeWidth(line / 10)
      .build();
  const colour = value * 3 <= max ? COLOURS.low : place ? COLOURS.other : COLOURS.main;
  const figures = buildText()
    .name(label)
    .position(corner)
    .width(width)
    .height(line)
    .textType("PLAIN")
    .plainText(`${value}/${max}`)
    .fontSize(line * 0.85)
    .fontWeight(600)
    .lineHeight(1)
    .textAlign("CENTER")
    .textAlignVertical("MIDDLE");
  return [box(1, COLOURS.ground), ...(value > 0 ? [box(Math.min(value / max, 1), colour)] : []), figures.build()];
}
