// Flying one ship or several to a place, once the quote has been seen.
import { Rocket } from "lucide";
import { useState } from "preact/hooks";
import { type onedice, StarkeeperError } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { Choices, Select } from "../../../kit/choices.tsx";
import { Toggles } from "../../../kit/fields.tsx";
import { useLoad, Waiting } from "../../../kit/load.tsx";
import { showOutcome } from "../../../kit/notify.ts";
import { Problem } from "../../../kit/problems.tsx";
import { type Desk, ref } from "../../desk/desk.ts";
import { TableDesk } from "../../desk/table-desk.ts";
import { remembered } from "../../remembered.ts";
import { type Cell, cellInCall, cellWords } from "../chart.ts";
import { positionOf } from "../grid.ts";
import type { ChartedShip } from "../kept-map.ts";
import { goAfter, type MapProps, useCourse } from "../stage.ts";
import { Jumps } from "./jumps.tsx";
import { orbitWords } from "./place-facts.ts";
import { SidePanel } from "./side-panel.tsx";

const MOST_ESCORTS = 9;
const HABITS = { avoidHazards: "Go round hazards", gatherFuel: "Gather fuel at gas giants, and buy none there" };
type Habit = keyof typeof HABITS;
const BY_WHAT_THEY_KNOW =
  "The players' ship plans only by what they know. Make the stops on the way known, or fly one jump at a time.";

const isOutOfReach = (error: unknown) =>
  error instanceof StarkeeperError && ["OUT_OF_RANGE", "NO_FUEL"].includes(error.reason);

const lastFlown = remembered("lastFlown", "");

/**
 * Return the campaign whose date a voyage advances. A table adds its own. A browser's game must send one, and makes it
 * for its first voyage.
 */
export async function voyageCampaign(desk: Desk) {
  if (desk instanceof TableDesk) return undefined;
  const kept = desk.all("onedice.Campaign")[0]?.recordId;
  return ref(kept ?? (await desk.add([{ kind: "onedice.Campaign", value: {} }])).ids[0] ?? "");
}

export const shipOptions = (ships: ChartedShip[]) => ships.map(({ id, name }) => ({ value: id, label: name }));

/** Return the ships on the map that the user controls. The server then decides whether their station may fly one. */
export function flyableShips({ map: { desk }, ships, asPlayers }: MapProps): ChartedShip[] {
  if (asPlayers || !desk.mayAct) return [];
  return ships.filter(({ id, position }) => {
    const piece = desk.views.value.get(id)?.piece;
    return position && piece && desk.controls(piece);
  });
}

export function Flight(props: MapProps & { cell: Cell; back: string }) {
  const { map, chart, cell, back } = props;
  const { desk } = map;
  const ships = flyableShips(props);
  const ship = (ships.find(({ id }) => id === lastFlown.value) ?? ships[0]) as ChartedShip;
  const start = positionOf(ship.position ?? {});
  const alongside = ships.filter((other) => other !== ship && positionOf(other.position ?? {}) === start);
  const [ticked, setTicked] = useState<string[]>([]);
  const escorts = ticked.filter((id) => alongside.some((other) => other.id === id));
  const [orbit, setOrbit] = useState("");
  const [habits, setHabits] = useState<Partial<Record<Habit, boolean>>>({});
  const fleet = { ship: ref(ship.id), escorts: escorts.map(ref) };
  const voyage = { ...fleet, destination: cellInCall(cell), orbit: Number(orbit) || undefined, ...habits };

  const askForQuote = async (signal: AbortSignal) =>
    (await desk.call("onedice/voyages:fly", { ...voyage, ...map.inCall, quote: true }, signal)).reply;
  const quoted = useLoad(askForQuote, [props.ships, chart, JSON.stringify(voyage)]);
  const quote = quoted.error ? undefined : quoted.value;
  const stops = quote?.itinerary?.jumps.map(({ path }) => path.at(-1)?.label ?? "") ?? [];
  useCourse(props, [start, ...stops]);

  /** An error is shown until there is a new quote. */
  const [refusal, setRefusal] = useState<{ error: unknown; of: unknown }>();
  const fly = async () => {
    const request = { ...voyage, campaign: await voyageCampaign(desk), dice: desk.diceFor() };
    showOutcome(await map.change("onedice/voyages:fly", request));
  };
  const setOut = () => goAfter(fly(), back).catch((error) => setRefusal({ error, of: quote }));
  const foot = (
    <>
      <Problem error={refusal?.of === quote && refusal?.error} />
      <Button look="primary" icon={Rocket} disabled={!quote || !quoted.isCurrent} onPress={setOut}>
        {escorts.length ? "Fly together" : "Fly"}
      </Button>
    </>
  );
  const hasSecrets = chart.places.some(({ knowledge }) => knowledge !== "CHART_KNOWLEDGE_KNOWN");
  const orbits = otherOrbits(cell.places[0]?.system);
  return (
    <SidePanel title={`Fly to ${cellWords(cell)}`} closeTo={back} foot={foot} isTall={ships.length > 1}>
      {ships.length > 1 && (
        <Select
          label="Ship"
          options={shipOptions(ships)}
          value={ship.id}
          onChange={(id) => lastFlown.update(() => id)}
        />
      )}
      {alongside.length > 0 && (
        <Choices
          label="Going with it"
          options={shipOptions(alongside)}
          values={escorts}
          most={MOST_ESCORTS}
          onChange={setTicked}
        />
      )}
      <Problem error={quoted.error} />
      {props.mayEdit && hasSecrets && isOutOfReach(quoted.error) && <p class="help">{BY_WHAT_THEY_KNOW}</p>}
      <div class="stack" role="status" aria-busy={!quoted.isCurrent}>
        {quote?.itinerary ? (
          <Quote leader={quote.itinerary} escorts={quote.escortQuotes} />
        ) : (
          !quoted.error && <Waiting />
        )}
      </div>
      {orbits.length > 0 && (
        <Select
          label="Stop at"
          options={[{ value: "", label: "The main world" }, ...orbits]}
          value={orbit}
          onChange={setOrbit}
        />
      )}
      <Toggles labels={HABITS} values={habits} onChange={setHabits} />
    </SidePanel>
  );
}

function otherOrbits(system: onedice.StarSystem | undefined) {
  return (system?.orbits ?? []).flatMap((content, place) => {
    const value = String(place + 1);
    const isWorthAStop = content !== "ORBIT_CONTENT_EMPTY" && place + 1 !== system?.mainOrbit;
    return isWorthAStop ? [{ value, label: `${orbitWords(content)} in orbit ${value}` }] : [];
  });
}

function Quote({ leader, escorts }: { leader: onedice.Itinerary; escorts: onedice.Itinerary[] }) {
  const list = leader.jumps.map(({ name, path, refuels }) => ({
    to: name,
    cells: path.length,
    fuel: refuels ? "refuels" : undefined,
    hazards: path.flatMap(({ hazards, label }) => hazards.map((kind) => ({ kind, position: label }))),
  }));
  return (
    <>
      {[leader, ...escorts].map(({ summary, refuelsFirst, warnings }, place) => (
        <div key={place} class="field">
          <p>
            {summary} {refuelsFirst && "It fills its tank before it sets out."}
          </p>
          {warnings.map((warning) => (
            <p key={warning} class="problem">
              {warning}
            </p>
          ))}
        </div>
      ))}
      {escorts.length > 0 && <p class="help">The days pass once, until the slowest is there.</p>}
      <Jumps jumps={list} />
    </>
  );
}
