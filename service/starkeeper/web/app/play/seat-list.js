import { confirmed } from "../ui/dialogs.js";
import { h, redraw } from "../ui/dom.js";
import { button, empty, entry, hint } from "../ui/widgets.js";
import { enumWords } from "../ui/words.js";
import { forgetSeat, seats } from "./seats.js";

export function seatList() {
  const node = h("div");
  const line = ({ tableName, memberId, name, role }) => {
    const forget = () =>
      confirmed(
        `Forget ${tableName}?`,
        "This device will need a new invitation to get back in. Your seat and characters stay.",
        "Forget it",
        () => {
          forgetSeat(memberId);
          draw();
        },
      );
    return entry(
      [h("b", {}, tableName), hint(`${name}, ${enumWords(role, "Role")}`)],
      h("a.button.primary", { href: `#/play/${memberId}`, "aria-label": `Open: ${tableName}, as ${name}` }, "Open"),
      button("Forget", forget, { about: `${tableName}, as ${name}` }),
    );
  };
  const draw = () =>
    redraw(
      node,
      seats().length ? h("ul.entries", {}, seats().map(line)) : empty("This device has not joined a table yet."),
    );
  draw();
  return node;
}
