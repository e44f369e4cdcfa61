// The party, the ships and the opponents of the prepared game.
import { isOpponent } from "../game/desk.js";
import { edit, errandsFor, refit, runErrand } from "../game/editing.js";
import { addMooks, build, fromCatalogue, generate, paste } from "../game/makers.js";
import { rollFor } from "../game/roller.js";
import { h, live } from "../ui/dom.js";
import { action, button, empty, row, tag } from "../ui/widgets.js";
import { count } from "../ui/words.js";
import { nameOf, thingCard } from "../views/cards.js";
import { workbook } from "./workbook.js";

const PRIMARY = { look: "primary" };

function preparedCard(thing) {
  const about = { look: "small", about: nameOf(thing) };
  const isShip = thing.kind === "onedice.Ship";
  const controls = [
    button("Edit", () => edit(workbook, thing), about),
    isShip && button("Refit", () => refit(workbook, thing), about),
    !isOpponent(thing) &&
      errandsFor(workbook, thing).length > 0 &&
      button("Shop and train", () => runErrand(workbook, thing), about),
    button("Remove", () => workbook.remove([thing], `Removed ${nameOf(thing)}.`), about),
  ];
  const tags = isShip && thing.value.npc ? [tag("The Gamekeeper's")] : [];
  return thingCard(thing, { controls, tags, roll: !isOpponent(thing) && rollFor(workbook, thing) });
}

function shelf(signal, { noun, select, buttons, ifNone }) {
  const draw = (things) => {
    if (!things.length) return empty(ifNone);
    const clear =
      things.length > 1 &&
      button("Remove all", () => workbook.remove(things, `Removed ${count(things.length, noun)}.`), { look: "small" });
    return [row(h("h2.label", {}, count(things.length, noun)), clear), h("div.cards", {}, things.map(preparedCard))];
  };
  return [row(buttons), live(workbook, signal, select, draw)];
}

const people = () => workbook.ofKind("onedice.Character", "onedice.Mooks");

export const party = (signal) =>
  shelf(signal, {
    noun: "character",
    select: () => people().filter((thing) => !isOpponent(thing)),
    ifNone: "No characters yet. Generate a whole party at once, or build one by the book.",
    buttons: [
      button("Generate…", () => generate(workbook), PRIMARY),
      button("Build one…", () => build(workbook, "onedice.Character", "Build a character")),
      button("Paste stat blocks…", () => paste(workbook, { npc: false })),
      button("Paste a roster…", () => paste(workbook, { npc: false, route: "onedice/rosters:parse" })),
    ],
  });

export const ships = (signal) =>
  shelf(signal, {
    noun: "ship",
    select: () => workbook.ofKind("onedice.Ship"),
    ifNone: "No ships yet. Start from any of the book's models.",
    buttons: [
      button("Add a ship…", () => build(workbook, "onedice.Ship", "Add a ship"), PRIMARY),
      button("Paste stat blocks…", () => paste(workbook, { npc: true })),
    ],
  });

export const opponents = (signal) =>
  shelf(signal, {
    noun: "opponent",
    select: () => people().filter(isOpponent),
    ifNone: "No opponents yet. Ask for several of a kind, and they are numbered for you.",
    buttons: [
      action("From the catalogue…", () => fromCatalogue(workbook), PRIMARY),
      button("Paste stat blocks…", () => paste(workbook, { npc: true })),
      button("Add mooks…", () => addMooks(workbook)),
    ],
  });
