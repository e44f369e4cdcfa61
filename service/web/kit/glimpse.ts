import type { common } from "/client/starkeeper.js";

/**
 * Return a brief scene with the spaces that only its whole view shows face up. A brief view keeps them face down,
 * because it is stored in the log and could be read again later.
 */
export function withGlimpse(brief: common.Scene, whole: common.Scene | undefined): common.Scene {
  if (!brief.board || whole?.moment !== brief.moment) return brief;
  const seen = (space: common.Space) =>
    (space.tone === "TONE_UNKNOWN" && whole.board?.spaces.find(({ id }) => id === space.id)) || space;
  return { ...brief, board: { ...brief.board, spaces: brief.board.spaces.map(seen) } };
}
