// Planning the jumps to a place, for any ship or none.
import { useState } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { Stepper, Toggles } from "../../../kit/fields.tsx";
import { useLoad, Waiting } from "../../../kit/load.tsx";
import { Problem } from "../../../kit/problems.tsx";
import { counted } from "../../../kit/words.ts";
import { type Cell, cellInCall, cellWords } from "../chart.ts";
import { positionOf } from "../grid.ts";
import { type MapProps, useCourse, useTaps } from "../stage.ts";
import { Jumps } from "./jumps.tsx";
import { SidePanel } from "./side-panel.tsx";

const USUAL_JUMP = 2;
const HABITS = {
  avoidHazards: "Go round hazards",
  needsFuel: "Stop only where there is fuel",
  fuelExtractor: "Can gather fuel at a gas giant",
  deepSpace: "May stop in empty space",
};
type Habit = keyof typeof HABITS;

export function RoutePlanner(props: MapProps & { cell: Cell; back: string }) {
  const { map, chart, ships, cell, back, asPlayers } = props;
  const ship = ships.find(({ position }) => position && positionOf(position) !== cell.position);
  const [tapped, setTapped] = useState<string>();
  const [chosenJump, setJump] = useState<number>();
  const [habits, setHabits] = useState<Partial<Record<Habit, boolean>>>({});
  const origin = chart.cells.get(tapped ?? positionOf(ship?.position ?? {}));
  const jump = chosenJump ?? ((ship ?? ships[0])?.jump || USUAL_JUMP);
  useTaps(props, ({ position }) => setTapped(position));

  const plan = async (signal: AbortSignal) => {
    if (!origin) return undefined;
    const ends = { origin: cellInCall(origin), destination: cellInCall(cell) };
    const edition = asPlayers ? "CHART_EDITION_PLAYER" : undefined;
    const request = { ...map.inCall, ...ends, ...habits, jump, edition } as const;
    return (await map.desk.call("onedice/routes:plan", request, signal)).reply;
  };
  const planned = useLoad(plan, [origin, cell, jump, habits], 150);
  const route = planned.error ? undefined : planned.value;
  useCourse(props, route?.stops.map(({ position }) => position) ?? []);

  const about = origin ? `From ${cellWords(origin)}. Tap another start.` : undefined;
  return (
    <SidePanel title={`Route to ${cellWords(cell)}`} about={about} closeTo={back}>
      <div class="stack" role="status" aria-busy={!planned.isCurrent}>
        {!origin && <p>Tap the place to start from, or search for it.</p>}
        {route ? <Plan route={route} /> : origin && !planned.error && <Waiting />}
      </div>
      <Problem error={planned.error} />
      <Stepper
        label="Jump rating"
        help="The most cells in one jump."
        min={1}
        max={100}
        value={jump}
        onChange={setJump}
      />
      <Toggles labels={HABITS} values={habits} onChange={setHabits} />
    </SidePanel>
  );
}

function Plan({ route: { success, jumps, distance, jumpNeeded, stops } }: { route: onedice.PlanRouteResponse }) {
  if (!success) {
    const advice = jumpNeeded ? `It needs a jump rating of ${jumpNeeded}.` : "No jump rating would be enough.";
    return <p class="problem">There is no route. {advice}</p>;
  }
  const list = stops.slice(1).map(({ name, position, path, fuel, hazards }) => ({
    to: name || `Cell ${position}`,
    cells: path.length,
    fuel: fuel ? "has fuel" : "no fuel",
    hazards,
  }));
  return (
    <>
      <h3>
        {counted(jumps, "jump")}, over {counted(distance, "cell")}
      </h3>
      <Jumps jumps={list} />
    </>
  );
}
