// Any message of the API in words, for whatever has no view of its own.
import { LABELS, NEVER_SHOWN } from "../forms/layouts.js";
import { isUnset, schemaOf, typeOf } from "../forms/schema.js";
import { figures } from "../ui/widgets.js";
import { enumWords, words } from "../ui/words.js";

function parts(type, value, omit = []) {
  return Object.entries(schemaOf(type).properties)
    .filter(([name]) => !NEVER_SHOWN.has(name) && !omit.includes(name))
    .map(([name, property]) => [LABELS[name] ?? words(name), inWords(property, value[name])])
    .filter(([, text]) => text);
}

function inWords(property, value) {
  if (isUnset(value)) return "";
  if (value === true) return "Yes";
  if (Array.isArray(value))
    return value
      .map((item) => inWords(property.items, item))
      .filter(Boolean)
      .join(typeof value[0] === "object" ? "; " : ", ");
  if (property.additionalProperties)
    return Object.entries(value)
      .map((pair) => pair.join(" "))
      .join(", ");
  const type = typeOf(property);
  if (!type) return String(value);
  if (schemaOf(type).enum) return enumWords(value, type);
  // Beside a named thing, "lost 0" and "cost 0" are only clutter.
  const zeros = value.name ? Object.keys(value).filter((name) => value[name] === 0) : [];
  const rest = summary(type, value, ["name", "id", ...zeros]);
  const name = value.name || value.id;
  return name && rest ? `${name} (${rest})` : name || rest;
}

/** One line. */
export function summary(type, value, omit) {
  const phrase = ([label, text]) => (text === "Yes" ? label.toLowerCase() : `${label.toLowerCase()} ${text}`);
  return parts(type, value, omit).map(phrase).join(", ");
}

/** Boxes for the numbers, and a line for each other field. */
export function facts(type, value, omit) {
  const all = parts(type, value, omit);
  const isNumber = ([, text]) => /^(-?[\d.]+|d\d+(\+d\d+)?)$/.test(text);
  const lines = all.filter((part) => !isNumber(part)).map(([label, text]) => [label, text.replaceAll("); ", ")\n")]);
  return all.length > 0 && [figures(all.filter(isNumber)), figures(lines, "facts.notes")];
}
