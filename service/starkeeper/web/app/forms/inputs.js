// Controls for single values. Each is `{ node, read }`, and `read` gives undefined for one left empty.
import { catalogue } from "../api.js";
import { fill, h, newId } from "../ui/dom.js";
import { checkbox, select } from "../ui/widgets.js";
import { enumWords } from "../ui/words.js";
import { CATALOGUES, SUGGESTIONS } from "./layouts.js";
import { schemaOf, typeOf } from "./schema.js";

const LONG_TEXT = 1000;

/** Return an enum's `[value, label]` pairs, without its unspecified one. */
export function enumChoices(type) {
  const { enum: values, description } = schemaOf(type);
  return values.slice(1).map((value) => {
    const number = description.match(new RegExp(`\`${value}\`: [^\\n\\d]{0,15}(\\d+)\\.$`, "m"))?.[1];
    return [value, enumWords(value, type) + (number ? ` (${number})` : "")];
  });
}

/** Offer names for a text box, once they arrive. Without them it is still a text box. */
export function suggest(input, names) {
  const list = h("datalist", { id: newId() });
  input.setAttribute("list", list.id);
  Promise.resolve(names).then(
    (found) =>
      fill(
        list,
        found.map((value) => h("option", { value })),
      ),
    console.warn,
  );
  return list;
}

function namesFor({ owner, name, context }) {
  const [system] = owner.split(".");
  const find = (table) => table[`${owner}.${name}`] ?? table[`${system}.${name}`];
  const lists = find(CATALOGUES)
    ?.split(" ")
    .map((kind) => catalogue(system, kind, context.options?.(system)));
  return lists ? Promise.all(lists).then((found) => found.flat().map((entry) => entry.name)) : find(SUGGESTIONS);
}

/** Where leaving a switch alone is not the same as switching it off, it has three settings. */
function yesOrNo(property, value, { owner, name }) {
  const leftAlone = /Options$/.test(owner) ? "As usual" : /Override$/.test(owner) ? "No change" : "As usual";
  const hasThree =
    /(Options|Override)$/.test(owner) ||
    /absent|[Oo]verrule/.test(property.description) ||
    /^(physical|social)$/.test(name);
  if (!hasThree) {
    const node = checkbox(value);
    return { node, read: () => node.checked || undefined };
  }
  const node = select(
    [
      ["", leftAlone],
      [true, "Yes"],
      [false, "No"],
    ],
    value,
  );
  return { node, read: () => (node.value ? node.value === "true" : undefined) };
}

/** @param place `{ owner, name, context, required }`: the message and field that the value is for. */
export function input(property, value, place) {
  const { required } = place;
  const choices = schemaOf(typeOf(property))?.enum
    ? enumChoices(typeOf(property))
    : place.context.choices?.[place.name];
  if (choices && property.type !== "integer") {
    const node = select([["", "—"], ...choices], value, { required });
    return { node, read: () => node.value || undefined };
  }
  if (property.type === "boolean") return yesOrNo(property, value, place);
  if (property.type !== "string") {
    const step = property.type === "integer" ? 1 : "any";
    const node = h("input", { type: "number", min: property.minimum, max: property.maximum, step, required, value });
    return { node, read: () => (node.value === "" ? undefined : Number(node.value)) };
  }
  const attributes = { maxlength: property.maxLength, required, value, autocomplete: "off" };
  const node = property.maxLength > LONG_TEXT ? h("textarea", { ...attributes, rows: 3 }) : h("input", attributes);
  const names = namesFor(place);
  // A table keeps private notes that are merely left out.
  const blank = place.name === "gamekeeperNotes" && value ? "" : undefined;
  return { node, beside: names && suggest(node, names), read: () => node.value.trim() || blank };
}
