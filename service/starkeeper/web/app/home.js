import { seatList } from "./play/seat-list.js";
import { seats } from "./play/seats.js";
import { h } from "./ui/dom.js";
import { banner, panel } from "./ui/widgets.js";

const door = (title, text, href, label) => panel(title, h("p", {}, text), h("a.button.primary", { href }, label));

export default () =>
  h(
    "div.hero",
    {},
    banner(
      "Starkeeper",
      "Prepare a game, print it, and play it from a phone",
      h("p", {}, "The rules of five science-fiction tabletop games, with every roll explained."),
    ),
    seats().length > 0 && panel("Your tables", seatList()),
    h(
      "div.columns",
      {},
      door(
        "Prepare",
        "A party, ships, opponents and a star map for OneDice Space, printed as one PDF. You need no account.",
        "#/prepare",
        "Prepare a game",
      ),
      door(
        "Roll",
        "A check in OneDice Space, Space Rock, Serenity, the Adventure System or Empires, with its odds shown first.",
        "#/roll",
        "Roll a check",
      ),
      door(
        "Play",
        "Sit at a shared table: see your sheet, take your turn, and watch every roll as it happens.",
        "#/play",
        "Join a table",
      ),
    ),
  );
