// Reading, changing and wording a setting: a house rule, or one figure of a homebrew entry.
import type { common } from "/client/starkeeper.js";
import type { Option } from "../../kit/choices.tsx";
import { byName, figure, listing } from "../../kit/words.ts";
import type { Value } from "../desk/references.ts";

export type Setting = common.Setting;

export interface SettingProps {
  setting: Setting;
  /** Undefined if it has none. */
  value: unknown;
  onChange(value: unknown): void;
  problem?: string | undefined;
  /** The names in each catalogue that it chooses from. */
  names?: Record<string, string[]> | undefined;
}

/** Return a setting's options. A value that is already chosen stays among them, even if no catalogue has it. */
export function choicesFor({ setting, names }: SettingProps, chosen: readonly string[]): Option[] {
  const named = (value: string) => ({ value, label: value });
  const listed = [...setting.choices, ...(names?.[setting.catalog] ?? []).map(named)];
  return [...chosen.filter((one) => !listed.some(({ value }) => value === one)).map(named), ...listed];
}

export function valueAt(holder: unknown, path: string): unknown {
  return path.split(".").reduce((part, name) => (part as Value | undefined)?.[name], holder);
}

/** Return a copy with one value changed. `undefined` takes it out, with any group that this leaves empty. */
export function withValue(holder: object | undefined, path: string, value: unknown): Value {
  const [name = "", ...rest] = path.split(".");
  const { [name]: before, ...others } = (holder ?? {}) as Value;
  const after = rest.length ? withValue(before as Value | undefined, rest.join("."), value) : value;
  return isBlank(after) ? others : { ...others, [name]: after };
}

function isBlank(value: unknown): boolean {
  if (value === undefined || value === null || value === "") return true;
  return typeof value === "object" && Object.keys(value).length === 0;
}

/** Return a setting's value, or `undefined` for each of the ways in which JSON says that it has none. */
export function valueIn(holder: unknown, setting: Setting): unknown {
  const value = valueAt(holder, setting.field);
  const isNoChoice = setting.kind === "SETTING_KIND_CHOICE" && String(value).endsWith("_UNSPECIFIED");
  const isNoNumber = value === 0 && (setting.min ?? 0) > 0;
  return isBlank(value) || isNoChoice || isNoNumber ? undefined : value;
}

export const namesIn = (entries: unknown): string[] => ((entries ?? []) as Value[]).map(({ name }) => String(name));

/** Return what the item at a place in a list is called. After `Level 2` comes `Level 3`. */
export function itemLabel({ itemLabels }: Setting, place: number): string {
  return itemLabels[place] ?? (itemLabels[0] ?? "1").replace(/\d+$/, (first) => String(Number(first) + place));
}

export function choiceLabel({ choices }: Setting, value: unknown): string {
  return choices.find((choice) => choice.value === value)?.label ?? String(value);
}

export function inWords(setting: Setting, value: unknown): string {
  if (value === undefined) return setting.unset || (setting.kind === "SETTING_KIND_FLAG" ? "No" : "None");
  switch (setting.kind) {
    case "SETTING_KIND_FLAG":
      return value ? "Yes" : "No";
    case "SETTING_KIND_NUMBER":
      return figure(value as number);
    case "SETTING_KIND_CHOICES":
      return listing((value as string[]).map((one) => choiceLabel(setting, one)));
    case "SETTING_KIND_ENTRIES":
      return listing(namesIn(value));
    case "SETTING_KIND_RANKS":
      return listing(ranksIn(value).map(([name, rank]) => `${name} ${rank}`));
    case "SETTING_KIND_NUMBERS":
      return (value as number[]).join(", ");
    case "SETTING_KIND_ROWS":
      return (value as Value[])
        .map((row, place) => `${itemLabel(setting, place)} (${summary(setting.parts, row)})`)
        .join("; ");
    default:
      return choiceLabel(setting, value);
  }
}

export function ranksIn(value: unknown): [string, number][] {
  return Object.entries((value ?? {}) as Record<string, number>).sort(([one], [other]) => byName(one, other));
}

/** Return the figures that something has, such as `Skill: Shooting, Damage: 5`. */
export function summary(settings: readonly Setting[], holder: unknown, joint = ", "): string {
  const words = (setting: Setting) => {
    const value = valueIn(holder, setting);
    if (!value) return [];
    return value === true ? setting.label : `${setting.label}: ${inWords(setting, value)}`;
  };
  return settings.flatMap(words).join(joint);
}

export function isAlike(setting: Setting, one: unknown, other: unknown): boolean {
  const plain = (value: unknown) => inWords(setting, value === 0 && !setting.unset ? undefined : value);
  return plain(one) === plain(other);
}

/** Return what is missing or malformed in a value, by the bounds that the server gave with its setting. */
export function gapIn(setting: Setting, value: unknown): string | undefined {
  const items = Array.isArray(value) ? value : [];
  if (value === undefined && setting.required) return "This is needed.";
  if (items.length < setting.minItems) return `Give at least ${setting.minItems}.`;
  if (setting.kind === "SETTING_KIND_NUMBERS" && items.some(isBlank)) return "Give a number in each box.";
  if (typeof value === "string" && !new RegExp(setting.pattern).test(value)) return "That cannot be read.";
  for (const [place, row] of items.entries()) {
    const lacking = setting.parts.find((part) => gapIn(part, valueIn(row, part)));
    if (lacking) return `${itemLabel(setting, place)}: fill in “${lacking.label}”.`;
  }
  return undefined;
}

export function bySubject(settings: readonly Setting[]): [string, Setting[]][] {
  return [...Map.groupBy(settings, ({ subject }) => subject)];
}
