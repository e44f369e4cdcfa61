import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { useLoad } from "../../kit/load.tsx";
import type { Desk } from "../desk/desk.ts";
import { forgetViews, sceneView } from "./fetching.ts";
import { awaitsUser } from "./turns.ts";

/** What the viewer can do in a scene, for one piece or as its Gamekeeper. */
export interface Offers {
  /** Absent until it has first been fetched. */
  view: common.View | undefined;
  /** The piece in focus, with its facts. */
  piece: common.Piece | undefined;
  own: common.Command[];
  gamekeepers: common.Command[];
  isAwaited: boolean;
  /** True while the offers are older than the user's own last command, or are for another piece. */
  isStale: boolean;
  error: unknown;
  /** Call this after each command, even a failed one. Give the number of its event, if a table logged one. */
  refresh(event: number | undefined): void;
}

/**
 * Keep commands in the order in which they were first seen. A view lists the best first, but buttons that moved from
 * turn to turn would be pressed by mistake.
 */
function inSteadyOrder(commands: common.Command[], firstSeen: Map<string, number>): common.Command[] {
  // An id can mean something else in another group, as holding a course differs from holding fire.
  const keyOf = ({ group, id }: common.Command) => `${group}/${id}`;
  for (const key of commands.map(keyOf)) if (!firstSeen.has(key)) firstSeen.set(key, firstSeen.size);
  // Commands that ask for confirmation, such as a surrender, go to the end of their group.
  const rank = (one: common.Command) => (firstSeen.get(keyOf(one)) ?? 0) + (one.confirm ? firstSeen.size : 0);
  const groups = [...new Set(commands.map(({ group }) => group))];
  return commands.toSorted(
    (one, other) => groups.indexOf(one.group) - groups.indexOf(other.group) || rank(one) - rank(other),
  );
}

export function useOffers(desk: Desk, id: string, focus: string | undefined): Offers {
  const [{ runs, event }, setLastRun] = useState({ runs: 0, event: 0 });
  const [firstSeen] = useState(() => new Map<string, number>());
  const load = async () => {
    const turn = await sceneView(desk, id, "", event);
    // Someone who is not awaited is shown their own piece, which may have something to do out of turn.
    const own = desk.views
      .peek()
      .get(id)
      ?.scene?.pieces.find((piece) => desk.controls(piece, id));
    const wanted = focus ?? (turn.scene?.focus || (desk.runs(id) ? "" : own?.id));
    const view = wanted && wanted !== turn.scene?.focus ? await sceneView(desk, id, wanted, event) : turn;
    return { view, isAwaited: awaitsUser(desk, turn), runs, focus };
  };
  const { value, error } = useLoad(load, [id, focus, runs, desk.version.value]);
  const commands = inSteadyOrder(value?.view.scene?.commands ?? [], firstSeen);
  return {
    view: value?.view,
    piece: value?.view.scene?.pieces[0],
    own: commands.filter(({ actor }) => actor),
    gamekeepers: commands.filter(({ actor }) => !actor),
    isAwaited: value?.isAwaited ?? false,
    isStale: !error && (value?.runs !== runs || value.focus !== focus),
    error,
    refresh(logged) {
      if (!logged) forgetViews(desk);
      setLastRun((before) => ({ runs: before.runs + 1, event: logged ?? 0 }));
    },
  };
}
