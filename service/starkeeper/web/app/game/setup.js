// The form that sets up a fight, a battle or a challenge.
import { choiceForm } from "../forms/choice.js";
import { messageForm } from "../forms/form.js";
import { suggest } from "../forms/inputs.js";
import { exampleOf, requestOf, schemaOf, typeOf } from "../forms/schema.js";
import { fill, h } from "../ui/dom.js";
import { button, checkbox, entry, hint, labelled, row } from "../ui/widgets.js";
import { plain, words } from "../ui/words.js";
import { nameOf } from "../views/cards.js";
import { isOpponent } from "./desk.js";
import { SCENES } from "./scenes.js";

function challengeForm(desk, type) {
  const { properties } = schemaOf(type);
  const kinds = Object.keys(properties).filter((name) => typeOf(properties[name])?.endsWith("Setup"));
  const setup = choiceForm(
    "Challenge",
    kinds.map((name) => [name, words(name)]),
    (name) => {
      const form = messageForm(typeOf(properties[name]), {}, { context: desk.context });
      return { node: [hint(plain(properties[name].description)), form.node], read: form.read };
    },
  );
  const cast = messageForm(type, {}, { omit: kinds, context: desk.context });
  return {
    node: [setup.node, cast.node],
    read: () => ({ ...cast.read(), [setup.chosen()]: setup.read() }),
    chosen: () => [],
  };
}

function intoFleets(fleets, entrants) {
  for (const { side, ...entrant } of entrants) {
    const fleet = fleets.find((one) => one.side === side) ?? fleets[fleets.push({ side }) - 1];
    fleet.combatants = [...(fleet.combatants ?? []), entrant];
  }
  return fleets;
}

/** Return `{ node, read, chosen }`: the request, and the things from the desk that are in it. */
export function setupForm(desk, kind) {
  const { calls, list, holds, sides, start } = SCENES[kind];
  const type = requestOf(`${calls}:start`);
  if (!list) return challengeForm(desk, type);
  const roster = desk
    .ofKind(...Object.keys(holds))
    .filter(({ pending }) => !pending)
    .map((thing) => {
      const side = h("input", {
        value: sides[Number(isOpponent(thing))],
        "aria-label": `Side of ${nameOf(thing)}`,
        maxlength: 60,
      });
      const isUnmet = thing.value.secrecy?.hidden && !thing.controllers?.length;
      return { thing, side, box: checkbox(!isOpponent(thing) && !isUnmet) };
    });
  const ticked = () => roster.filter(({ box }) => box.checked);
  const tickAll = (checked) => () => roster.forEach(({ box }) => (box.checked = checked));
  const body = h("div");
  let form;
  const begin = (value) => fill(body, (form = messageForm(type, value, { context: desk.context })).node);
  begin(start);
  const small = { look: "small" };
  const lines = roster.map(({ thing, side, box }) => entry(labelled(nameOf(thing), box), side, suggest(side, sides)));
  const cast = roster.length
    ? h(
        "fieldset",
        {},
        h("legend", {}, "Who is in it, and on which side"),
        row(button("Tick all", tickAll(true), small), button("Tick none", tickAll(false), small)),
        h("ul.entries.split", {}, lines),
      )
    : row(button("Fill in an example", () => begin(exampleOf(`${calls}:start`)), small));
  return {
    node: [cast, body],
    chosen: () => ticked().map(({ thing }) => thing),
    read() {
      const request = structuredClone(form.read());
      const entrants = ticked().map(({ thing, side }) => ({
        side: side.value.trim(),
        [holds[thing.kind]]: desk.ref(thing),
      }));
      const others = request[list] ?? [];
      return { ...request, [list]: list === "fleets" ? intoFleets(others, entrants) : [...entrants, ...others] };
    },
  };
}
