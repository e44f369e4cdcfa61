// Exploring a map, and marking what players know of it.
import { ask } from "../ui/dialogs.js";
import { h, latest, redraw } from "../ui/dom.js";
import { attempt, notify, problem } from "../ui/notices.js";
import {
  action,
  button,
  card,
  checkbox,
  empty,
  entry,
  figures,
  hint,
  labelled,
  panel,
  row,
  select,
} from "../ui/widgets.js";
import { capital, count, enumWords, words } from "../ui/words.js";
import { KNOWLEDGE, addPlace, asSector, editPlace, isSystem, knowledgeOf, mapField, positionOf } from "./map-making.js";
import { clusterName, mapPicture } from "./map-picture.js";
import { planRoute } from "./map-routes.js";

const placesIn = ({ systems = [], specialLocations = [] }) =>
  [...systems, ...specialLocations].sort((one, other) => one.cell - other.cell);

class Explorer {
  ticked = new Set();
  preview = false;
  bar = h("div");
  chart = h("div");
  detail = h("div");
  list = h("div");
  drawChart = latest(this.chart, () => this.picture(), problem);
  drawDetail = latest(this.detail, () => this.placeCard(), problem);

  constructor(desk, id) {
    Object.assign(this, { desk, id });
  }

  get thing() {
    return this.desk.things.find(({ id }) => id === this.id);
  }

  get sector() {
    return asSector(this.thing);
  }

  get cluster() {
    const { clusters } = this.sector;
    return clusters.length === 1 ? clusters[0] : clusters.find(({ number }) => number === this.number);
  }

  get editable() {
    return this.desk.isGamekeeper && !this.preview;
  }

  /** The cluster's places, with no more than the present viewer would know. */
  get places() {
    return this.known(this.cluster ? placesIn(this.cluster) : []);
  }

  known(places) {
    const seen = ({ id, cell, cluster, secrecy, notes, ...rest }) => ({
      id,
      cell,
      cluster,
      ...(secrecy ? { unknown: true } : rest),
    });
    return this.editable ? places : places.filter(({ secrecy }) => !secrecy?.hidden).map(seen);
  }

  nameOf(place) {
    return place.unknown
      ? "Unexplored"
      : place.name || (isSystem(place) ? "Unnamed system" : enumWords(place.kind, "LocationKind"));
  }

  show(changes) {
    Object.assign(this, changes);
    redraw(this.bar, this.controls());
    redraw(this.list, this.placeList());
    this.drawChart().then(() => this.markChosen());
    this.drawDetail();
  }

  choose(id) {
    this.chosen = id;
    this.markChosen();
    this.drawDetail().then(() => this.detail.scrollIntoView({ block: "nearest" }));
  }

  markChosen() {
    for (const pin of this.chart.querySelectorAll("[data-place]")) pin.ariaPressed = pin.dataset.place === this.chosen;
  }

  picture() {
    const onCluster = (number) => this.show({ number, ticked: new Set() });
    return mapPicture(this.desk, this.sector, {
      cluster: this.cluster,
      forPlayers: this.preview,
      onPlace: (id) => this.choose(id),
      onCluster,
    });
  }

  async change(verb, fields) {
    const { desk, thing } = this;
    const reply = await desk.send(`onedice/sectors:${verb}`, { [mapField(thing)]: desk.ref(thing), ...fields });
    await desk.took(thing, reply[mapField(thing)], verb === "edit" && "The map is changed.");
    return reply;
  }

  apply = (edit) => this.change("edit", { edits: [edit] });

  controls() {
    const { clusters } = this.sector;
    const onchange = ({ target }) =>
      this.show({ number: target.value ? Number(target.value) : undefined, ticked: new Set() });
    const choices = [["", "The whole sector"], ...clusters.map((cluster) => [cluster.number, clusterName(cluster)])];
    const edition = (label, preview) =>
      Object.assign(
        button(label, () => this.show({ preview })),
        { ariaPressed: this.preview === preview },
      );
    return row(
      clusters.length > 1 && labelled("Cluster", select(choices, this.number, { onchange })),
      this.desk.isGamekeeper && [edition("Gamekeeper's edition", false), edition("Players' edition", true)],
      button("Plan a route…", () => this.planRoute()),
      this.editable && button("Mark many…", () => this.markMany()),
      this.editable &&
        this.cluster &&
        button("Add a place…", () => addPlace(this.cluster, /HEX/.test(this.sector.grid) ? 49 : 36, this.apply)),
    );
  }

  planRoute() {
    const choice = (place) => [place.id, `${positionOf(place.cluster, place.cell)} ${this.nameOf(place)}`];
    const places = this.known(this.sector.clusters.flatMap(placesIn)).map(choice);
    if (places.length < 2) return notify("A route needs two places that are on the map.");
    planRoute(this.desk, this.sector, { places, from: this.chosen ?? this.places[0]?.id, forPlayers: !this.editable });
  }

  markMany() {
    const chosen = this.places.find(({ id }) => id === this.chosen);
    const near = (distance) => [
      `${this.nameOf(chosen)} and all within ${count(distance, "cell")}`,
      { around: chosen.id, distance },
    ];
    const scopes = [
      this.ticked.size > 0 && [`The ${this.ticked.size} ticked`, { ids: [...this.ticked] }],
      ...(chosen ? [1, 2, 3].map(near) : []),
      this.cluster?.number > 0 && ["This cluster", { clusters: [this.cluster.number] }],
      ["The whole map", { everything: true }],
    ].filter(Boolean);
    const [scope, knowledge] = [select(scopes.map(([label], place) => [place, label])), select(KNOWLEDGE)];
    const submit = async () => {
      const { changedIds } = await this.change("reveal", { ...scopes[scope.value][1], knowledge: knowledge.value });
      this.ticked.clear();
      redraw(this.list, this.placeList());
      notify(`${count(changedIds.length, "place")} changed.`);
    };
    const content = [
      h("div.fields.roomy", {}, labelled("Which places", scope), labelled("To players", knowledge)),
      hint("Tick places in the list, or choose one on the map, for more choices."),
    ];
    return ask("Mark what players know", { content, verb: "Mark", submit });
  }

  placeList() {
    if (!this.cluster) return hint("Choose a cluster on the map or from the list.");
    const line = (place) => {
      const name = `${positionOf(0, place.cell)} ${this.nameOf(place)}`;
      const open = button(name, () => this.choose(place.id), { look: "link" });
      if (!this.editable) return entry(open);
      const tick = ({ target }) => this.ticked[target.checked ? "add" : "delete"](place.id);
      const mark = async ({ target }) => {
        const done = await attempt("Marking", () =>
          this.change("reveal", { ids: [place.id], knowledge: target.value }),
        );
        if (!done) target.value = knowledgeOf(place);
      };
      return entry(
        h(
          "div.row.tight",
          {},
          checkbox(this.ticked.has(place.id), { "aria-label": `Tick ${name}`, onchange: tick }),
          open,
        ),
        select(KNOWLEDGE, knowledgeOf(place), { "aria-label": `What players know of ${name}`, onchange: mark }),
      );
    };
    return panel(
      "Places",
      this.places.length ? h("ul.entries", {}, this.places.map(line)) : empty("Nothing is charted here."),
    );
  }

  async placeCard() {
    const place = this.places.find(({ id }) => id === this.chosen);
    if (!place) return null;
    const explained =
      place.sir &&
      (await this.desk.rules("onedice/sirs:parse", { text: place.sir, grid: this.sector.grid })).explanations[0];
    const codes = explained?.codes ?? [];
    const meaning = ({ field, code, meaning }) =>
      ["facilities", "trade", "remarks"].includes(field) ? code : capital(meaning);
    const lines = [...new Set(codes.map(({ field }) => field))].map((name) => [
      words(name),
      codes
        .filter(({ field }) => field === name)
        .map(meaning)
        .join("; "),
    ]);
    const small = { look: "small" };
    return card(
      this.nameOf(place),
      place.sir ?? (place.kind ? enumWords(place.kind, "LocationKind") : "Only its position is known"),
      figures([...lines, ["Private", place.notes]], "facts.notes"),
      this.editable &&
        h(
          "div.row.controls",
          {},
          button("Edit", () => editPlace(place, this.apply), small),
          action("Roll again", () => this.apply({ id: place.id, reroll: true }), small),
          action("Remove", () => this.apply({ id: place.id, remove: true }), small),
        ),
    );
  }
}

export function mapExplorer(desk, id, signal) {
  const explorer = new Explorer(desk, id);
  let shown;
  const update = () => {
    const value = explorer.thing && explorer.sector;
    if (!value?.clusters?.length || JSON.stringify(value) === shown) return;
    shown = JSON.stringify(value);
    explorer.show();
  };
  desk.addEventListener("change", update, { signal });
  update();
  return h(
    "div.stack",
    {},
    explorer.bar,
    h("div.explorer", {}, explorer.chart, h("div.stack", {}, explorer.detail, explorer.list)),
  );
}
