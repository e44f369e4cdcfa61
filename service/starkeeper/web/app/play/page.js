// The tables that this device remembers, and one of them.
import { roller } from "../game/roller.js";
import { submitForm } from "../ui/dialogs.js";
import { h, live } from "../ui/dom.js";
import { problem } from "../ui/notices.js";
import { banner, empty, labelled, panel, row, tabs, tag } from "../ui/widgets.js";
import { enumWords } from "../ui/words.js";
import { cast, ownSheets } from "./cast.js";
import { log, ticker } from "./log.js";
import { maps } from "./maps.js";
import { nightButton } from "./night.js";
import { peoplePanels } from "./people.js";
import { scenes } from "./scene.js";
import { seatList } from "./seat-list.js";
import { seats } from "./seats.js";
import { Session } from "./session.js";
import { settings } from "./settings.js";

const STATUSES = {
  connecting: ["Connecting"],
  live: ["Live", "good"],
  reconnecting: ["Reconnecting", "alert"],
  closed: ["Shut out", "alert"],
};
const PARTS = {
  now: ["Now", (session, signal) => [scenes(session, signal), ownSheets(session, signal)]],
  cast: ["Cast", cast],
  map: ["Map", maps],
  dice: [
    "Dice",
    (session) => panel("Roll", session.mayPlay ? roller(session) : empty("You can watch here, but not roll.")),
  ],
  people: ["People", peoplePanels],
  table: ["Table", settings],
};

function lobby() {
  const link = h("input", { required: true, autocomplete: "off", autocapitalize: "off" });
  const submit = () => (location.hash = `#/join/${link.value.trim().replace(/.*#\/join\//, "")}`);
  const content = labelled(
    "Invitation link or code",
    link,
    "Or point your phone's camera at the Gamekeeper's QR code.",
  );
  return h(
    "div",
    {},
    banner("Starkeeper  //  Play", "Your tables"),
    h(
      "div.columns",
      {},
      panel("On this device", seatList()),
      panel("Join a table", submitForm({ content, verb: "Look at the invitation", submit })),
    ),
  );
}

/** The open session lasts while the address stays at its table. */
let current;

function sessionFor(seat) {
  if (current?.key === seat.key) return current.opening;
  const session = new Session(seat);
  const mine = (current = { key: seat.key, opening: session.open() });
  const end = () => {
    session.close();
    removeEventListener("hashchange", onMove);
    if (current === mine) current = undefined;
  };
  const onMove = () => location.hash.startsWith(`#/play/${seat.memberId}`) || end();
  addEventListener("hashchange", onMove);
  mine.opening.catch(end);
  return mine.opening;
}

function head(session) {
  const { table, member, status, failure } = session;
  const { number, startTime } = table.night ?? {};
  const tags = row(
    tag(...STATUSES[status]),
    tag(startTime ? `Night ${number}` : "Between nights"),
    table.archived && tag("Archived", "alert"),
    nightButton(session),
  );
  return [
    banner(`${member.name}  //  ${enumWords(member.role, "Role")}`, table.name, tags),
    failure && problem(failure),
  ];
}

export default async function page([memberId, name], signal) {
  const seat = seats().find((one) => one.memberId === memberId);
  if (!seat) return lobby();
  const session = await sessionFor(seat);
  const part = Object.hasOwn(PARTS, name) ? name : "now";
  const labels = Object.fromEntries(Object.entries(PARTS).map(([key, [label]]) => [key, label]));
  const standing = () => [
    session.table.name,
    session.table.night,
    session.table.archived,
    session.member,
    session.status,
  ];
  const rights = () => [session.isGamekeeper, session.mayPlay, session.mayRollByHand];
  // Whatever the last drawing listens to is let go when a change of role calls for another.
  let drawing;
  const body = () => {
    drawing?.abort();
    const own = (drawing = new AbortController());
    signal.addEventListener("abort", () => own.abort());
    return PARTS[part][1](session, own.signal);
  };
  return h(
    "div",
    {},
    live(session, signal, standing, () => head(session)),
    tabs("Table", `#/play/${memberId}`, labels, part),
    h("div.table", {}, live(session, signal, rights, body), h("aside", { "aria-label": "Log" }, log(session, signal))),
    ticker(session, signal),
  );
}
