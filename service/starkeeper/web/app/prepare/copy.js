// Copying the prepared game into a table.
import { api } from "../api.js";
import { isOpponent } from "../game/desk.js";
import { MAPS } from "../game/map-making.js";
import { listRecords, storeRecord } from "../play/records.js";
import { seats } from "../play/seats.js";
import { ask, showDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { checkbox, hint, labelled, select } from "../ui/widgets.js";
import { count } from "../ui/words.js";
import { workbook } from "./workbook.js";

/** Every member can read a table's options, so homebrew opponents and ships stay here. Copies of them carry their figures. */
function sharedOptions() {
  const { npcs, ships, ...homebrew } = workbook.game.options.homebrew ?? {};
  return { "@type": "onedice.Options", ...workbook.game.options, homebrew };
}

export function copyToTable() {
  const own = seats().filter(({ role }) => role === "ROLE_GAMEKEEPER");
  if (!own.length) {
    const play = h("a", { href: "#/play" }, "Join a table");
    return showDialog(
      "Copy to a table",
      h(
        "p",
        {},
        "This device is not a Gamekeeper at any table yet. ",
        play,
        " with a Gamekeeper's invitation, or ask the admin for one.",
      ),
    );
  }
  const table = select(own.map(({ tableName }, place) => [place, tableName]));
  const [showMap, rules] = [checkbox(false), checkbox(Object.keys(workbook.game.options).length > 0)];
  const submit = async () => {
    const { key, tableId, memberId, tableName } = own[table.value];
    const client = api.with({ key, table: tableId });
    if (rules.checked) await client.update("tables/{tableId}", { options: [sharedOptions()] });
    const there = new Set((await listRecords(client)).map(({ value }) => value.externalId));
    const fresh = workbook.things.filter(({ id }) => !there.has(id));
    for (const thing of fresh) {
      const hidden = MAPS.includes(thing.kind) ? !showMap.checked : isOpponent(thing);
      await storeRecord(client, thing.kind, { ...thing.value, externalId: thing.id }, hidden);
    }
    const skipped = workbook.things.length - fresh.length;
    notify(
      `Copied ${count(fresh.length, "thing")} to ${tableName}.${skipped ? ` ${skipped} had been copied before, and were left as they are.` : ""}`,
    );
    location.hash = `#/play/${memberId}/cast`;
  };
  const content = [
    labelled("Table", table),
    hint("Opponents and the Gamekeeper's ships go in hidden, until you reveal them."),
    workbook.ofKind(...MAPS).length > 0 && labelled("Let players see their edition of the map now", showMap),
    labelled(
      "Use these house rules and homebrew there",
      rules,
      "They replace the table's, and every member can read them. Homebrew opponents and ships are left out.",
    ),
  ];
  return ask("Copy to a table", { content, verb: "Copy", doing: "Copying", submit });
}
