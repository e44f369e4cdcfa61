// Running commands. A command's reply has the thing's new view, which is kept here so that no screen fetches it again.
import type { common } from "/client/starkeeper.js";
import type { Answers } from "../../kit/answers.ts";
import type { Desk, Ran } from "./desk.ts";

interface LastRun {
  recordId: string;
  /** The view in the reply, with the desk's `version` when it arrived. It is `undefined` if the command failed. */
  result: Promise<{ view: common.View | undefined; version: unknown } | undefined>;
}

const lastRuns = new WeakMap<Desk, LastRun>();

export function runCommand(
  desk: Desk,
  view: common.View,
  command: common.Command,
  answers: Partial<Answers>,
  requestId: string,
): Promise<Ran> {
  const running = desk.run(view, command, answers, requestId);
  const result = running.then(
    (ran) => ({ view: ran.view, version: desk.version.peek() }),
    () => undefined,
  );
  lastRuns.set(desk, { recordId: view.recordId, result });
  return running;
}

/**
 * Return a thing's whole view. A command's event may arrive before its reply, so this first waits for any reply that is
 * due.
 */
export async function currentView(desk: Desk, id: string, focus?: string, signal?: AbortSignal): Promise<common.View> {
  const last = lastRuns.get(desk);
  const ran = last?.recordId === id ? await last.result : undefined;
  const hasThatFocus = !focus || focus === ran?.view?.scene?.focus;
  if (ran?.view && hasThatFocus && desk.isCurrent(ran.view, ran.version)) return ran.view;
  return desk.view(id, focus, signal);
}
