import { effect } from "@preact/signals";
import type { common } from "/client/starkeeper.js";
import { audiencesFor } from "../../kit/audiences.ts";
import type { Option } from "../../kit/choices.tsx";
import type { Run, Runner } from "../../kit/commands.tsx";
import { type Loading, useLoad } from "../../kit/load.tsx";
import { showOutcome } from "../../kit/notify.ts";
import { go } from "../address.ts";
import type { Desk } from "./desk.ts";
import { currentView, runCommand } from "./running.ts";
import { TableDesk } from "./table-desk.ts";

/** A thing's whole view, kept current. */
export function useView(desk: Desk, id: string, focus?: string): Loading<common.View> {
  return useLoad((signal) => currentView(desk, id, focus, signal), [desk, id, focus, desk.version.value]);
}

/** Return a function that runs a view's commands, and shows each result in a notice. */
export function runnerFor(desk: Desk, view: common.View): Run {
  return async (command, answers, requestId) => {
    const ran = await runCommand(desk, view, command, answers, requestId);
    showOutcome(ran);
    if (ran.made.length) goToNewScene(desk, ran.made);
  };
}

/** Return those to whom a roll can be shown, if it is made at a table. */
export function audiencesAt(desk: Desk): Option<common.Visibility>[] | undefined {
  if (!(desk instanceof TableDesk)) return undefined;
  return audiencesFor(desk.isGamekeeper);
}

/** Return the props that `Commands` needs to run a sheet's commands. */
export function sheetRunner(desk: Desk, view: common.View): Runner {
  return {
    run: runnerFor(desk, view),
    // Players never see a hidden sheet's rolls, so there is no audience to choose.
    audiences:
      desk.isGamekeeper && view.piece?.hidden && !view.piece.controllers.length ? undefined : audiencesAt(desk),
    draft: ({ id }, { targets, inputs }, signal) =>
      desk.draft(view, { commandId: id, target: targets[0] ?? "", inputs }, signal),
  };
}

/** Go to the scene among some new things, if there is one. A table's views may come a moment after its reply. */
export function goToNewScene(desk: Desk, ids: string[]): void {
  const stop = effect(() => {
    const scene = ids.find((id) => desk.views.value.get(id)?.scene);
    if (scene) go(desk.to("scenes", scene));
  });
  addEventListener("hashchange", stop, { once: true });
}
