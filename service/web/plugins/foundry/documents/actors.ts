// Gives an actor to each character and ship that everyone can see, and to each piece of a scene in play.
import type { common } from "/client/starkeeper.js";
import { isInPlay } from "../../../kit/turns.ts";
import { idFor } from "../ids.ts";
import { presenceOf } from "../session.ts";
import { actorIdOf, castOf, linkOf, type Part, tokensOf, type Views } from "./cast.ts";
import { mirrorConditions } from "./conditions.ts";
import { iconPath } from "./icons.ts";

const SCENE_FOLDER = idFor("folder");
const NO_BAR = { value: 0, max: 0 };

export async function mirrorActors(views: Views): Promise<void> {
  const cast = castOf(views);
  // A piece that has no record of its own keeps its actor after the scene, until the Gamemaster deletes its token.
  const isWanted = ([id, { pieceId, recordId }]: [string, Part]) => {
    const view = views.get(recordId);
    return !pieceId || (view !== undefined && isInPlay(view)) || tokensOf(id).length > 0;
  };
  const wanted = new Map([...cast].filter(isWanted));
  await create([...wanted].filter(([id]) => !game.actors.has(id)));
  for (const actor of game.actors.contents) {
    const link = linkOf(actor);
    const part = wanted.get(actor.id);
    if (part) await update(actor, part);
    else if (link && actor.id === actorIdOf(link)) await (link.pieceId ? remove(actor) : withdraw(actor));
  }
}

async function create(parts: [string, Part][]): Promise<void> {
  if (parts.some(([, { pieceId }]) => pieceId) && !game.folders.has(SCENE_FOLDER)) {
    await Folder.create({ _id: SCENE_FOLDER, name: "In scenes", type: "Actor" }, { keepId: true });
  }
  const actors = parts.map(([_id, part]) => ({
    _id,
    type: "piece" as const,
    folder: part.pieceId ? SCENE_FOLDER : null,
    ...stateOf(part),
    ...initialLook(part),
  }));
  await Actor.createDocuments(actors, { keepId: true });
}

/** Return a new actor's picture and token settings. They are set only once, so the Gamemaster's own changes last. */
function initialLook({ piece, kind }: Part) {
  const isShip = /ship|vehicle|battle/i.test(kind);
  const isFriend = piece.party === true || piece.controllers.length > 0;
  const img = iconPath(isShip ? "ship" : "person");
  const prototypeToken = {
    name: nameOf(piece),
    actorLink: true,
    texture: { src: img, tint: isFriend ? "#8fdce8" : "#ffab84" },
    lockRotation: true,
    disposition: isFriend ? CONST.TOKEN_DISPOSITIONS.FRIENDLY : CONST.TOKEN_DISPOSITIONS.NEUTRAL,
    displayName: CONST.TOKEN_DISPLAY_MODES.ALWAYS,
    displayBars: CONST.TOKEN_DISPLAY_MODES.ALWAYS,
    bar1: { attribute: "bars.first" },
    bar2: { attribute: "bars.second" },
  };
  return { img, prototypeToken };
}

export function nameOf(piece: common.Piece): string {
  return piece.name.trim() || "Unnamed";
}

function stateOf({ recordId, pieceId, piece }: Part) {
  const [first = NO_BAR, second = NO_BAR] = piece.bars.map(({ value, max }) => ({ value, max }));
  const { NONE, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  return {
    name: nameOf(piece),
    system: { recordId, pieceId, isGone: false, bars: { first, second } },
    ownership: ownership(piece.controllers, pieceId ? NONE : OBSERVER),
  };
}

/** Return an actor's ownership. It lists every player, because an update keeps the level of any user it leaves out. */
function ownership(controllers: readonly string[], others: CONST.DOCUMENT_OWNERSHIP_LEVELS) {
  const levels: Record<string, CONST.DOCUMENT_OWNERSHIP_LEVELS> = { default: others };
  for (const user of game.users.filter(({ isGM }) => !isGM)) {
    const isController = controllers.includes(presenceOf(user)?.member ?? "");
    levels[user.id] = isController ? CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER : others;
  }
  return levels;
}

async function update(actor: Actor.Stored, part: Part): Promise<void> {
  const state = stateOf(part);
  const { name } = state;
  if (linkOf(actor)?.isGone) await updateTokens(actor, { hidden: false });
  if (actor.name !== name) await updateTokens(actor, { name });
  await actor.update(actor.name === name ? state : { ...state, prototypeToken: { name } });
  await mirrorConditions(actor, part.piece);
}

/** Hide the actor of a hidden or deleted record. It keeps its picture and tokens, because the record may come back. */
async function withdraw(actor: Actor.Stored): Promise<void> {
  if (linkOf(actor)?.isGone) return;
  await updateTokens(actor, { hidden: true });
  await mirrorConditions(actor, { conditions: [], down: false });
  const system = { isGone: true, bars: { first: NO_BAR, second: NO_BAR } };
  await actor.update({ system, ownership: ownership([], CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE) });
}

async function remove(actor: Actor.Stored): Promise<void> {
  for (const token of tokensOf(actor.id)) await token.delete();
  await actor.delete();
}

async function updateTokens(actor: Actor.Stored, changes: { name?: string; hidden?: boolean }): Promise<void> {
  for (const token of tokensOf(actor.id)) await token.update({ ...changes });
}
