// Starting and ending a game night.
import { newRequestId } from "../api.js";
import { isOpponent } from "../game/desk.js";
import { pageSetup } from "../game/pack.js";
import { ask } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { button, checkbox, labelled } from "../ui/widgets.js";
import { count } from "../ui/words.js";

export async function printNight({ client }, request, signal) {
  download(await client.call("tables/{tableId}/nights:print", { ...request, page: pageSetup() }, { signal }));
}

/** The book gives Stunt Points afresh for each game. They are offered at the start, and again at the end for next time. */
function turnNight(session, ending) {
  const { number } = session.table.night;
  const spent = session
    .ofKind("onedice.Character")
    .filter((thing) => !thing.pending && !isOpponent(thing) && thing.value.stuntPoints < thing.value.maxStuntPoints);
  const [refill, report, requestId] = [checkbox(!ending), checkbox(false), newRequestId()];
  const submit = async () => {
    if (spent.length && refill.checked)
      await session.send(
        "onedice/stuntPoints:refill",
        { characters: spent.map(session.ref) },
        { requestId: `${requestId}-refill` },
      );
    await session.client.call(`tables/{tableId}/nights:${ending ? "end" : "start"}`, { requestId });
    if (report.checked) await printNight(session, { night: number, forEveryone: true });
    await session.refresh();
  };
  const content = [
    h(
      "p",
      {},
      ending
        ? "This reveals the night's seed, so that anyone can check its dice."
        : "The night's dice are already sealed, and nobody can choose them.",
    ),
    spent.length > 0 &&
      labelled(
        "Refill Stunt Points",
        refill,
        `${count(spent.length, "Adventurer has", "Adventurers have")} spent some. The book refills them for each game.`,
      ),
    ending && labelled("Print the night's report", report, "It holds no secrets, so it can be passed round."),
  ];
  const verb = ending ? "End the night" : "Start the night";
  return ask(`${verb}?`, { content, verb, submit });
}

export function nightButton(session) {
  const { number, startTime } = session.table.night;
  const label = `${startTime ? "End" : "Start"} night ${number}…`;
  return (
    session.isGamekeeper &&
    session.mayPlay &&
    button(label, () => turnNight(session, Boolean(startTime)), { look: "small" })
  );
}
