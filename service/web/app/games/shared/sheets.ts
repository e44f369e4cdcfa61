// Finding and reading the sheets at a desk.
import type { common } from "/client/starkeeper.js";
import { useLoad } from "../../../kit/load.tsx";
import type { Desk, Kind } from "../../desk/desk.ts";

/** Return the brief views of one kind, without any that await approval or have been set aside. */
export function inPlay(desk: Desk, kind: Kind): common.View[] {
  return desk.all(kind).filter(({ pending, setAside }) => !pending && !setAside);
}

function partyOf(desk: Desk, kind: Kind): common.View[] {
  return inPlay(desk, kind).filter(({ piece }) => piece?.party);
}

/** Return the party without its dead, who cannot be rested, treated or paid. */
export function livingPartyOf(desk: Desk, kind: Kind): common.View[] {
  return partyOf(desk, kind).filter(({ piece }) => !piece?.conditions.some(({ key }) => key === "dead"));
}

/** Return the party without anyone who is hidden from players. OneDice's campaign clock leaves them out too. */
export function shownPartyOf(desk: Desk, kind: Kind): common.View[] {
  return partyOf(desk, kind).filter(({ piece }) => !piece?.hidden);
}

/** Load one stored sheet, and keep it current. */
export function useSheet<K extends Kind>(desk: Desk, kind: K, id: string) {
  return useLoad((signal) => desk.read(kind, id, signal), [id, desk.version.value]);
}

/** Load the sheets of the living party, and keep them current. */
export function usePartySheets<K extends Kind>(desk: Desk, kind: K) {
  const party = livingPartyOf(desk, kind);
  const load = (signal: AbortSignal) =>
    Promise.all(party.map(async (view) => ({ view, sheet: await desk.read(kind, view.recordId, signal) })));
  return useLoad(load, [desk, desk.version.value, party.map(({ recordId }) => recordId).join()]);
}

/** Return a sheet's commands that have these ids, in that order and without their group headings. */
export function commandsOf(view: common.View | null | undefined, ...ids: string[]): common.Command[] {
  const commands = view?.piece?.commands ?? [];
  return ids.flatMap((id) => commands.filter((one) => one.id === id)).map((command) => ({ ...command, group: "" }));
}
