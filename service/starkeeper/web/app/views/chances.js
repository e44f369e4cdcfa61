// Odds and forecasts, as charts.
import { h } from "../ui/dom.js";
import { hint } from "../ui/widgets.js";
import { capital, count, percent } from "../ui/words.js";

export const headline = (figure, text, failed) =>
  h(failed ? "p.headline.failed" : "p.headline", {}, h("b", {}, figure), " ", text);

/** A bar for each `[label, { chance, low, high }]`, with a whisker where it has an interval. */
export function chanceBars(rows, look = "chances") {
  const line = ([label, { chance, low, high }]) => {
    const whisker = high !== undefined && h("div.whisker", { "--low": low, "--high": high });
    const bar = h("div.bar", { "--share": chance, title: whisker && `${percent(low)} to ${percent(high)}` }, whisker);
    return h("div", {}, h("dt", {}, label), h("dd", {}, bar), h("dd", {}, percent(chance)));
  };
  return h(`dl.${look}`, {}, rows.map(line));
}

function lengths({ distribution, median, ninetiethPercentile }) {
  const tallest = Math.max(...distribution.map(({ chance }) => chance));
  const caption = `Half are over within ${count(median, "round")}, and nine in ten within ${ninetiethPercentile}.`;
  const column = ({ rounds, chance }) =>
    h("div", { "--share": chance / tallest, title: `${count(rounds, "round")}: ${percent(chance)}` });
  return h(
    "div",
    {},
    h("div.histogram", { role: "img", "aria-label": caption }, distribution.map(column)),
    h("p.hint.axis", {}, h("span", {}, "1 round"), h("span", {}, count(distribution.length, "round"))),
    h("p", {}, caption),
  );
}

export function forecastView({ sides, noWinner, stalemate, combatants, rounds, runs, capped }) {
  const unsettled = [
    ["Nobody", noWinner],
    ["Stalemate", stalemate],
  ].filter(([, estimate]) => estimate?.chance > 0);
  const part = (title, chart) => h("div.stack.form", {}, h("h3.label", {}, title), chart);
  const fates = (fate) =>
    chanceBars(
      combatants.map((who) => [who.name || who.id, who[fate]]),
      "chances.danger",
    );
  return h(
    "div.stack",
    {},
    h(
      "div.columns.charts",
      {},
      part("Who wins", chanceBars([...sides.map(({ side, win }) => [capital(side), win]), ...unsettled])),
      part("How long it lasts", lengths(rounds)),
      part("Who falls", fates("fall")),
      part("Who is killed or destroyed", fates("death")),
    ),
    hint(
      `Played out ${runs.toLocaleString("en-GB")} times${capped ? ", the most that this size allows" : ""}, with everyone on automatic play. `,
      "Thin lines show the 95% range. Clever players will do better.",
    ),
  );
}
