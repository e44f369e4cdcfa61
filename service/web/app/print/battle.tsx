// A battle's report, which is made from the log, or a picture of the battle as it stands.
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Toggle } from "../../kit/fields.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { type Desk, ref } from "../desk/desk.ts";
import { idIn } from "../desk/references.ts";
import { EVENTS } from "../desk/routes.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { type Job, job } from "./job.ts";
import type { Edition } from "./press.tsx";
import { Press, useEdition } from "./press.tsx";

const EVENTS_AT_A_TIME = 100;

interface BattleProps {
  desk: Desk;
  view: common.View;
}

/** The events numbered from `after + 1` to `last`. */
interface Span {
  after: number;
  last: number;
}

async function eventsIn({ client }: TableDesk, { after, last }: Span, brief: boolean, signal: AbortSignal) {
  const events: common.Event[] = [];
  while (after + events.length < last) {
    const start = after + events.length;
    const page = await client.get(EVENTS, { after: start, pageSize: last - start, brief }, { signal });
    // The log is shorter than it was if the server has been restored from a backup.
    if (!page.events.length) break;
    events.push(...page.events);
  }
  return events;
}

/** Return the whole events that changed one record. The rest are read only in brief, since one may hold a whole map. */
async function eventsAbout(desk: TableDesk, id: string, within: Span, signal: AbortSignal) {
  const spans: Span[] = [];
  for (const { number, changes, abridged } of await eventsIn(desk, within, true, signal)) {
    if (!abridged && !changes.some(({ record }) => record?.id === id)) continue;
    const latest = spans.at(-1);
    if (latest?.last === number - 1) latest.last = number;
    else spans.push({ after: number - 1, last: number });
  }
  const events = await Promise.all(spans.map((span) => eventsIn(desk, span, false, signal)));
  const whole = (event: common.Event) =>
    event.abridged ? desk.client.get(`${EVENTS}/{event}`, { event: event.number }, { signal }) : event;
  return Promise.all(events.flat().map(whole));
}

/** Read the log back to a battle's start. Return what happened in it and has not been undone. */
async function storyOf(desk: Desk, id: string, signal: AbortSignal): Promise<unknown[][]> {
  if (!(desk instanceof TableDesk)) return [];
  const { table } = await desk.client.get("tables/{tableId}", {}, { signal });
  const found: common.Event[] = [];
  for (let last = table.lastEvent; last > 0 && !found[0]?.method.endsWith("/StartBattle"); last -= EVENTS_AT_A_TIME) {
    const events = await eventsAbout(desk, id, { after: Math.max(0, last - EVENTS_AT_A_TIME), last }, signal);
    found.unshift(...events.filter(({ result }) => idIn(result?.battle) === id));
  }
  return found.filter(({ undone }) => !undone).map(({ result }) => (result?.events ?? []) as unknown[]);
}

export function BattlePrint(props: BattleProps) {
  return props.view.kind === "spacerock.Battle" ? <Battlespace {...props} /> : <Report {...props} />;
}

const battleEdition = ({ hasSecrets }: Edition) => (hasSecrets ? "EDITION_GAMEKEEPER" : "EDITION_PLAYER");

function Battlespace({ desk, view }: BattleProps) {
  const edition = useEdition(desk);
  const picture = job("spacerock/battles:render", {
    battle: ref(view.recordId),
    format: "PICTURE_FORMAT_PDF",
    edition: battleEdition(edition),
  });
  return <Press desk={desk} edition={edition} job={picture} />;
}

function Report({ desk, view: { kind, recordId } }: BattleProps) {
  const edition = useEdition(desk);
  const [brief, setBrief] = useState(false);
  const isEmpires = kind === "empires.Battle";
  const loading = useLoad((signal) => storyOf(desk, recordId, signal), [recordId, desk.version.value]);
  const reportOf = (story: unknown[][]): Job => {
    const replies = [
      ...story.slice(0, -1).map((events) => ({ events })),
      { events: story.at(-1), battle: ref(recordId) },
    ];
    const request = { replies, edition: battleEdition(edition) };
    if (isEmpires) return { route: "empires/battleReports:print", request: { ...request, brief } };
    return { route: "onedice/battleReports:print", request };
  };
  let fields = isEmpires && <Toggle label="Leave out the rolls to hit" value={brief} onChange={setBrief} />;
  if (!(desk instanceof TableDesk)) {
    fields = (
      <p class="muted">
        This shows how each ship has fared, foes included. Only a table keeps the story of each round.
      </p>
    );
  }
  return (
    <Loaded from={loading}>
      {(story) => (
        <Press desk={desk} edition={edition} job={reportOf(story)}>
          {fields}
        </Press>
      )}
    </Loaded>
  );
}
