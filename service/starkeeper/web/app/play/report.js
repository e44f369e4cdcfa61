// Printing a battle's report from what the log has of it.
import { hasRoute } from "../forms/schema.js";
import { pageSetup } from "../game/pack.js";
import { download } from "../ui/files.js";
import { action } from "../ui/widgets.js";

/** Return the replies that still stand of a battle's start and advances, each without the battle as it then was. */
async function repliesOf({ client }, { id }, signal) {
  const replies = [];
  for (let after = 0; ; ) {
    const { events } = await client.get("tables/{tableId}/events", { after, pageSize: 1000 }, { signal });
    if (!events.length) return replies;
    for (const { result, undone } of events)
      if (!undone && result?.battle?.record?.id === id) replies.push({ events: result.events });
    after = events.at(-1).number;
  }
}

export function reportButton(session, thing) {
  const route = thing.kind.replace(/\.Battle$/, "/battleReports:print");
  const print = async (signal) => {
    const replies = await repliesOf(session, thing, signal);
    replies.push({ ...replies.pop(), battle: session.ref(thing) });
    download(await session.send(route, { replies, page: pageSetup() }, { signal }));
  };
  return hasRoute(route) && action("Print a report", print, { look: "small", doing: "Making the PDF" });
}
