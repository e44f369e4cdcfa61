import { words } from "../ui/words.js";
import { schemaOf, typeOf } from "./schema.js";

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function check(property, value, name) {
  const schema = schemaOf(typeOf(property)) ?? property;
  const fault = `“${words(name)}”`;
  const first = (faults) => faults.find(Boolean);
  if (schema?.type === "array")
    return Array.isArray(value) ? first(value.map((item) => check(schema.items, item, name))) : fault;
  if (schema?.type === "object") {
    if (!isObject(value)) return fault;
    const propertyFor = (key) =>
      schema.additionalProperties || (Object.hasOwn(schema.properties, key) ? schema.properties[key] : undefined);
    const missing = schema.required?.some((key) => !(key in value)) && fault;
    return missing || first(Object.entries(value).map(([key, item]) => check(propertyFor(key), item, key)));
  }
  return typeof value === (schema?.type === "integer" ? "number" : schema?.type) ? undefined : fault;
}

/** Name the first field of a value that does not have the shape of its message, if there is one. */
export const misfit = (type, value) => check({ $ref: type }, value, type.split(".")[1]);
