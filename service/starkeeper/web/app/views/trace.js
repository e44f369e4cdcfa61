import { h } from "../ui/dom.js";
import { fold, hint } from "../ui/widgets.js";
import { count } from "../ui/words.js";

const MOST_DICE = 12;
const MOST_LINES = 10;

const list = (lines) =>
  h(
    "ul.lines",
    {},
    lines.map((line) => h("li", {}, line)),
  );

/** The dice and the arithmetic. A long account keeps its end, where the outcome is, in view. */
export function traceView({ rolls = [], lines = [], withheld } = {}) {
  if (withheld) return hint("Only the Gamekeeper sees the result.");
  const die = ({ sides, face, purpose }) =>
    h("span.die", { role: "img", "aria-label": `d${sides}: ${face}`, title: `d${sides}: ${purpose}` }, face);
  const early = lines.length > MOST_LINES + 2 ? lines.slice(0, -MOST_LINES) : [];
  return [
    rolls.length > 0 && rolls.length <= MOST_DICE && h("div.dice", {}, rolls.map(die)),
    early.length > 0 && fold(count(early.length, "earlier line"), list(early)),
    lines.length > 0 && list(lines.slice(early.length)),
  ];
}
