import { useState } from "preact/hooks";
import { Button } from "../../kit/button.tsx";
import { confirm } from "../../kit/dialog.tsx";
import { Tag } from "../../kit/layout.tsx";
import { notify, type Outcome } from "../../kit/notify.ts";
import { Result } from "../../kit/result.tsx";
import { clockOf, dayOf } from "../../kit/words.ts";

export const PAGE = 25;

/** One thing that happened, at a table or in a game. */
export interface Happening {
  key: string | number;
  time: string | number;
  summary: string;
  trace?: Outcome["trace"];
  isUndone?: boolean | undefined;
  /** True for something that is not play, such as someone joining. */
  isAside?: boolean;
  /** Tags such as who did it, or `Secret`. */
  tags?: string[];
}

/** Lists what has happened, day by day. `happenings` must be newest first. */
export function Story({ happenings }: { happenings: Happening[] }) {
  if (!happenings.length) return <p class="muted">Nothing has happened yet. Roll some dice, or roll from a sheet.</p>;
  const days = Map.groupBy(happenings, ({ time }) => dayOf(time));
  return (
    <>
      {[...days].map(([day, ofTheDay]) => (
        <div key={day} class="field">
          <h3 class="caption">{day}</h3>
          <ol class="story">
            {ofTheDay.map((happening) => (
              <Line key={happening.key} happening={happening} />
            ))}
          </ol>
        </div>
      ))}
    </>
  );
}

function Line({ happening: { time, summary, trace, isUndone, isAside, tags = [] } }: { happening: Happening }) {
  const [isOpen, setOpen] = useState(false);
  const usualLook = isAside ? "muted" : undefined;
  const hasDice = Boolean(trace?.rolls?.length);
  const saysMore = Boolean(trace?.lines?.length) && trace?.lines?.join(" ") !== summary;
  return (
    <li>
      <time>{clockOf(time)}</time>
      <div>
        <p class={isUndone ? "undone" : usualLook}>{summary}</p>
        <div class="tags row">
          {tags.map((tag) => (
            <Tag key={tag}>{tag}</Tag>
          ))}
          {isUndone && <Tag tone="alert">Undone</Tag>}
        </div>
        {trace && (hasDice || saysMore) && (
          <details onToggle={(event) => setOpen(event.currentTarget.open)}>
            <summary>{hasDice ? "Dice and arithmetic" : "In full"}</summary>
            <div class="stack">{isOpen && <Result trace={trace} />}</div>
          </details>
        )}
      </div>
    </li>
  );
}

/**
 * The Undo button. `what` returns the change's summary, and is called only on a press, since the change may be pages
 * back.
 */
export function UndoLast({ what, run }: { what(): Promise<string>; run(): Promise<unknown> }) {
  const undo = async () => {
    const consequence = `“${await what()}” Whatever that changed goes back to how it was. Dice stay rolled.`;
    if (!(await confirm("Take this back?", consequence, "Take it back"))) return;
    await run();
    notify("Taken back.");
  };
  return <Button onPress={undo}>Undo the last change</Button>;
}
