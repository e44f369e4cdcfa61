// Rolling without a sheet: at a table, in a browser's game, or outside both.
import type { common } from "/client/starkeeper.js";
import type { Option } from "../../kit/choices.tsx";
import { type Outcome, showOutcome } from "../../kit/notify.ts";
import { api } from "../api.ts";
import { type Desk, type Reply, type Request, type Route, send } from "../desk/desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { audiencesAt } from "../desk/viewing.ts";
import { rollsRealDice } from "../real-dice.tsx";
import { remembered } from "../remembered.ts";

/**
 * The audience that was last chosen at each seat. It is remembered, so that leaving the screen never makes a secret
 * roll public.
 */
const chosenAudiences = remembered<Record<string, common.Visibility>>("audiences", {});

export interface Roller {
  desk: Desk | undefined;
  /** At a table, the choices of who sees a roll. */
  audiences: Option<common.Visibility>[] | undefined;
  audience: common.Visibility | undefined;
  setAudience(audience: common.Visibility): void;
  /** Make a call that is not saved or logged, to get its odds. */
  tryOut<R extends Route>(route: R, request: Request<R>, signal: AbortSignal): Promise<Reply<R>>;
  /** Roll, and show the result in a notice. */
  roll<R extends Route>(route: R, request: Request<R>): Promise<void>;
}

export function useRoller(desk: Desk | undefined): Roller {
  const seat = desk?.to("log") ?? "";
  const audiences = desk && audiencesAt(desk);
  const audience = audiences?.find(({ value }) => value === chosenAudiences.value[seat])?.value;
  const play = async (route: Route, request: object): Promise<Outcome> => {
    if (!desk)
      return (await send(api, route, { ...request, dice: rollsRealDice.value ? {} : undefined }, {})) as Outcome;
    const table = desk instanceof TableDesk ? { id: desk.table.value.id, visibility: audience } : undefined;
    return desk.call(route, { ...request, dice: desk.diceFor(audience), table } as Request<Route>);
  };
  return {
    desk,
    audiences,
    audience,
    setAudience: (chosen) => chosenAudiences.update((before) => ({ ...before, [seat]: chosen })),
    tryOut: (route, request, signal) => desk?.tryOut(route, request, signal) ?? send(api, route, request, { signal }),
    roll: async (route, request) => showOutcome(await play(route, request)),
  };
}
