// A table's prints, house rules and settings.
import { choiceForm } from "../forms/choice.js";
import { homebrew } from "../game/homebrew.js";
import { houseRules } from "../game/house-rules.js";
import { packForm } from "../game/pack.js";
import { submitForm } from "../ui/dialogs.js";
import { h, live } from "../ui/dom.js";
import { downloadJson } from "../ui/files.js";
import { notify } from "../ui/notices.js";
import { action, checkbox, fold, hint, labelled, panel, row, select } from "../ui/widgets.js";
import { SYSTEMS } from "../ui/words.js";
import { facts } from "../views/facts.js";
import { printNight } from "./night.js";

const DICE = [
  ["PHYSICAL_DICE_NOBODY", "Nobody"],
  ["PHYSICAL_DICE_GAMEKEEPERS", "Gamekeepers"],
  ["PHYSICAL_DICE_PLAYERS", "Players too"],
];
const WHO_READS_HOMEBREW = "Players can read these, except for OneDice opponents and ships.";

function tableForm({ client, table }) {
  const [name, dice, archived] = [
    h("input", { required: true, maxlength: 200, value: table.name }),
    select(DICE, table.physicalDice),
    checkbox(table.archived),
  ];
  const distances = checkbox(table.trustsDistances);
  const submit = async () => {
    await client.update("tables/{tableId}", {
      name: name.value.trim(),
      physicalDice: dice.value,
      trustsDistances: distances.checked,
      archived: archived.checked,
    });
    notify("Saved.");
  };
  const fields = [
    labelled("Table's name", name),
    labelled("Who may roll real dice", dice),
    labelled("Players may give distances", distances, "As from a tabletop's map. The log shows each one."),
    labelled("Archived", archived, "It can be read, but not played at."),
  ];
  return submitForm({ content: h("div.fields.roomy", {}, fields), verb: "Save", submit });
}

function reports(session) {
  const { number, startTime } = session.table.night;
  const played = Array.from({ length: startTime ? number : number - 1 }, (_, place) => [
    place + 1,
    `Night ${place + 1}`,
  ]).reverse();
  const [night, forEveryone] = [select(played), checkbox(true)];
  const print = (signal) =>
    printNight(session, { night: Number(night.value), forEveryone: forEveryone.checked }, signal);
  const save = async () =>
    downloadJson(`${session.table.name} table`, await session.client.get("tables/{tableId}:export"));
  return [
    played.length > 0 &&
      row(labelled("Report of", night), action("Print the report", print, { doing: "Making the PDF" })),
    played.length > 0 && labelled("Leave out whatever was secret or private", forEveryone),
    row(action("Save all that I can see", save)),
  ];
}

export function settings(session, signal) {
  const redrawn = (system, draw) =>
    live(session, signal, () => ({ ...session.options(system), homebrew: undefined }), draw);
  const rules = (system) => ({
    node:
      session.isGamekeeper && session.mayPlay
        ? [
            redrawn(system, () => houseRules(session, system)),
            fold(
              "Homebrew",
              h("div.stack", {}, hint(WHO_READS_HOMEBREW), homebrew(session, system, signal)),
            ),
          ]
        : live(
            session,
            signal,
            () => session.options(system),
            (options) => facts(`${system}.Options`, options) || hint("This table plays by the book."),
          ),
  });
  return [
    panel("Print OneDice sheets and cards", packForm(session, session.table.name)),
    panel("The record of play", reports(session)),
    panel("House rules", choiceForm("Game", Object.entries(SYSTEMS), rules).node),
    session.isGamekeeper && panel("Settings", tableForm(session)),
  ];
}
