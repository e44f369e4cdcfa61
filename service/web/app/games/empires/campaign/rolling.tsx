// The referee's rolls. At a table they are secret, unless the referee says otherwise.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../../../kit/dialog.tsx";
import { Toggle } from "../../../../kit/fields.tsx";
import type { Loading } from "../../../../kit/load.tsx";
import { type Outcome, showOutcome } from "../../../../kit/notify.ts";
import { Problem } from "../../../../kit/problems.tsx";
import { Result } from "../../../../kit/result.tsx";
import type { Desk, Played, Request, Route } from "../../../desk/desk.ts";
import { TableDesk } from "../../../desk/table-desk.ts";

/** Return a function that makes a roll, and a "Tell the players" tick box. The caller must draw `telling`. */
export function useRoll(desk: Desk) {
  const [isTold, setTold] = useState(false);
  const isAtTable = desk instanceof TableDesk;
  const roll = <R extends Route>(route: R, request: Request<R>, signal?: AbortSignal): Promise<Played<R>> => {
    const dice = desk.diceFor();
    const table = isAtTable ? { visibility: isTold ? "VISIBILITY_PUBLIC" : "VISIBILITY_GAMEKEEPER" } : undefined;
    return desk.call(route, { ...request, dice, table }, signal);
  };
  return { roll, telling: isAtTable && <Toggle label="Tell the players" value={isTold} onChange={setTold} /> };
}

interface RollFormProps<R extends Route> {
  desk: Desk;
  title: string;
  route: R;
  /** Absent until the form is filled in. */
  request: Request<R> | undefined;
  onClose(): void;
  children: ComponentChildren;
}

export function RollForm<R extends Route>({ desk, title, route, request, onClose, children }: RollFormProps<R>) {
  const { roll, telling } = useRoll(desk);
  const submit = async (signal: AbortSignal) => request && showOutcome(await roll(route, request, signal));
  return (
    <Dialog title={title} verb="Roll" isIncomplete={!request} onSubmit={submit} onClose={onClose}>
      {children}
      {telling}
    </Dialog>
  );
}

/** Shows the result of a calculation, which updates as its form changes. */
export function Answer({ from }: { from: Loading<Outcome | undefined> }) {
  const trace = from.error ? undefined : from.value?.trace;
  return (
    <div class="stack" aria-live="polite">
      <Problem error={from.error} />
      {trace && <Result trace={trace} />}
    </div>
  );
}
