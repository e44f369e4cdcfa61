// Catalogue entries of one's own, made by copying the book's.
import { catalogue } from "../api.js";
import { messageForm } from "../forms/form.js";
import { schemaOf, typeOf } from "../forms/schema.js";
import { ask } from "../ui/dialogs.js";
import { fill, h, live } from "../ui/dom.js";
import { attempt, notify } from "../ui/notices.js";
import { action, button, empty, entry, hint, labelled, row, select, tag } from "../ui/widgets.js";
import { words } from "../ui/words.js";
import { summary } from "../views/facts.js";

const kindName = (kind) => (kind === "npcs" ? "Opponents" : words(kind));

export function homebrew(desk, system, signal) {
  const { properties } = schemaOf(`${system}.Homebrew`);
  const entriesOf = (kind) => desk.options(system)?.homebrew?.[kind] ?? [];
  const save = (kind, change) =>
    desk.setOptions(system, (options) => ({
      ...options,
      homebrew: { ...options.homebrew, [kind]: change(options.homebrew?.[kind] ?? []) },
    }));
  const without = (entries, name) => entries.filter((other) => other.name !== name);
  const write = (kind, value, oldName) => {
    const form = messageForm(typeOf(properties[kind].items), value, {
      layout: "all",
      omit: ["page", "gamekeeperNotes"],
      context: { options: desk.context.options },
    });
    const submit = () => {
      const made = form.read();
      if (!made.name) throw Object.assign(new Error("Give it a name."), { reason: "INVALID_FIELD" });
      return save(kind, (entries) => {
        if (without(entries, oldName).some(({ name }) => name.toLowerCase() === made.name.toLowerCase())) {
          throw Object.assign(new Error("You already have one of that name. Choose another."), {
            reason: "INVALID_FIELD",
          });
        }
        return [...without(entries, oldName), made];
      });
    };
    const content = [hint("If you give it the name of one of the book's, it takes that one's place."), form.node];
    return ask(`Homebrew: ${kindName(kind).toLowerCase()}`, { content, verb: "Save", submit });
  };

  const [kinds, source] = [
    select(
      Object.keys(properties).map((kind) => [kind, kindName(kind)]),
      "weapons",
    ),
    h("select"),
  ];
  let sources = [];
  const list = () =>
    attempt("Reading the catalogue", async () => {
      const kind = kinds.value;
      const found = await catalogue(system, kind);
      if (kind !== kinds.value) return;
      sources = found;
      fill(
        source,
        sources.map(({ name }, place) => h("option", { value: place }, name)),
      );
    });
  kinds.addEventListener("change", list);
  list();
  const copy = () =>
    sources.length && write(kinds.value, { ...sources[source.value], name: `My ${sources[source.value].name}` });

  const line = (kind, value) => {
    const remove = async () => {
      await save(kind, (entries) => without(entries, value.name));
      notify(`Removed ${value.name}.`, { undo: () => save(kind, (entries) => [...entries, value]) });
    };
    const about = { look: "small", about: value.name };
    const what = [
      h("b", {}, value.name),
      " ",
      tag(kindName(kind)),
      hint(summary(typeOf(properties[kind].items), value, ["name"])),
    ];
    return entry(
      what,
      button("Edit", () => write(kind, value, value.name), about),
      action("Remove", remove, about),
    );
  };
  const own = live(
    desk,
    signal,
    () => desk.options(system)?.homebrew,
    () => {
      const lines = Object.keys(properties).flatMap((kind) => entriesOf(kind).map((value) => line(kind, value)));
      return lines.length
        ? h("ul.entries", {}, lines)
        : empty("No homebrew yet. What you make here is offered by name wherever the book's entries are.");
    },
  );
  return h(
    "div.stack",
    {},
    row(labelled("Kind", kinds), labelled("Start from", source), button("Copy and change…", copy, { look: "primary" })),
    own,
  );
}
