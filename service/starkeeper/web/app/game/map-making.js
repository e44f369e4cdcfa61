// Making a star map, and changing what is on it.
import { messageForm } from "../forms/form.js";
import { enumChoices } from "../forms/inputs.js";
import { ask } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { checkbox, hint, labelled, select } from "../ui/widgets.js";

const MAP = "onedice.StarSector";
export const MAPS = [MAP, "onedice.StarCluster"];

/** The field of a request that takes this map. */
export const mapField = ({ kind }) => (kind === MAP ? "sector" : "cluster");

export const asSector = ({ kind, value }) =>
  kind === MAP ? value : { name: value.name, grid: value.grid, clusters: [{ ...value, secrecy: undefined }] };

export const KNOWLEDGE = [
  ["CHART_KNOWLEDGE_KNOWN", "Known"],
  ["CHART_KNOWLEDGE_POSITION_ONLY", "Position only"],
  ["CHART_KNOWLEDGE_HIDDEN", "Hidden"],
];

export const knowledgeOf = ({ secrecy }) => KNOWLEDGE[!secrecy ? 0 : secrecy.hidden ? 2 : 1][0];

export const isSystem = (thing) => !("kind" in thing);

export const positionOf = (cluster, cell) =>
  (cluster ? `${String(cluster).padStart(2, "0")}-` : "") + String(cell).padStart(3, "0");

/** `keep` is given the new map, as a thing, and whether to hide it. */
export function makeMap(desk, keep) {
  const size = select([
    ["cluster", "A cluster: about 18 systems"],
    ["sector", "A sector: 36 clusters"],
  ]);
  const [grid, knowledge, name] = [
    select(enumChoices("onedice.ClusterGrid")),
    select(KNOWLEDGE),
    h("input", { maxlength: 100 }),
  ];
  const hidden = desk.table && checkbox(true);
  const submit = async () => {
    const request = { grid: grid.value, knowledge: knowledge.value, fixed: { name: name.value.trim() } };
    const { sector, cluster } = await desk.rules(`onedice/${size.value}s:generate`, request);
    await keep({ kind: MAPS[sector ? 0 : 1], value: sector ?? cluster }, hidden?.checked);
  };
  const fields = [
    labelled("Size", size),
    labelled("Cells", grid),
    labelled("Name", name, "Rolled, if left empty."),
    labelled("To players, everything starts", knowledge),
  ];
  return ask("Generate a map", {
    content: [h("div.fields.roomy", {}, fields), hidden && labelled("Keep hidden from players", hidden)],
    verb: "Generate",
    doing: "Rolling the stars",
    submit,
  });
}

/** `apply` is given one of the edits of `sectors:edit`. */
export function editPlace(place, apply) {
  const [name, notes] = [
    h("input", { maxlength: 100, value: place.name }),
    h("textarea", { rows: 3, value: place.notes }),
  ];
  const form = isSystem(place) && messageForm("onedice.StarSystem", place);
  const kind = !form && select(enumChoices("onedice.LocationKind"), place.kind);
  const submit = () => {
    const after = form ? form.read() : place;
    const isEmpty = (value) => value === undefined || value.length === 0;
    const changed = Object.keys({ ...place, ...after }).filter(
      (key) => JSON.stringify(place[key]) !== JSON.stringify(after[key]),
    );
    const set = changed.filter((key) => !isEmpty(after[key])).map((key) => [key, after[key]]);
    const clear = [
      ...changed.filter((key) => isEmpty(after[key]) && !isEmpty(place[key])),
      ...(place.notes && !notes.value.trim() ? ["notes"] : []),
    ];
    const system = set.length ? Object.fromEntries(set) : undefined;
    return apply({
      id: place.id,
      name: name.value,
      notes: notes.value.trim(),
      system,
      kind: kind ? kind.value : undefined,
      clear,
    });
  };
  const content = [
    labelled("Name", name),
    labelled("Private notes", notes, "Players never see these."),
    form ? form.node : labelled("Kind", kind),
  ];
  return ask(`Edit ${place.name || "this place"}`, { content, verb: "Save", submit });
}

export function addPlace(cluster, cells, apply) {
  const cell = h("input", { type: "number", min: 1, max: cells, required: true });
  const [kind, knowledge] = [
    select([["", "A star system"], ...enumChoices("onedice.LocationKind")]),
    select(KNOWLEDGE, KNOWLEDGE[2][0]),
  ];
  const submit = () =>
    apply({
      id: positionOf(cluster.number, cell.value),
      add: true,
      kind: kind.value || undefined,
      knowledge: knowledge.value,
    });
  const fields = [labelled("Cell number", cell), labelled("What", kind), labelled("To players", knowledge)];
  return ask("Add to the map", {
    content: [h("div.fields", {}, fields), hint("A system is rolled, and you can then edit it.")],
    verb: "Add",
    submit,
  });
}
