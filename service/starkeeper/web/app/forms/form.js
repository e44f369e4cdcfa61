// A form for any message of the API.
import { fill, h } from "../ui/dom.js";
import { button, checkbox, fold, hint, labelled, select } from "../ui/widgets.js";
import { plain, words } from "../ui/words.js";
import { enumChoices, input } from "./inputs.js";
import { HINTS, LABELS, NEVER_SHOWN, layoutOf } from "./layouts.js";
import { isGamekeepers, isMessage, schemaOf, typeOf } from "./schema.js";

/**
 * Return `{ node, read }`. Whatever `value` holds that the form does not show is read back unchanged.
 * @param settings
 *   `omit`: fields to leave out. `layout`: as in layouts.js, or "all".
 *   `context`, which nested forms share: `options(system)` for homebrew names; `picks(type)` for things at hand, each as
 *   `{ label, value }`; `choices`, as `{ field: [[value, label]] }`; `player`, to leave out what is the Gamekeeper's.
 */
export function messageForm(type, value = {}, { omit = [], layout, context = {} } = {}) {
  const { properties, required = [] } = schemaOf(type);
  const isShown = (name) =>
    !NEVER_SHOWN.has(name) && !omit.includes(name) && !(context.player && isGamekeepers(properties[name]));
  const names = Object.keys(properties).filter(isShown);
  const [main, more] = layout === "all" ? [names, []] : layoutOf(type, names, layout);
  const fields = new Map();
  const draw = (some) => {
    for (const name of some) {
      fields.set(
        name,
        field(properties[name], value[name], { owner: type, name, context, required: required.includes(name) }),
      );
    }
    return (
      some.length > 0 &&
      h(
        "div.fields",
        {},
        some.map((name) => fields.get(name).node),
      )
    );
  };
  return {
    node: h("div.stack.form", {}, draw(main), more.length > 0 && lazyFold("More", () => draw(more))),
    size: main.length + more.length,
    read() {
      const entries = Object.entries({
        ...value,
        ...Object.fromEntries([...fields].map(([name, { read }]) => [name, read()])),
      });
      return Object.fromEntries(entries.filter(([, found]) => found !== undefined));
    },
  };
}

/** Messages hold one another without end, so what is folded away is drawn only when it is opened. */
function lazyFold(label, draw) {
  const node = fold(label);
  node.addEventListener("toggle", () => node.append(draw()), { once: true });
  return node;
}

function field(property, value, place) {
  const label = LABELS[`${place.owner}.${place.name}`] ?? LABELS[place.name] ?? words(place.name);
  const note = HINTS[`${place.owner}.${place.name}`] ?? plain(property.description);
  if (property.type === "array" || property.type === "object") {
    const { node, read } = collection(property, value, { ...place, required: false }, label);
    return { node: h("fieldset.wide", {}, h("legend", {}, label), hint(note), node), read };
  }
  if (isMessage(property)) return nested(typeOf(property), value, place, label, note);
  const { node, beside, read } = input(property, value, place);
  const wrapper = labelled(label, node, note.replace(/^((Its|Their|The [\w']+) name|What [\w ]+ called)\.$/, ""));
  wrapper.classList.toggle("wide", node.type === "textarea");
  if (beside) wrapper.append(beside);
  return { node: wrapper, read };
}

const filled = (object) => (Object.keys(object).length ? object : undefined);

function nested(type, value, { context, required }, label, note) {
  const picks = context.picks?.(type) ?? [];
  let form;
  const draw = () => (form ??= messageForm(type, value, { context })).node;
  const read = () => (!form ? value : required || value ? form.read() : filled(form.read()));
  if (!picks.length) {
    const open = required || (value && !("record" in value));
    const node = open
      ? h("fieldset", {}, h("legend", {}, label), draw())
      : lazyFold(label, () => h("div.stack", {}, hint(note), draw()));
    node.classList.add("wide");
    return { node, read };
  }
  const choices = [["", "—"], ...picks.map((pick, place) => [place, pick.label]), ["own", "Write one in…"]];
  const [choice, own] = [select(choices, value ? "own" : "", { required }), h("div.inset")];
  const node = h("div", {}, labelled(label, choice, note), own);
  const update = () => {
    fill(own, choice.value === "own" && draw());
    node.classList.toggle("wide", choice.value === "own");
  };
  choice.addEventListener("change", update);
  update();
  return { node, read: () => (choice.value === "own" ? form.read() : picks[choice.value]?.value) };
}

function collection(property, value, place, label) {
  const element = property.items ?? property.additionalProperties;
  const single = (schema, given, name, at = place) => {
    const control = input(schema, given, at);
    control.node.ariaLabel = name;
    return { node: [control.node, control.beside], read: control.read };
  };
  if (property.type === "object") {
    const pair = ([key, given] = []) => {
      const name = single({ type: "string" }, key, `${label}: name`);
      const figure = single(element, given, `${label}: value`, { ...place, name: "die" });
      const [[nameBox], [figureBox]] = [name.node, figure.node];
      nameBox.addEventListener("input", () => (figureBox.required = Boolean(nameBox.value)));
      if (key === undefined && figureBox.type === "number") figureBox.value = 1;
      return { node: [name.node, figure.node], read: () => name.read() && [name.read(), figure.read()] };
    };
    const { node, read } = rows(label, Object.entries(value ?? {}), pair);
    return { node, read: () => read() && Object.fromEntries(read()) };
  }
  if (schemaOf(typeOf(element))?.enum) {
    const boxes = enumChoices(typeOf(element)).map(([choice, name]) => [
      choice,
      name,
      checkbox(value?.includes(choice)),
    ]);
    const read = () => boxes.filter(([, , box]) => box.checked).map(([choice]) => choice);
    return {
      node: h(
        "div.row",
        {},
        boxes.map(([, name, box]) => labelled(name, box)),
      ),
      read: () => filled(read()),
    };
  }
  const message = (given) => {
    const [type, { context }] = [typeOf(element), place];
    if (context.picks?.(type).length) return nested(type, given, place, words(type.split(".")[1]));
    const form = messageForm(type, given, { context });
    return { node: form.node, read: () => filled(form.read()) };
  };
  return rows(label, value ?? [], isMessage(element) ? message : (given) => single(element, given, label));
}

/** A list that can be added to and taken from. */
function rows(label, values, make) {
  const [list, items] = [h("div.rows"), new Set()];
  const changed = () => list.dispatchEvent(new Event("change", { bubbles: true }));
  const add = (value) => {
    const item = make(value);
    const remove = () => (items.delete(item), line.remove(), more.focus(), changed());
    const line = h(
      "div",
      {},
      item.node,
      h("button.icon", { type: "button", "aria-label": `Remove from ${label}`, onclick: remove }, "×"),
    );
    items.add(item);
    list.append(line);
    return line;
  };
  const more = button("Add", () => add().querySelector("input, select, summary").focus(), {
    look: "small",
    about: label,
  });
  for (const value of values) add(value);
  return {
    node: [list, more],
    read: () => filled([...items].map((item) => item.read()).filter((found) => found !== undefined)),
  };
}
