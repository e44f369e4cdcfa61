// Release 0.1.0 gave a ship copies of its officers, which went stale when the character was edited.
import { ref } from "../desk/desk.ts";
import { isSame } from "../desk/merging.ts";
import type { Value } from "../desk/references.ts";
import type { Thing } from "../desk/saved-games.ts";

type Officer = { character?: Value } | null;

/**
 * The fields that are fixed when a character is rolled up. Two characters who agree in all of them are one person,
 * renamed.
 */
const FIXED_AT_CREATION = ["species", "job", "strong", "clever", "quick", "skills", "credits"];

function agree(one: Value, other: Value, fields: string[]): boolean {
  return fields.every((field) => isSame(one[field], other[field]));
}

function only(found: Thing[]): Thing | undefined {
  return found.length === 1 ? found[0] : undefined;
}

function originalOf(copy: Value, characters: Thing[]): Thing | undefined {
  const alike = characters.filter(({ value }) => Boolean(value.npc) === Boolean(copy.npc));
  const named = alike.filter(({ value }) => copy.name && agree(value, copy, ["name", "species", "job"]));
  const isTwin = ({ value }: Thing) => agree(value, copy, FIXED_AT_CREATION);
  if (named.length) return only(named) ?? only(named.filter(isTwin));
  // Opponents come in identical batches, so only their names tell them apart.
  return copy.npc ? undefined : only(alike.filter(isTwin));
}

/** Make each officer who is plainly one of the game's characters a reference to them. Any other stays in the ship. */
export function withOfficersLinked(things: Thing[]): Thing[] {
  const characters = things.filter(({ kind }) => kind === "onedice.Character");
  return things.map((thing) => {
    if (thing.kind !== "onedice.Ship" || !Array.isArray(thing.value.officers)) return thing;
    const copies: Officer[] = thing.value.officers;
    const originals = copies.map((officer) => officer?.character && originalOf(officer.character, characters));
    const officers = copies.map((officer, place) => {
      const original = originals[place];
      const isPlain = original && originals.indexOf(original) === originals.lastIndexOf(original);
      return isPlain ? { ...officer, character: ref(original.id) } : officer;
    });
    return { ...thing, value: { ...thing.value, officers } };
  });
}
