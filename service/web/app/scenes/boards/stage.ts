import type { common } from "/client/starkeeper.js";
import { placeOf } from "../../../kit/places.ts";
import { toneOf } from "../../../kit/tones.ts";
import { byName } from "../../../kit/words.ts";
import type { Desk } from "../../desk/desk.ts";
import type { Aim, Place } from "../aiming.ts";

const COLOURS = 5;
/** The side of the party, in a scene that does not name its sides. */
export const PLAYERS = "players";

/** Everything that a board draws, and what its taps do. A board that is only watched has no handlers. */
export interface Stage {
  /** The desk that has its pieces' portraits. */
  desk: Desk;
  scene: common.Scene;
  /** Each side's colour, by number. The party's side has 0. */
  colours: Map<string, number>;
  /** The id of the piece that the viewer is acting for. */
  focus?: string | undefined;
  /** The pieces and spaces that can be aimed at, with the chance of each. */
  offered: Map<string, number | undefined>;
  chosen: string[];
  /** How far the piece in focus can move. */
  reach?: number | undefined;
  /** The place that has been chosen. */
  spot?: Place | undefined;
  /** A command's form is open. */
  isAiming?: boolean;
  onTap?(aim: Aim): void;
  canDrag?(pieceId: string): boolean;
  onDrag?(pieceId: string, to: Place): void;
}

export function stageOf(desk: Desk, scene: common.Scene): Stage {
  const isParty = ({ controllers, recordId, side }: common.Piece) =>
    controllers.length > 0 || side === PLAYERS || desk.views.value.get(recordId)?.piece?.party;
  const sidesOf = (pieces: common.Piece[]) => pieces.map(({ side }) => side).sort(byName);
  const ofTheCast = scene.pieces.filter(({ recordId }) => recordId);
  const sides = new Set([scene.pieces.filter(isParty), ofTheCast, scene.pieces].flatMap(sidesOf));
  const colours = new Map([...sides].map((side, place) => [side, place % COLOURS]));
  return { desk, scene, colours, offered: new Map(), chosen: [] };
}

/** Return the attributes that give a space its look. */
export function spaceLooks({ offered, chosen }: Stage, space: common.Space) {
  return {
    "data-tone": toneOf(space),
    "data-offered": offered.has(space.id) || undefined,
    "data-chosen": chosen.includes(space.id) || undefined,
  };
}

export interface ShapeProps {
  stage: Stage;
  board: common.Board;
}

export function tapSpace(stage: Stage, space: common.Space): void {
  stage.onTap?.({ id: space.id, place: placeOf(space) });
}
