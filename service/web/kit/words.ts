const NUMBERS = new Intl.NumberFormat("en-GB");
const LISTS = new Intl.ListFormat("en-GB");
const COLLATOR = new Intl.Collator(undefined, { numeric: true });
const DAYS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
const CLOCK = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });

export const dayOf = (time: string | number): string => DAYS.format(new Date(time));

export const clockOf = (time: string | number): string => CLOCK.format(new Date(time));

export const figure = (value: number): string => NUMBERS.format(value);

export const listing = (items: readonly string[]): string => LISTS.format(items);

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${figure(count)} ${count === 1 ? noun : plural}`;
}

/** Return a chance as a percentage. It is never rounded to 0% or 100%. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.01) return "<1%";
  if (chance < 1 && chance > 0.99) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/** Sorts as people do: Éloi, Tarn 2, Tarn 10. */
export const byName = (one: string, other: string): number => COLLATOR.compare(one, other);

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Return `Gas giant` for `ORBIT_CONTENT_GAS_GIANT` and the prefix `ORBIT_CONTENT`. */
export function enumWords(value: string, prefix: string): string {
  return capitalised(value.replace(`${prefix}_`, "").replaceAll("_", " ").toLowerCase());
}

/** Return `Max health` for `maxHealth`. */
export function fieldWords(name: string): string {
  return capitalised(name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Whether every word of a search is somewhere in these texts, whatever its case or accents. */
export function matches(search: string, ...texts: (string | undefined)[]): boolean {
  const whole = folded(texts.join(" "));
  return folded(search)
    .split(/\s+/)
    .every((word) => whole.includes(word));
}
