import type { onedice } from "/client/starkeeper.js";
import type { Option } from "../../../../kit/choices.tsx";
import { byName, capitalised, enumWords, figure, listing } from "../../../../kit/words.ts";

export const ABILITIES = ["strong", "clever", "quick", "psi"] as const;
export type AbilityName = (typeof ABILITIES)[number];

export const ABILITY_HELP: Record<AbilityName, string> = {
  strong: "Muscle and toughness, for Health and hand-to-hand fighting.",
  clever: "Wits, for shooting, piloting and most other skills.",
  quick: "Speed, for moving, acting first, noticing and sneaking.",
  psi: "Powers of the mind. Most people have none.",
};

export const abilityWords = (ability: onedice.Ability): string => enumWords(ability, "ABILITY");

export const credits = (amount: number): string => `${figure(amount)} cr`;

export function ranks(skills: Readonly<Record<string, number>> = {}): string {
  return listing(
    Object.entries(skills)
      .map(([name, rank]) => `${name} ${rank}`)
      .sort(byName),
  );
}

type Figures = Partial<Record<AbilityName | "maxHealth" | "defence" | "move", number>>;

/** Return a sentence such as `Strong 2, Quick 2, Health 6.` for a character, a ship or a vehicle. */
export function figuresOf(thing: Figures & { effective?: { defence: number; move: number } }): string {
  const { strong, clever, quick, psi, maxHealth, defence, move } = { ...thing, ...thing.effective };
  const all = Object.entries({ strong, clever, quick, psi: psi || undefined, health: maxHealth, defence, move });
  const known = all.filter(([, value]) => value !== undefined);
  return `${known.map(([name, value]) => `${capitalised(name)}\u00a0${value}`).join(", ")}.`;
}

/** Return an opponent's figures, skills and weapons, in a sentence each. */
export function opponentWords(opponent: Partial<onedice.Character>): string {
  const skills = ranks(opponent.skills);
  const arms = listing((opponent.weapons ?? []).map(({ name }) => name));
  return sentences(figuresOf(opponent), skills && `${skills}.`, arms && `${arms}.`);
}

export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

/**
 * Return a `Select`'s options: an empty one labelled `none`, then the entries, then `value` if it is not among them.
 */
export function namesOf(entries: readonly { name: string }[], none: string, value = ""): Option[] {
  const names = new Set([...entries.map(({ name }) => name), value]);
  names.delete("");
  return [{ value: "", label: none }, ...[...names].map((name) => ({ value: name, label: name }))];
}
