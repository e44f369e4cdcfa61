import type { common } from "/client/starkeeper.js";
import { toneOf } from "../../../kit/tones.ts";
import { figure } from "../../../kit/words.ts";

const MOST_BOXES = 20;

export function Tracks({ tracks }: { tracks: common.Track[] }) {
  return (
    <ul class="tracks">
      {tracks.map((track) => (
        <li key={track.key} data-tone={toneOf(track)}>
          <span class="track-label">{track.label}</span>
          <strong class="figure">
            {figure(track.value)}
            {track.max !== undefined && <span class="track-most"> of {figure(track.max)}</span>}
          </strong>
          <Boxes track={track} />
          <span class="track-detail">{track.detail}</span>
        </li>
      ))}
    </ul>
  );
}

/** Draws a track's boxes. A track with no maximum has one box for each point of its value. */
function Boxes({ track: { value, min, max } }: { track: common.Track }) {
  const length = (max ?? value) - min;
  const style = { "--share": length ? (value - min) / length : 0, "--boxes": length <= MOST_BOXES ? length || 1 : 1 };
  const isEndless = max === undefined && length <= MOST_BOXES;
  return <span class={isEndless ? "track-boxes endless" : "track-boxes"} style={style} />;
}
