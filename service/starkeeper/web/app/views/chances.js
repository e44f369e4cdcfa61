// Chances, as figures and as bars.
import { h } from "../ui/dom.js";
import { percent } from "../ui/words.js";

export const headline = (figure, text, failed) =>
  h(failed ? "p.headline.failed" : "p.headline", {}, h("b", {}, figure), " ", text);

/** A bar for each `[label, { chance, low, high }]`. An interval is drawn as a whisker, and given in figures too. */
export function chanceBars(rows, look = "chances") {
  const line = ([label, { chance, low, high }]) => {
    const whisker = high !== undefined && h("div.whisker", { "--low": low, "--high": high });
    const interval = whisker && h("small", {}, `${Math.floor(low * 100)}–${Math.ceil(high * 100)}%`);
    return h(
      "div",
      {},
      h("dt", {}, label),
      h("dd", {}, h("div.bar", { "--share": chance }, whisker)),
      h("dd", {}, h("b", {}, percent(chance)), " ", interval),
    );
  };
  return h(`dl.${look}`, {}, rows.map(line));
}
