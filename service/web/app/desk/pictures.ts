// The pictures of portraits. A kept thing holds only its picture's digest, so that actions do not send or store the
// picture again.
import { createStore, del, get, update } from "idb-keyval";
import { newRequestId } from "/client/starkeeper.js";
import { base64Of, blobOf } from "../../kit/files.tsx";
import { Refusal } from "../../kit/problems.tsx";
import { api } from "../api.ts";
import { NotSaved } from "../remembered.ts";

/** Pictures in base64, by digest. */
export type Images = Map<string, string>;

interface Portrait {
  digest?: string;
  image?: string;
}

interface Kept {
  image: string;
  /** False for a picture that came in a saved game, until the server has decoded and re-encoded it. */
  isPrepared: boolean;
  time: number;
}

const MOST_MEGABYTES = 10;
/**
 * In milliseconds. A picture is saved just before the thing that uses it, so a new one must not be dropped as unused.
 */
const KEPT_UNUSED = 60_000;

const store = createStore("starkeeper-pictures", "games");

export async function imageInFile(file: File): Promise<string> {
  if (!file.size) throw new Refusal("That file is empty.");
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Refusal(`A picture may be at most ${MOST_MEGABYTES} MiB. Save it smaller, and try again.`);
  }
  return base64Of(file);
}

/** Return a copy of a thing or a request, with each portrait in it changed. */
function mapPortraits<T>(value: T, change: (portrait: Portrait) => Portrait | undefined): T {
  const isPortrait = (field: string, part: unknown) => field === "portrait" && typeof part === "object" && part;
  return JSON.parse(JSON.stringify(value, (field, part) => (isPortrait(field, part) ? change(part) : part)));
}

/** Return a copy whose portraits are only digests, and the pictures that they had. */
export function withoutPictures<T>(value: T): [T, Images] {
  const images: Images = new Map();
  const bare = mapPortraits(value, ({ digest, image }) => {
    if (typeof image !== "string" || !image) return digest ? { digest } : undefined;
    const name = digest || newRequestId();
    images.set(name, image);
    return { digest: name };
  });
  return [bare, images];
}

/**
 * Return a copy whose portraits have their pictures, for a print or a file. A portrait whose picture is lost is left
 * out.
 */
export async function withPictures<T>(value: T, find: (digest: string) => Promise<string | undefined>): Promise<T> {
  const wanted = new Set<string>();
  mapPortraits(value, (portrait) => {
    if (portrait.digest && !portrait.image) wanted.add(portrait.digest);
    return portrait;
  });
  const images = new Map(await Promise.all([...wanted].map(async (digest) => [digest, await find(digest)] as const)));
  return mapPortraits(value, ({ digest = "", image = images.get(digest) }) => (image ? { digest, image } : undefined));
}

async function keptFor(gameId: string): Promise<Map<string, Kept>> {
  return (await get(gameId, store)) ?? new Map();
}

async function change(gameId: string, edit: (kept: Map<string, Kept>) => void): Promise<void> {
  const edited = (kept = new Map<string, Kept>()) => {
    edit(kept);
    return kept;
  };
  await update(gameId, edited, store).catch((cause) => {
    throw new NotSaved(cause);
  });
}

/** Keep pictures beside a game in this browser, and drop those that neither it nor its undos mention. */
export async function keepPictures(game: { id: string }, images: Images, isPrepared = false): Promise<void> {
  if (!images.size) return;
  const mentions = JSON.stringify(game);
  const time = Date.now();
  await change(game.id, (kept) => {
    for (const [digest, one] of kept)
      if (one.time < time - KEPT_UNUSED && !mentions.includes(digest)) kept.delete(digest);
    for (const [digest, image] of images)
      if (isPrepared || !kept.has(digest)) kept.set(digest, { image, isPrepared, time });
  });
}

export function dropPictures(gameId: string): Promise<void> {
  return del(gameId, store);
}

export function withKeptPictures<T>(gameId: string, value: T): Promise<T> {
  let kept: Promise<Map<string, Kept>> | undefined;
  return withPictures(value, async (digest) => {
    kept ??= keptFor(gameId);
    return (await kept).get(digest)?.image;
  });
}

/**
 * Return a kept picture. One that came in a saved game is first re-encoded by the server, so that it is safe to show.
 */
export async function preparedPicture(gameId: string, digest: string): Promise<Blob | undefined> {
  const kept = (await keptFor(gameId)).get(digest);
  if (!kept) return undefined;
  const { image } = kept.isPrepared ? kept : await api.call("portraits:prepare", { image: kept.image });
  if (!kept.isPrepared) await change(gameId, (all) => all.set(digest, { ...kept, image, isPrepared: true }));
  return blobOf(image, "image/jpeg");
}
