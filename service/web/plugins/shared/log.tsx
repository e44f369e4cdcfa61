import { ScrollText } from "lucide";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Empty, Tag } from "../../kit/layout.tsx";
import { Result } from "../../kit/result.tsx";
import { clockOf } from "../../kit/words.ts";
import type { Connection } from "./connection.ts";
import { changesThings, type Feed } from "./feed.ts";

/** Return the events that this user may read and that have a summary, oldest first. */
export function toldEvents(feed: Feed): common.Event[] {
  return feed.events.value.filter(({ summary, withheld }) => summary && !withheld);
}

export function isAbout({ changes, brief }: common.Event, id: string): boolean {
  return changes.some(({ record }) => record?.id === id) || !!brief?.changes.some(({ recordId }) => recordId === id);
}

/** The table's latest events, the newest first. */
export function Log({ connection }: { connection: Connection }) {
  const events = toldEvents(connection).reverse();
  if (!events.length) return <Empty icon={ScrollText} title="Nothing yet" advice="Every roll will be listed here." />;
  return (
    <div class="log" role="log" aria-label="Log">
      {events.map((event) => (
        <Entry key={event.number} connection={connection} event={event} />
      ))}
    </div>
  );
}

export function Entry({ connection, event }: { connection: Connection; event: common.Event }) {
  const { number, memberName, time, summary, trace, undone } = event;
  const stands = (one: common.Event) => changesThings(one) && !one.undone && one.undoes === undefined;
  const mayUndo = connection.isGamekeeper && connection.events.value.findLast(stands) === event;
  const undo = () => connection.client.call("tables/{tableId}/events:undo", { event: number });
  return (
    <article class="entry" data-undone={undone}>
      <div class="row help">
        {[memberName, clockOf(time)].filter(Boolean).join(" · ")}
        {trace?.private && <Tag>Secret</Tag>}
        {undone && <Tag>Taken back</Tag>}
        {mayUndo && (
          <Button look="quiet" onPress={undo}>
            Undo
          </Button>
        )}
      </div>
      <p>{summary}</p>
      {trace && trace.lines.length > 0 && (
        <details>
          <summary>Every step</summary>
          <div class="field">
            <Result trace={trace} />
          </div>
        </details>
      )}
    </article>
  );
}
