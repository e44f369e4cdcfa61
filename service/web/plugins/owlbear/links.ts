// Which token stands for which piece.
//
// Even an id can give a hidden piece away. So a link is first stored only in the Gamekeeper's browser. It moves to the
// token's metadata, which everyone can read, once spectators can see its piece.
import type { Image } from "@owlbear-rodeo/sdk";
import type { common } from "/client/starkeeper.js";
import { isInPlay, type SceneView, scenesIn } from "../../kit/turns.ts";
import type { Connection } from "../shared/connection.ts";
import { isOfAGame, type Link, linkTo, linkToRecord } from "../shared/links.ts";
import { changeTokens, nameOf, tokens } from "./room.ts";
import { kept } from "./storage.ts";

export const LINK = "starkeeper/link";

/** A piece that a token can stand for, in its current state. */
export interface Subject {
  link: Link;
  piece: common.Piece;
  /** The scene in play that has the piece, if any does. */
  view?: SceneView | undefined;
}

export type Linked = Subject & { token: Image };

const privateLinks = kept<Record<string, Link>>("links", {});

export function keyOf({ recordId, pieceId }: Link): string {
  return `${recordId}/${pieceId}`;
}

/**
 * Return the pieces that a token can stand for, by their links' keys: those in play first, then the rest of the cast.
 */
export function subjectsIn(views: ReadonlyMap<string, common.View>): Map<string, Subject> {
  const subjects = new Map<string, Subject>();
  const add = (subject: Subject) => {
    const key = keyOf(subject.link);
    if (!subjects.has(key)) subjects.set(key, subject);
  };
  for (const view of scenesIn(views).filter(isInPlay)) {
    for (const piece of view.scene.pieces) add({ link: linkTo(view, piece), piece, view });
  }
  for (const view of views.values()) {
    if (view.piece && isOfAGame(view)) add({ link: linkToRecord(view.recordId), piece: view.piece });
  }
  return subjects;
}

/** Return the link in a token's metadata. It may be malformed, because anyone in the room can write metadata. */
function publishedOn(token: Image): Partial<Link & { tokenId: string }> {
  return Object(token.metadata[LINK]);
}

function linkOn(token: Image): Link {
  return privateLinks.now.value[token.id] ?? { recordId: "", pieceId: "", ...publishedOn(token) };
}

/** Return the linked tokens, one for each piece. If a token has been copied, the original is used. */
export function linkedTokens(connection: Connection): Linked[] {
  const subjects = subjectsIn(connection.views.value);
  const own = privateLinks.now.value;
  // A private link wins, and then a link that was published on this very token and not copied from another.
  const claim = (token: Image) => (own[token.id] ? 2 : Number(publishedOn(token).tokenId === token.id));
  const byClaim = tokens.value.toSorted((one, other) => claim(other) - claim(one) || (one.id < other.id ? -1 : 1));
  const linked = new Map<Subject, Linked>();
  for (const token of byClaim) {
    const subject = subjects.get(keyOf(linkOn(token)));
    if (subject && !linked.has(subject)) linked.set(subject, { ...subject, token });
  }
  return [...linked.values()];
}

/**
 * Set or clear the links of these tokens, by token id. Any other token on this map that stood for one of those pieces
 * loses its link.
 */
export async function setLinks(links: Map<string, Link | undefined>): Promise<void> {
  const taken = [...links.values()].flatMap((link) => (link ? keyOf(link) : []));
  const outdated = tokens.value.filter((token) => links.has(token.id) || taken.includes(keyOf(linkOn(token))));
  const published = outdated.filter(({ metadata }) => metadata[LINK]).map(({ id }) => id);
  await changeTokens(published, (token) => delete token.metadata[LINK]);
  const own = { ...privateLinks.now.value };
  for (const { id } of outdated) delete own[id];
  for (const [id, link] of links) if (link) own[id] = link;
  privateLinks.set(own);
}

function plainName(name: string): string {
  return name.trim().toLowerCase();
}

/** Return `guard` for `Guard 2`. */
export function unnumberedName(name: string): string {
  return plainName(name).replace(/\s+\d+$/, "");
}

/** Match unlinked tokens to unlinked pieces by name. Two tokens called `Guard` match `Guard 1` and `Guard 2`. */
export function matchesByName(connection: Connection): Map<string, Link> {
  const linked = linkedTokens(connection);
  const free = new Map(subjectsIn(connection.views.value));
  for (const { link } of linked) free.delete(keyOf(link));
  const matches = new Map<string, Link>();
  for (const spelling of [plainName, unnumberedName]) {
    for (const token of tokens.value) {
      if (matches.has(token.id) || linked.some((one) => one.token === token)) continue;
      const subject = [...free.values()].find(({ piece }) => spelling(piece.name) === plainName(nameOf(token)));
      if (!subject) continue;
      matches.set(token.id, subject.link);
      free.delete(keyOf(subject.link));
    }
  }
  return matches;
}

/** Move each private link to its token's metadata, if everyone can now see its piece. */
export async function publishLinks(connection: Connection): Promise<void> {
  const isPrivate = ({ token, link }: Linked) =>
    token.id in privateLinks.now.value && keyOf(linkOn(token)) === keyOf(link);
  const waiting = linkedTokens(connection).filter((one) => isPrivate(one) && !one.piece.hidden);
  if (!waiting.length) return;
  const shown = subjectsIn(await spectatorsViews(connection));
  // Check `isPrivate` again after each await, because the Gamekeeper may have changed a link meanwhile.
  const ready = waiting.filter((one) => shown.has(keyOf(one.link)) && isPrivate(one));
  if (!ready.length) return;
  const links = new Map(ready.map(({ token, link }) => [token.id, link]));
  await changeTokens([...links.keys()], (token) => {
    token.metadata[LINK] = { ...links.get(token.id), tokenId: token.id };
  });
  const own = { ...privateLinks.now.value };
  for (const { token } of ready.filter(isPrivate)) delete own[token.id];
  privateLinks.set(own);
}

export async function spectatorsViews({ client }: Connection): Promise<Map<string, common.View>> {
  const views = new Map<string, common.View>();
  let pageToken = "";
  do {
    const page = await client.get("tables/{tableId}/views", { asSpectator: true, pageSize: 500, pageToken });
    for (const view of page.views) views.set(view.recordId, view);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return views;
}
