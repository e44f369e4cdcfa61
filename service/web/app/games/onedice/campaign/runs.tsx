// Ways for the ship to earn: the best buyers for goods, and jobs carrying freight or passengers.
import type { ComponentChildren } from "preact";
import { newRequestId, type onedice } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { Panel, Tag } from "../../../../kit/layout.tsx";
import { counted } from "../../../../kit/words.ts";
import { runnerFor } from "../../../desk/viewing.ts";
import { commandsOf } from "../../shared/sheets.ts";
import { Buttons } from "./buttons.tsx";
import { type AtMarket, dealing, type WithDeals } from "./deal.tsx";
import { useFlights } from "./flights.tsx";
import { useShip } from "./reading.ts";
import { Sum, signed } from "./sums.tsx";

const FIRST_RUNS = 4;

function distance(to: onedice.MarketNeighbour | undefined): string {
  return `${counted(to?.jumps ?? 0, "jump")}${to?.noFuel ? ", no fuel there" : ""}`;
}

const titleOf = ({ sale, to }: onedice.MarketRun) => `${sale?.goods?.name} to ${to?.system?.name}`;

export function Runs({ desk, ship, market, onDeal }: WithDeals) {
  const flights = useFlights(desk, ship);
  const aboard = market.runs.filter((run) => run.aboard);
  const ashore = market.runs.filter((run) => !run.aboard && run.units > 0 && run.profit > 0);
  const isAllAtALoss = aboard.length > 0 && aboard.every((run) => run.profit < 0);
  const buy = (run: onedice.MarketRun) => {
    const price = market.sells.find(({ goods }) => goods?.name === run.sale?.goods?.name);
    const offer = dealing(ship, "buy-cargo", price);
    return (
      offer && (
        <Button label={`Buy for the run: ${titleOf(run)}`} onPress={() => onDeal({ ...offer, units: run.units })}>
          Buy
        </Button>
      )
    );
  };
  const noBuyer = market.id ? "No known world within reach would buy it." : "Put the ship on a map to compare buyers.";
  return (
    <>
      {market.hold.length > 0 && (
        <Panel title="Where to sell next">
          {isAllAtALoss && <p class="muted">No known world within reach pays what it cost.</p>}
          <RunList runs={aboard} button={(run) => flights.button(run.to?.system, `Fly ${titleOf(run)}`)} />
          {!aboard.length && <p class="muted">{noBuyer}</p>}
        </Panel>
      )}
      {ashore.length > 0 && (
        <Panel title="Best runs from here">
          <RunList runs={ashore} button={buy} />
        </Panel>
      )}
      {flights.form}
    </>
  );
}

function RunList({ runs, button }: { runs: onedice.MarketRun[]; button(run: onedice.MarketRun): ComponentChildren }) {
  const list = (some: onedice.MarketRun[]) => (
    <ul class="lines">
      {some.map((run) => (
        <li key={`${run.sale?.goods?.grade}/${titleOf(run)}/${run.to?.system?.id}`}>
          <div>
            <strong>{titleOf(run)}</strong> {run.sale?.banned && <Tag tone="alert">Black market</Tag>}
            <p class="help">
              {distance(run.to)}; {signed(run.unitProfit)} each on {counted(run.units, "unit")}
            </p>
          </div>
          <Sum of={run.profit} />
          {button(run)}
        </li>
      ))}
    </ul>
  );
  return (
    <>
      {list(runs.slice(0, FIRST_RUNS))}
      {runs.length > FIRST_RUNS && (
        <details>
          <summary>{counted(runs.length - FIRST_RUNS, "other run")}</summary>
          {list(runs.slice(FIRST_RUNS))}
        </details>
      )}
    </>
  );
}

export function Jobs({ desk, ship, market }: AtMarket) {
  const flights = useFlights(desk, ship);
  const [take] = commandsOf(ship, "take-job");
  const { cargo = [], passengers = [], visit } = useShip(desk, ship);
  const known = (visit?.neighbours ?? []).map(({ system }) => system);
  const destinationOf = (job: onedice.ShipJob | undefined) => known.find(({ id }) => id === job?.destinationId);
  const taken = [
    ...cargo.map(({ job, name, units = 0 }) => ({ job, name, load: counted(units, "unit"), count: units })),
    ...passengers.map(({ job, name, count = 0 }) => ({ job, name, load: counted(count, "passenger"), count })),
  ].filter(({ job }) => job);
  return (
    <Panel title="Freight and passengers">
      <ul class="lines">
        {taken.map(({ job, name, load, count }) => (
          <li key={`taken/${job?.id}`}>
            <div>
              <strong>
                {name} to {job?.destination}
              </strong>{" "}
              <Tag tone="accent">Aboard</Tag>
              <p class="help">{load}, paid on arrival</p>
            </div>
            <Sum of={count * (job?.fee ?? 0)} />
            {flights.button(destinationOf(job), `Fly ${name} to ${job?.destination}`)}
          </li>
        ))}
        {market.jobs.map(({ job, name, units, passengers, pay, to, obstacle }) => (
          <li key={job?.id}>
            <div>
              <strong>
                {name} to {job?.destination}
              </strong>
              <p class="help">
                {units ? counted(units, "unit") : counted(passengers, "passenger")}; {distance(to)}
              </p>
              {obstacle && <p class="why-not">{obstacle}</p>}
            </div>
            <Sum of={pay} />
            {take?.inputs[0]?.choices.some(({ value }) => value === job?.id) && (
              <Button
                label={`Take ${name} to ${job?.destination}`}
                onPress={() => runnerFor(desk, ship)(take, { inputs: { job: job?.id } }, newRequestId())}
              >
                Take
              </Button>
            )}
          </li>
        ))}
      </ul>
      {!market.jobs.length && <p class="muted">No work is on offer here this week.</p>}
      <Buttons desk={desk} view={ship} ids={["abandon-job"]} />
      {flights.form}
    </Panel>
  );
}
