import type { common } from "/client/starkeeper.js";

/** Return the `data-tone` of a space or a track, such as `spent`. */
export function toneOf({ tone }: { tone: common.Tone }): string {
  return tone.replace("TONE_", "").toLowerCase();
}
