import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { type Loading, useLoad } from "../../kit/load.tsx";
import { Problem } from "../../kit/problems.tsx";
import type { Desk } from "../desk/desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { versionOfRequest } from "./cast.ts";
import { ForecastChart } from "./forecast-chart.tsx";
import type { SceneKind } from "./kinds.ts";

const PAUSE = 400;

export type Forecasting = Loading<common.Forecast | null>;

/**
 * Keep a forecast up to date. Its work is cancelled when the request changes or the user leaves. Without a request, its
 * value is null.
 */
export function useForecast(desk: Desk, scene: SceneKind, request: object | undefined): Forecasting {
  // With a seed, one set-up always gets one answer. A table lets nobody choose a seed.
  const dice = desk instanceof TableDesk ? {} : { dice: { seed: "forecast" } };
  const load = async (signal: AbortSignal) => {
    if (!request || !scene.forecast) return null;
    return (await desk.call(scene.forecast, { ...request, ...dice }, signal)).reply as common.Forecast;
  };
  return useLoad(load, [desk, versionOfRequest(desk, scene.kind, request)], PAUSE);
}

/** A forecast, dimmed while a newer one is on its way. `sides` gives the order of the sides. */
export function Forecasted({ from, sides }: { from: Forecasting; sides: string[] }) {
  if (from.error && from.isCurrent) {
    return (
      <div class="stack">
        <Problem error={from.error} />
        <div>
          <Button onPress={from.retry}>Try again</Button>
        </div>
      </div>
    );
  }
  return (
    <div class="forecasted" aria-busy={!from.isCurrent}>
      {from.value ? <ForecastChart forecast={from.value} sides={sides} /> : <p class="loading">Playing it out…</p>}
    </div>
  );
}
