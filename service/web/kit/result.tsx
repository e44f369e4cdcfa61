import type { common } from "/client/starkeeper.js";

const MOST_DICE = 12;
const MOST_LINES = 5;

interface ResultProps {
  trace: Partial<common.Trace>;
  /** Fold a long result away, and show only its `summary`, or else its first and last lines. */
  isBrief?: boolean;
  summary?: string | undefined;
}

/** The dice that were rolled, and the lines that explain them. */
export function Result({ trace, isBrief, summary }: ResultProps) {
  const { rolls = [], lines = [], withheld } = trace;
  if (withheld) return <p>Only the Gamekeeper sees the result.</p>;
  if (isBrief && lines.length > MOST_LINES) {
    return (
      <>
        <p>{summary || [...lines.slice(0, 2), "…", lines.at(-1)].join(" ")}</p>
        <details>
          <summary>Every step</summary>
          <div class="stack">
            <Result trace={trace} />
          </div>
        </details>
      </>
    );
  }
  return (
    <>
      {rolls.length > 0 && (
        <ul class="dice row" aria-label="Dice">
          {rolls.slice(0, MOST_DICE).map(({ face, sides, purpose }, place) => (
            <li key={place} class="die" title={`A d${sides} for ${purpose}`}>
              {face}
            </li>
          ))}
          {rolls.length > MOST_DICE && <li class="muted small">and {rolls.length - MOST_DICE} more</li>}
        </ul>
      )}
      {lines.map((line, place) => (
        <p key={place}>{line}</p>
      ))}
    </>
  );
}
