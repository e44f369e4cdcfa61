// Printing a desk's OneDice things as one PDF.
import { recall, remember } from "../storage.js";
import { submitForm } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { checkbox, hint, labelled, select } from "../ui/widgets.js";
import { count } from "../ui/words.js";
import { isOpponent } from "./desk.js";
import { MAPS, mapField } from "./map-making.js";

const LETTER_COUNTRIES = /-(US|CA|MX|PH)$/;

export const pageSetup = () =>
  recall("page", { paper: LETTER_COUNTRIES.test(navigator.language) ? "PAPER_LETTER" : "PAPER_A4" });

const EDITIONS = {
  CHART_EDITION_PLAYER: "Safe to hand out: no opponent cards, and nothing that is hidden or private.",
  CHART_EDITION_GAMEKEEPER: "For your eyes only: opponent cards, all that is hidden, and the whole map with its notes.",
};

function partsOf(desk, forPlayers) {
  const refs = (things) => things.map((thing) => desk.ref(thing));
  // Away from a table nothing has been revealed, so the Gamekeeper's ships are secret too.
  const isSecret = (thing) =>
    thing.value.secrecy?.hidden || (isOpponent(thing) && !(desk.table && thing.kind === "onedice.Ship"));
  const printable = (kind) =>
    desk.ofKind(...[kind].flat()).filter((thing) => !thing.pending && !(forPlayers && isSecret(thing)));
  const [people, ships, mooks, [map]] = ["onedice.Character", "onedice.Ship", "onedice.Mooks", MAPS].map(printable);
  const [party, opponents] = [people.filter((thing) => !isOpponent(thing)), people.filter(isOpponent)];
  const parts = [
    [count(party.length, "character sheet"), party.length, { characters: refs(party) }],
    [count(ships.length, "ship"), ships.length, { ships: refs(ships) }],
    !forPlayers && [
      count(opponents.length + mooks.length, "opponent card"),
      opponents.length + mooks.length,
      { opponents: refs(opponents), mooks: refs(mooks) },
    ],
    [map ? `The map of ${map.value.name}` : "No map to print", map, map && { [mapField(map)]: desk.ref(map) }],
    ["A quick reference to fights and battles", true, { quickReference: true }],
  ]
    .filter(Boolean)
    .map(([label, has, fields]) => ({ label, fields, box: checkbox(Boolean(has), { disabled: !has }) }));
  return { parts, map };
}

export function packForm(desk, title) {
  const edition = select([
    ["CHART_EDITION_PLAYER", "Players': no secrets"],
    ["CHART_EDITION_GAMEKEEPER", "Gamekeeper's: everything"],
  ]);
  const [holds, body] = [h("div"), h("div")];
  const draw = () => {
    fill(holds, hint(EDITIONS[edition.value]));
    fill(body, editionForm(desk, title, edition.value));
  };
  edition.addEventListener("change", draw);
  draw();
  return [desk.isGamekeeper && h("div.fields.roomy", {}, h("div", {}, labelled("Edition", edition), holds)), body];
}

function editionForm(desk, title, edition) {
  const { parts, map } = partsOf(desk, edition === "CHART_EDITION_PLAYER");
  const paper = select(
    [
      ["PAPER_A4", "A4"],
      ["PAPER_LETTER", "US Letter"],
    ],
    pageSetup().paper,
  );
  const inkSaver = checkbox(pageSetup().inkSaver);
  const shipLayout = select([
    ["SHIP_LAYOUT_UNSPECIFIED", "Cards"],
    ["SHIP_LAYOUT_SHEETS", "A page each"],
  ]);
  const cardSize = select([
    ["", "Nine to a page"],
    ["large", "Four to a page"],
  ]);
  const blanks = h("input", { type: "number", min: 0, max: 50, value: 0 });
  const form = select([
    ["ATLAS_FORM_FULL", "Maps and every system"],
    ["ATLAS_FORM_MAPS", "Maps only"],
    ["ATLAS_FORM_LISTING", "A listing only"],
  ]);
  const clusters = map?.value.clusters ?? [];
  const only = select([
    ["", "All (over 100 pages in full)"],
    ...clusters.map(({ number, name }) => [number, `${number} ${name}`]),
  ]);

  const submit = async (signal) => {
    const page = { paper: paper.value, inkSaver: inkSaver.checked };
    remember("page", page);
    const request = {
      ...Object.assign({}, ...parts.filter(({ box }) => box.checked).map(({ fields }) => fields)),
      title: title.slice(0, 100),
      page,
      blanks: blanks.valueAsNumber || 0,
      shipLayout: shipLayout.value,
      largeCards: Boolean(cardSize.value),
      edition,
      form: form.value,
      clusters: only.value ? [Number(only.value)] : [],
    };
    download(await desk.send("onedice/packs:print", request, { signal }));
  };
  const settings = [
    map && labelled("Map detail", form),
    clusters.length > 1 && labelled("Clusters", only),
    labelled("Paper", paper),
    labelled("Ships", shipLayout),
    edition === "CHART_EDITION_GAMEKEEPER" && labelled("Opponent cards", cardSize),
    labelled("Blank sheets", blanks),
    labelled("Save ink", inkSaver, "Outlines in black and grey, with no dark banners."),
  ];
  const include = h(
    "fieldset",
    {},
    h("legend", {}, "Include"),
    parts.map(({ label, box }) => labelled(label, box)),
  );
  const content = [
    h("div.columns", {}, include, h("div.fields.roomy", {}, settings)),
    hint("Print at actual size, not “fit to page”."),
  ];
  return submitForm({ content, verb: "Make the PDF", doing: "Making the PDF", submit });
}
