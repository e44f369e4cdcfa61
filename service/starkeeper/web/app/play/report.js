// Printing a battle's report from what the log has of it.
import { hasRoute } from "../forms/schema.js";
import { holdsSecrets } from "../game/desk.js";
import { pageSetup } from "../game/pack.js";
import { download } from "../ui/files.js";
import { action } from "../ui/widgets.js";

const EVENTS_AT_A_TIME = 200;

/** Read the log back to a battle's start. Return its replies that still stand, without the battle as it then was. */
async function repliesOf(session, { id }, signal) {
  const { table } = await session.client.get("tables/{tableId}", {}, { signal });
  const found = [];
  for (let next = table.lastEvent + 1; next > 1 && !found[0]?.method.endsWith("/StartBattle"); ) {
    const events = await session.eventsBefore(next, EVENTS_AT_A_TIME, { signal });
    found.unshift(...events.filter(({ result }) => result?.battle?.record?.id === id));
    next = events[0].number;
  }
  return found.filter(({ undone }) => !undone).map(({ result }) => ({ events: result.events }));
}

export function reportButton(session, thing) {
  const route = thing.kind.replace(/\.Battle$/, "/battleReports:print");
  if (!hasRoute(route)) return false;
  const print = (whole) => async (signal) => {
    const replies = await repliesOf(session, thing, signal);
    replies.push({ ...replies.pop(), battle: session.ref(thing) });
    const edition = whole ? "EDITION_GAMEKEEPER" : "EDITION_PLAYER";
    download(await session.send(route, { replies, edition, page: pageSetup() }, { signal }));
  };
  const settings = { look: "small", doing: "Making the PDF" };
  return [
    !thing.value.secrecy?.hidden && action("Print a report", print(false), settings),
    session.isGamekeeper && holdsSecrets(thing.value) && action("Print a report, with secrets", print(true), settings),
  ];
}
