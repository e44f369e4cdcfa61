// Copying the prepared game into a table.
import { api } from "../api.js";
import { isOpponent } from "../game/desk.js";
import { MAPS } from "../game/map-making.js";
import { withAdded } from "../game/options.js";
import { changeOptions, listRecords, storeRecord } from "../play/records.js";
import { seats } from "../play/seats.js";
import { ask, showDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { checkbox, hint, labelled, select } from "../ui/widgets.js";
import { count } from "../ui/words.js";
import { workbook } from "./workbook.js";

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
  const [hideParty, hideMap] = [checkbox(true), checkbox(true)];
  const rules = checkbox(Object.keys(workbook.game.options).length > 0);
  const submit = async () => {
    const { key, tableId, memberId, tableName } = own[table.value];
    const client = api.with({ key, table: tableId });
    const there = new Set((await listRecords(client)).map(({ value }) => value.externalId));
    const fresh = workbook.things.filter(({ id }) => !there.has(id));
    for (const thing of fresh) {
      const hidden = MAPS.includes(thing.kind) ? hideMap.checked : isOpponent(thing) || hideParty.checked;
      await storeRecord(client, thing.kind, { ...thing.value, externalId: thing.id }, hidden);
    }
    if (rules.checked) await changeOptions(client, "onedice", (present) => withAdded(present, workbook.game.options));
    const skipped = workbook.things.length - fresh.length;
    notify(
      `Copied ${count(fresh.length, "thing")} to ${tableName}.${skipped ? ` ${skipped} had been copied before, and were left as they are.` : ""}`,
    );
    location.hash = `#/play/${memberId}/cast`;
  };
  const content = [
    labelled("Table", table),
    hint("Opponents and the Gamekeeper's ships go in hidden, until you reveal them."),
    labelled("Keep the party and its ships hidden", hideParty, "You can show each one as you assign it to a player."),
    workbook.ofKind(...MAPS).length > 0 && labelled("Keep the map hidden", hideMap),
    labelled(
      "Add these house rules and homebrew to the table's",
      rules,
      "Where both have the same rule or name, this game's is used. Players can read all but opponents and ships.",
    ),
  ];
  return ask("Copy to a table", { content, verb: "Copy", doing: "Copying", submit });
}
