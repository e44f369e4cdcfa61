// Choosing improvements and small craft, which the ship builder, the refit and the editor share.
import "../../../cast/making.css";
import type { onedice } from "/client/starkeeper.js";
import { Stepper } from "../../../../kit/fields.tsx";
import { Picker } from "../../../../kit/picker.tsx";
import { figure } from "../../../../kit/words.ts";
import type { Desk } from "../../../desk/desk.ts";
import { credits, sentences } from "../people/words.ts";

/** The count of each improvement by its name, and of each small craft by its kind. */
export type Counts = Record<string, number>;

const NO_REAL_LIMIT = 100;

export function countsOf(improvements: readonly { name: string; count?: number | undefined }[] = []): Counts {
  const counts: Counts = {};
  for (const { name, count = 1 } of improvements) counts[name] = (counts[name] ?? 0) + count;
  return counts;
}

export function improvementsIn(counts: Counts): { name: string; count: number }[] {
  return Object.entries(counts).flatMap(([name, count]) => (count > 0 ? { name, count } : []));
}

export function craftIn(counts: Counts) {
  return improvementsIn(counts).map(({ name, count }) => ({ kind: name as onedice.ShipCraftKind, count }));
}

/**
 * Whether a key of `Counts` is a small craft's. Craft go by kind, because their model follows the ship's technology.
 */
export const isCraft = (key: string): boolean => key.startsWith("SHIP_CRAFT_KIND");

export function only(counts: Counts, isWanted: (key: string) => boolean): Counts {
  return Object.fromEntries(Object.entries(counts).filter(([key]) => isWanted(key)));
}

const keyOf = ({ name, craftKind }: onedice.RefitChoice) =>
  craftKind && craftKind !== "SHIP_CRAFT_KIND_UNSPECIFIED" ? craftKind : name;

/**
 * Return a ship without its officers, money records and secrecy. They do not affect its fittings, and a player may be
 * able to see only part of them.
 */
export function hullOf(ship: onedice.ShipInput): onedice.ShipInput {
  return { ...ship, record: undefined, secrecy: undefined, officers: [], ledger: undefined, debts: [] };
}

export function listChoices(desk: Desk, ship: onedice.ShipInput, signal: AbortSignal) {
  return desk.tryOut("onedice/refitChoices:list", { ship: hullOf(ship) }, signal);
}

export interface OutfitProps {
  choices: readonly onedice.RefitChoice[];
  counts: Counts;
  /** A count that is lowered to 0 keeps its line, so that the next line does not slide under the user's finger. */
  onChange(counts: Counts): void;
}

/** Return the fitted improvements that this one would replace, because they are in its group. */
function rivalsOf({ choices, counts }: OutfitProps, choice: onedice.RefitChoice | undefined): string[] {
  const isRival = (other: onedice.RefitChoice) => other !== choice && other.group && other.group === choice?.group;
  return choices.filter((other) => isRival(other) && counts[other.name]).map(({ name }) => name);
}

function setCount(props: OutfitProps, key: string, count: number): void {
  const choice = props.choices.find((one) => keyOf(one) === key);
  const replaced = count ? rivalsOf(props, choice).map((name) => [name, 0]) : [];
  props.onChange({ ...props.counts, ...Object.fromEntries(replaced), [key]: count });
}

function priceWords(price: number | undefined): string | undefined {
  if (price === undefined) return undefined;
  return price ? credits(price) : "Free";
}

function slotWords(count: number, most: number): string {
  if (most > 1 && most < NO_REAL_LIMIT) return count ? `${count} of ${most} taken.` : `Up to ${most}.`;
  return count > 1 ? `${figure(count)} taken.` : "";
}

/** The list to pick fittings from. With `isAnywhere`, it ignores what the ship's port can fit. */
export function Catalogue(props: OutfitProps & { isAnywhere: boolean }) {
  const { choices, counts, isAnywhere } = props;
  const describe = (choice: onedice.RefitChoice) => {
    const { name, effect, category, price, most, whyNot, whyNotHere } = choice;
    const count = counts[keyOf(choice)] ?? 0;
    const [rival] = rivalsOf(props, choice);
    const isFull = count > 0 && count >= most;
    const bar = whyNot || (isAnywhere ? "" : whyNotHere);
    return {
      name,
      effect: sentences(effect, slotWords(count, most), rival && !whyNot && `It replaces the ${rival}.`),
      price: isFull ? "Fitted" : priceWords(price),
      group: category,
      whyNot: isFull ? undefined : bar,
      isChosen: count > 0,
    };
  };
  const pick = (choice: onedice.RefitChoice) => {
    const count = counts[keyOf(choice)] ?? 0;
    if (count < choice.most) setCount(props, keyOf(choice), count + 1);
  };
  return <Picker of="fittings" entries={choices} listing={describe} onPick={pick} />;
}

interface FittedProps extends OutfitProps {
  /** The text to show while nothing is fitted. */
  none: string;
  /** For a refit, the counts that the ship has now. */
  had?: Counts;
  fault(key: string): string | undefined;
}

export function Fitted(props: FittedProps) {
  const { choices, counts, none, had, fault } = props;
  const lines = Object.entries(counts);
  if (!lines.length) return <p class="muted">{none}</p>;
  return (
    <div class="stack ruled">
      {lines.map(([key, count]) => {
        const choice = choices.find((one) => keyOf(one) === key);
        const before = had?.[key] ?? 0;
        return (
          <Stepper
            key={key}
            label={choice?.name ?? (isCraft(key) ? "Small craft" : key)}
            help={sentences(had && changeWords(count - before), choice?.effect)}
            problem={fault(key)}
            value={count}
            max={Math.max(choice?.most ?? 0, count, before)}
            onChange={(changed) => setCount(props, key, changed)}
          />
        );
      })}
    </div>
  );
}

function changeWords(change: number): string {
  if (!change) return "";
  return change > 0 ? `${figure(change)} to go in.` : `${figure(-change)} to come out.`;
}

/** Return the improvements and the small craft as one list. Categories that the ship cannot take come last. */
export function withCraft({ improvements, craft }: onedice.ListRefitChoicesResponse): onedice.RefitChoice[] {
  const isOpen = ({ category }: onedice.RefitChoice) =>
    improvements.some((one) => one.category === category && one.most);
  return [...improvements.filter(isOpen), ...craft, ...improvements.filter((one) => !isOpen(one))];
}
