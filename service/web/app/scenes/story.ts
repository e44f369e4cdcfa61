// What has happened in one scene, from the table's log or the game's.
import type { common } from "/client/starkeeper.js";
import { useLoad } from "../../kit/load.tsx";
import type { Outcome } from "../../kit/notify.ts";
import type { Desk } from "../desk/desk.ts";
import { GameDesk } from "../desk/game-desk.ts";
import { EVENTS } from "../desk/routes.ts";
import { TableDesk } from "../desk/table-desk.ts";

const LOOK_BACK = 25;

export interface Beat {
  key: string | number;
  summary: string;
  trace?: Outcome["trace"];
  /** Takes it back, if this viewer may and nothing has happened since. */
  undo?: (() => Promise<unknown>) | undefined;
}

/** Return a scene's beats, oldest first. Those that were undone are left out. */
export function useStory(desk: Desk, id: string): Beat[] {
  const table = desk instanceof TableDesk ? desk : undefined;
  const earlier = useLoad(async (signal) => table && latestEvents(table, signal), [table?.isConnected.value]);
  if (desk instanceof GameDesk) return gameBeats(desk, id);
  if (!table) return [];
  const beats = beatsIn([...(earlier.value ?? []), ...table.recent.value], id);
  const last = beats.at(-1);
  if (last && table.mayManage) {
    last.undo = () => table.undoEvent(Number(last.key));
  }
  return beats;
}

export async function latestEvents(desk: TableDesk, signal: AbortSignal, asSpectator = false): Promise<common.Event[]> {
  const request = { after: Math.max(0, desk.latestEvent - LOOK_BACK), brief: true, asSpectator };
  return (await desk.client.get(EVENTS, request, { signal })).events;
}

/** Return the beats of one scene among some events, which may hold duplicates. */
export function beatsIn(events: readonly common.Event[], id: string): Beat[] {
  const undone = new Set(events.map(({ undoes }) => undoes));
  const isAbout = ({ changes, brief }: common.Event) =>
    changes.some(({ record }) => record?.id === id) || brief?.changes.some(({ recordId }) => recordId === id);
  const isTold = (event: common.Event) =>
    event.summary && !event.withheld && !event.undone && event.undoes === undefined && !undone.has(event.number);
  return [...new Map(events.map((event) => [event.number, event])).values()]
    .filter((event) => isAbout(event) && isTold(event))
    .sort((one, other) => one.number - other.number)
    .map(({ number, summary, trace }) => ({ key: number, summary, trace }));
}

function gameBeats(desk: GameDesk, id: string): Beat[] {
  const { log, undos } = desk.saved.value;
  return log
    .filter(({ changed, isUndone }) => changed?.includes(id) && !isUndone)
    .map(({ step, summary, trace }) => {
      const undo = step === undos.at(-1)?.step ? desk.lastUndo?.run : undefined;
      return { key: step, summary, trace, undo };
    });
}
