import { useMemo, useState } from "preact/hooks";
import type { common, Starkeeper } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Panel } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { Problem } from "../../kit/problems.tsx";
import { namesById } from "../club/members.ts";
import { EVENTS } from "../desk/routes.ts";
import type { TableDesk } from "../desk/table-desk.ts";
import { type Happening, PAGE, Story, UndoLast } from "./story.tsx";

const AUDIENCES: Partial<Record<common.Visibility, string>> = {
  VISIBILITY_GAMEKEEPER: "Secret",
  VISIBILITY_BLIND: "Secret from the roller too",
  VISIBILITY_SELF: "Only you see this",
};

/** Return the events after `start`, newest first. Only those that are not yet `held` are fetched. */
async function eventsAfter(client: Starkeeper, start: number, held: Map<number, common.Event>, signal: AbortSignal) {
  for (let after = start; ; ) {
    while (held.has(after + 1)) after++;
    const page = await client.get(EVENTS, { after, pageSize: PAGE, brief: true }, { signal });
    for (const event of page.events) held.set(event.number, event);
    if (after + page.events.length < page.lastEvent) continue;
    return { events: [...held.values()].sort((one, other) => other.number - one.number), undoable: page.undoableEvent };
  }
}

export function TableStory({ desk }: { desk: TableDesk }) {
  const recent = desk.recent.value;
  const latest = desk.latestEvent;
  const [earliest, setEarliest] = useState(Math.max(0, latest - PAGE));
  // An undo, a new role and a restored server can each change what earlier events say.
  const lastUndo = recent.findLast(({ kind }) => kind === "EVENT_KIND_UNDO");
  const held = useMemo(() => new Map(), [lastUndo, desk.member.value.role, desk.isConnected.value]);
  const start = Math.min(earliest, latest);
  const loading = useLoad((signal) => eventsAfter(desk.client, start, held, signal), [start, latest, held]);
  const names = namesById(desk.members.value);
  const summaryOf = async (event: number) =>
    (await desk.client.get(EVENTS, { after: event - 1, pageSize: 1, brief: true })).events[0]?.summary ?? "";
  return (
    <Panel title="What has happened">
      <Loaded from={loading}>
        {({ events, undoable }) => (
          <>
            {desk.mayAct && undoable !== undefined && (
              <div>
                <UndoLast what={() => summaryOf(undoable)} run={() => desk.undoEvent(undoable)} />
              </div>
            )}
            <Story
              happenings={events.filter(isWorthALine).map((event) => happeningOf(event, names, desk.isGamekeeper))}
            />
            <Problem error={loading.error} />
            {start > 0 && <Button onPress={() => setEarliest(Math.max(0, start - PAGE))}>Show earlier</Button>}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

/** A withheld event gets no line, because one would tell players that something hidden is there. */
function isWorthALine(event: common.Event): boolean {
  return !event.withheld;
}

function happeningOf(event: common.Event, names: Map<string, string>, isGamekeeper: boolean): Happening {
  const { number: key, time, trace, kind } = event;
  const isPlay = kind === "EVENT_KIND_PLAY" || kind === "EVENT_KIND_ATTEMPT";
  const tags = [
    isPlay ? (names.get(event.memberId) ?? event.memberName) : "",
    AUDIENCES[event.visibility] ?? "",
    trace?.rolls.some(({ physical }) => physical) ? "Real dice" : "",
  ];
  // Only a Gamekeeper can read an undone event. For the others, its summary already says that it was taken back.
  if (event.undone && !isGamekeeper) return { key, time, summary: event.summary, trace, isAside: true };
  return {
    key,
    time,
    summary: event.summary,
    trace,
    isUndone: event.undone,
    isAside: !isPlay,
    tags: tags.filter(Boolean),
  };
}
