// The API's own description of itself, from which forms are drawn.
import { api, once } from "../api.js";

const description = await once("openapi", async () => {
  const response = await fetch(`${api.url}/openapi.json`);
  if (!response.ok) throw new Error("The server did not describe its calls. Try again in a moment.");
  return response.json();
});

export const schemaOf = (type) => description.components.schemas[type];

/** The name of the message or enum that a property refers to, if it does. */
export const typeOf = (property) => property?.$ref?.split("/").at(-1);

export const isMessage = (property) => Boolean(schemaOf(typeOf(property))?.properties);

/** Whether a table would refuse this field from a player. */
export const isGamekeepers = (property) => Boolean(property["x-gamekeeper-only"]);

const bodyOf = (route) => description.paths[`/v1/${route}`]?.post.requestBody.content["application/json"];

export const hasRoute = (route) => Boolean(bodyOf(route));

export const requestOf = (route) => typeOf(bodyOf(route).schema);

export function exampleOf(route) {
  const { dice, ...example } = structuredClone(bodyOf(route).example);
  return example;
}

export const isUnset = (value) =>
  value === undefined ||
  value === "" ||
  value === false ||
  /^[A-Z_]+_UNSPECIFIED$/.test(typeof value === "string" ? value : "");
