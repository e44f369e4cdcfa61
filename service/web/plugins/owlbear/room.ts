// The room in Owlbear Rodeo, as signals.
import OBR, { type Image, type Item, isImage, Math2 } from "@owlbear-rodeo/sdk";
import { computed, signal } from "@preact/signals";
import { Refusal } from "../../kit/problems.tsx";
import type { Grid, Point } from "../shared/scale.ts";

export const TOKEN_LAYERS = ["CHARACTER", "MOUNT", "PROP"];
const RETRY_PAUSE = 2000;

/** The items and grid of the scene that is open in Owlbear. It is absent while none is open. */
export const map = signal<{ items: Item[]; grid: Grid } | undefined>(undefined);
export const selection = signal<readonly string[]>([]);
export const tokens = computed(() => map.value?.items.filter(isToken) ?? []);

function isToken(item: Item): item is Image {
  return isImage(item) && TOKEN_LAYERS.includes(item.layer);
}

/**
 * Await a call to Owlbear, and turn any failure into a `Refusal`. Owlbear rejects with a plain object, and its SDK
 * throws an `Error` after five seconds with no answer.
 */
export async function owlbear<Reply>(call: Promise<Reply>): Promise<Reply> {
  try {
    return await call;
  } catch (refusal) {
    if (refusal instanceof Error) throw new Refusal("Owlbear Rodeo did not answer in time.", { cause: refusal });
    const { error, message = error?.message } = Object(refusal);
    throw new Refusal(`Owlbear Rodeo refused: ${message ?? "it gave no reason."}`);
  }
}

let latestChange: Promise<unknown> = Promise.resolve();

/** Change some tokens. Changes run one after another, because Owlbear replaces an item's whole metadata each time. */
export function changeTokens(ids: string[], change: (token: Image) => void): Promise<void> {
  const update = () => OBR.scene.items.updateItems<Image>(ids, (drafts) => drafts.forEach(change));
  const changing = latestChange.then(() => (ids.length ? owlbear(update()) : undefined));
  latestChange = changing.catch(() => undefined);
  return changing;
}

/**
 * Return a function that starts `work`. If the work is already running, it runs once more afterwards. Failed work is
 * tried again after a pause.
 */
export function oneAtATime(work: () => Promise<unknown>): () => void {
  let isWanted = false;
  let isRunning = false;
  const start = async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      // Start the work in a microtask, or else the caller's effect would subscribe to every signal that it reads.
      await Promise.resolve().then(work).catch(tryAgainLater);
    }
    isRunning = false;
  };
  const tryAgainLater = (error: unknown) => {
    console.warn(error);
    setTimeout(start, RETRY_PAUSE);
  };
  return () => void start();
}

export function followRoom(): void {
  const readMap = oneAtATime(async () => {
    if (!(await OBR.scene.isReady())) return;
    const [pixels, { parsed }] = await Promise.all([OBR.scene.grid.getDpi(), OBR.scene.grid.getScale()]);
    const items = await OBR.scene.items.getItems();
    map.value = { items, grid: { pixels, distance: parsed.multiplier, unit: parsed.unit } };
  });
  const readSelection = oneAtATime(async () => {
    selection.value = (await OBR.player.getSelection()) ?? [];
  });
  OBR.scene.onReadyChange(() => {
    map.value = undefined;
    readMap();
  });
  OBR.scene.grid.onChange(readMap);
  OBR.scene.items.onChange((items) => {
    if (map.value) map.value = { ...map.value, items };
  });
  OBR.player.onChange((player) => {
    selection.value = player.selection ?? [];
  });
  readMap();
  readSelection();
}

export function nameOf(token: Image): string {
  return token.text.plainText.trim() || token.name;
}

/**
 * Return a token's centre and size on the map. Its `position` is not its centre, but the point at its picture's
 * `offset`.
 */
export function frameOf({ image, grid, position, rotation, scale }: Image, { pixels }: Grid) {
  const stretch = Math2.multiply(scale, pixels / grid.dpi);
  const toCentre = Math2.subtract({ x: image.width / 2, y: image.height / 2 }, grid.offset);
  const centre: Point = Math2.rotate(Math2.add(position, Math2.multiply(toCentre, stretch)), position, rotation);
  return { centre, width: Math.abs(image.width * stretch.x), height: Math.abs(image.height * stretch.y) };
}
