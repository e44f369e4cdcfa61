// Preparing a OneDice Space game, with no key.
import { choiceForm } from "../forms/choice.js";
import { forecastSetup } from "../game/forecasts.js";
import { homebrew } from "../game/homebrew.js";
import { houseRules } from "../game/house-rules.js";
import { mapExplorer } from "../game/map-explorer.js";
import { MAPS, makeMap } from "../game/map-making.js";
import { packForm } from "../game/pack.js";
import { setupForm } from "../game/setup.js";
import { ask, confirmed, submitForm } from "../ui/dialogs.js";
import { fill, h, live } from "../ui/dom.js";
import { downloadJson, openButton } from "../ui/files.js";
import { banner, button, empty, hint, labelled, panel, row, tabs } from "../ui/widgets.js";
import { opponents, party, ships } from "./cast.js";
import { copyToTable } from "./copy.js";
import { workbook } from "./workbook.js";

const mapId = () => workbook.ofKind(...MAPS)[0]?.id;

function map(signal) {
  const generate = () =>
    makeMap(workbook, (made) => {
      const [old] = workbook.ofKind(...MAPS);
      workbook.add([made], { insteadOf: old, saying: old && `Replaced the map of ${old.value.name}.` });
    });
  return live(workbook, signal, mapId, (id) => [
    row(button(id ? "Generate another map…" : "Generate a map…", generate, { look: !id && "primary" })),
    id
      ? mapExplorer(workbook, id, signal)
      : empty("No map yet. Generate a cluster for one evening, or a sector for a campaign."),
  ]);
}

function forecast() {
  const kinds = [
    ["onedice.Fight", "A fight"],
    ["onedice.Battle", "A ship battle"],
  ];
  const [form, chart] = [choiceForm("What", kinds, (kind) => setupForm(workbook, kind)), h("div")];
  const submit = async (signal) => {
    fill(chart);
    fill(chart, panel("Forecast", await forecastSetup(workbook, form.chosen(), form.read(), signal)));
    chart.scrollIntoView({ block: "start" });
  };
  return [
    panel(
      "Will this kill them?",
      submitForm({ content: form.node, verb: "Forecast", doing: "Playing it out", submit }),
    ),
    chart,
  ];
}

const PARTS = {
  party: ["Party", party],
  ships: ["Ships", ships],
  opponents: ["Opponents", opponents],
  map: ["Map", map],
  forecast: ["Forecast", forecast],
  rules: ["House rules", () => panel("House rules", houseRules(workbook, "onedice"))],
  homebrew: ["Homebrew", (signal) => panel("Homebrew", homebrew(workbook, "onedice", signal))],
  print: [
    "Print",
    (signal) =>
      live(
        workbook,
        signal,
        () => workbook.game,
        () => panel("One PDF for the night", packForm(workbook, workbook.title)),
      ),
  ],
};

function rename() {
  const title = h("input", { maxlength: 100, value: workbook.game.title });
  return ask("Name this game", {
    content: labelled("Name", title),
    verb: "Save",
    submit: () => workbook.update({ title: title.value.trim() }),
  });
}

/** The forms that are showing were filled from the game that has just gone. */
const showAfresh = () => dispatchEvent(new HashChangeEvent("hashchange"));

function gameControls() {
  const clear = () => (workbook.clear(), showAfresh());
  const take = (text) => (workbook.open(text), showAfresh());
  const open = (text) => {
    if (!workbook.things.length) return take(text);
    confirmed(
      "Open this game?",
      "It takes the place of the one on the page. Save that to a file first if you want to keep it.",
      "Open it",
      () => take(text),
    );
  };
  const controls = row(
    button("Rename…", rename),
    button("Save to a file", () => downloadJson(workbook.title, workbook.game)),
    openButton("Open a file…", ".json,application/json", open),
    button("Copy to a table…", copyToTable),
    button("New game…", () =>
      confirmed(
        "Start a new game?",
        "This empties the page. Save to a file first if you want to keep it.",
        "Empty the page",
        clear,
      ),
    ),
  );
  for (const control of controls.querySelectorAll("button")) control.classList.add("small");
  return controls;
}

export default function page([name], signal) {
  const part = Object.hasOwn(PARTS, name) ? name : "party";
  const head = live(
    workbook,
    signal,
    () => workbook.game.title,
    (title) => banner("OneDice Space  //  Prepare", title || "Tonight's game", gameControls()),
  );
  const labels = Object.fromEntries(Object.entries(PARTS).map(([key, [label]]) => [key, label]));
  return h(
    "div",
    {},
    head,
    tabs("Preparation", "#/prepare", labels, part),
    PARTS[part][1](signal),
    hint("Your work is kept in this browser as you go."),
  );
}
