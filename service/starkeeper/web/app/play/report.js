// Printing a battle's report from what the log has of it.
import { hasRoute, requestOf, schemaOf } from "../forms/schema.js";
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

/** Return what players know of a OneDice battle, whose report has no editions. */
function forPlayers({ record, contacts, combatants, ...battle }, replies) {
  const seen = combatants.filter(({ secrecy, ship }) => !secrecy?.hidden && !ship.secrecy?.hidden);
  const isUnseen = (id) => combatants.some((one) => one.id === id && !seen.includes(one));
  const glimpse = ({ id, side, status, secrecy, ship }) => {
    const kept = secrecy ?? ship.secrecy;
    return { id, side, status, ship: { name: kept.revealedFields.includes("name") ? ship.name : "", secrecy: kept } };
  };
  const told = (event) => {
    const { kind, round, actor, target, success, status, summary = "" } = event;
    const involved = combatants.filter(
      ({ id, ship }) => !actor || id === actor || id === target || summary.includes(ship.name),
    );
    return holdsSecrets(involved) ? { kind, round, actor, target, success, status } : event;
  };
  const isOpen = ({ secret, actor, target }) => !secret && !isUnseen(actor) && !isUnseen(target);
  const known = replies.map(({ events = [] }) => ({ events: events.filter(isOpen).map(told) }));
  const ships = seen.map((one) => (one.secrecy || one.ship.secrecy ? glimpse(one) : one));
  return [...known.slice(0, -1), { ...known.at(-1), battle: { ...battle, combatants: ships } }];
}

export function reportButton(session, thing) {
  const route = thing.kind.replace(/\.Battle$/, "/battleReports:print");
  if (!hasRoute(route)) return false;
  const hasEditions = "edition" in schemaOf(requestOf(route)).properties;
  const print = (whole) => async (signal) => {
    let replies = await repliesOf(session, thing, signal);
    replies.push({ ...replies.pop(), battle: session.ref(thing) });
    if (!whole && !hasEditions && session.isGamekeeper)
      replies = forPlayers(session.things.find(({ id }) => id === thing.id).value, replies);
    const edition = whole && hasEditions ? "EDITION_GAMEKEEPER" : undefined;
    download(await session.send(route, { replies, edition, page: pageSetup() }, { signal }));
  };
  const settings = { look: "small", doing: "Making the PDF" };
  return [
    !thing.value.secrecy?.hidden && action("Print a report", print(false), settings),
    session.isGamekeeper && holdsSecrets(thing.value) && action("Print a report, with secrets", print(true), settings),
  ];
}
