import type { common } from "/client/starkeeper.js";
import { capitalised, counted, percent } from "../../kit/words.ts";

const MOST_LISTED = 8;
const FEWEST_COLUMNS = 6;
const COLOURS = 4;

interface Outcome {
  label: string;
  estimate: common.Estimate;
  /** The class that gives it its colour. */
  colour: string;
}

const NEVER: common.Estimate = { chance: 0, low: 0, high: 0 };

export const colourOf = (side: number): string => `side-${side % COLOURS}`;

const share = (chance: number) => `${chance * 100}%`;

/** A forecast is only a sample, so it never shows 0% or 100%. */
const estimated = (chance: number) => percent(Math.min(Math.max(chance, 0.001), 0.999));

function outcomesIn(forecast: common.Forecast, order: string[]): Outcome[] {
  const wins = order.flatMap((name, place): Outcome[] => {
    const estimate = forecast.sides.find(({ side }) => side === name)?.win;
    return estimate ? [{ label: capitalised(name), estimate, colour: colourOf(place) }] : [];
  });
  const draws = [
    { label: "Nobody is left", estimate: forecast.noWinner ?? NEVER, colour: "side-none" },
    { label: "No result", estimate: forecast.stalemate ?? NEVER, colour: "side-none" },
  ];
  return [...wins, ...draws.filter(({ estimate }) => estimate.chance > 0)];
}

/** Return the likeliest outcome, in a few words. */
export function verdictOn(forecast: common.Forecast): string {
  const sides = forecast.sides.map(({ side }) => side);
  const [best] = outcomesIn(forecast, sides).sort((one, other) => other.estimate.chance - one.estimate.chance);
  if (!best) return "";
  const outcome = best.colour === "side-none" ? best.label : `A win for ${best.label}`;
  return `${outcome}: ${estimated(best.estimate.chance)}`;
}

export function ForecastChart({ forecast, sides }: { forecast: common.Forecast; sides: string[] }) {
  const order = [...new Set([...sides, ...forecast.sides.map(({ side }) => side)])];
  const isDeadlocked = (forecast.stalemate?.chance ?? 0) >= 0.5;
  return (
    <div class="forecast stack">
      <Wins outcomes={outcomesIn(forecast, order)} />
      {isDeadlocked && <p>It usually goes on for ever. The sides may be unable to find, reach or hurt each other.</p>}
      <Falls combatants={forecast.combatants} order={order} />
      {forecast.rounds && !isDeadlocked && <Lengths rounds={forecast.rounds} />}
      <p class="help">
        Played out {counted(forecast.runs, "time")}
        {forecast.capped && ", which is the limit for a scene this large"}. Each range is 95% sure to hold the true
        chance. In a forecast, everyone spends their points freely. Players who flee, bargain and plan may do better.
      </p>
    </div>
  );
}

function Wins({ outcomes }: { outcomes: Outcome[] }) {
  return (
    <section class="stack" aria-label="Who wins">
      <h3 class="caption">Who wins</h3>
      <ul class="stack">
        {outcomes.map(({ label, estimate: { chance, low, high }, colour }) => (
          <li key={label} class={`win ${colour}`}>
            <span>
              <strong>{label}</strong> <span class="help figure">{`${estimated(low)} to ${estimated(high)}`}</span>
            </span>
            <strong class="win-chance">{estimated(chance)}</strong>
            <span class="odds-track" aria-hidden="true">
              <span class="odds-fill" style={{ width: share(chance) }} />
              <span class="odds-range" style={{ left: share(low), width: share(high - low) }} />
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Falls({ combatants, order }: { combatants: common.CombatantForecast[]; order: string[] }) {
  const sorted = combatants.toSorted((one, other) => order.indexOf(one.side) - order.indexOf(other.side));
  const rows = (some: common.CombatantForecast[]) => (
    <ul class="falls">
      {some.map(({ id, name, side, fall = NEVER, death = NEVER }, place) => (
        <li key={`${id}/${place}`} class={colourOf(order.indexOf(side))}>
          <span class="fall-name">{name || "A stranger"}</span>
          <span class="odds-track" aria-hidden="true">
            <span class="odds-fill faint" style={{ width: share(fall.chance) }} />
            <span class="odds-fill" style={{ width: share(death.chance) }} />
          </span>
          <span class="figure">
            <span class="unseen">falls </span>
            {estimated(fall.chance)}
          </span>
          <span class="figure muted">
            <span class="unseen">lost for good </span>
            {estimated(death.chance)}
          </span>
        </li>
      ))}
    </ul>
  );
  const rest = sorted.slice(MOST_LISTED);
  return (
    <section class="field" aria-label="Who falls">
      <div class="falls-head">
        <h3 class="caption">Who falls</h3>
        <span aria-hidden="true">Falls</span>
        <span aria-hidden="true">Lost</span>
      </div>
      {rows(sorted.slice(0, MOST_LISTED))}
      {rest.length > 0 && (
        <details>
          <summary>{counted(rest.length, "other")}</summary>
          {rows(rest)}
        </details>
      )}
      <p class="help">Lost, in the stronger colour, means dead, dying or destroyed at the end.</p>
    </section>
  );
}

function Lengths({ rounds: { median, ninetiethPercentile, distribution } }: { rounds: common.RoundsForecast }) {
  const last = Math.max(
    Math.min(Math.ceil(ninetiethPercentile * 1.5), median * 4, distribution.length),
    FEWEST_COLUMNS,
  );
  const chances = Array.from({ length: last }, (_, place) => distribution[place]?.chance ?? 0);
  const longer = distribution.slice(last).reduce((sum, { chance }) => sum + chance, 0);
  const columns = longer ? [...chances, longer] : chances;
  const tallest = Math.max(...columns);
  return (
    <section class="field" aria-label="How long it lasts">
      <h3 class="caption">How long it lasts</h3>
      <p>
        About <strong>{counted(median, "round")}</strong>. Nine times in ten it is over within{" "}
        {counted(ninetiethPercentile, "round")}.
      </p>
      <div class="lengths" aria-hidden="true">
        {columns.map((chance, place) => (
          <span
            key={place}
            class={place + 1 === median ? "median" : undefined}
            style={{ height: share(chance / tallest) }}
            title={`${place < last ? counted(place + 1, "round") : "Longer"}: ${percent(chance)}`}
          />
        ))}
      </div>
      <div class="row spread help" aria-hidden="true">
        <span>1 round</span>
        <span>{longer ? `Over ${last}` : `${last} rounds`}</span>
      </div>
    </section>
  );
}
