// The shelves and the basket, which the shop and the character builder share.
import "../../../cast/making.css";
import { useState } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { Select } from "../../../../kit/choices.tsx";
import { Stepper } from "../../../../kit/fields.tsx";
import { Loaded, useLoad } from "../../../../kit/load.tsx";
import { Picker } from "../../../../kit/picker.tsx";
import { faultIn, Problem } from "../../../../kit/problems.tsx";
import { listing } from "../../../../kit/words.ts";
import type { Desk } from "../../../desk/desk.ts";
import { credits, sentences } from "./words.ts";

export interface Deal {
  name: string;
  weapon: string;
  quantity: number;
}

const DEEP_POCKETS = 2_000_000_000;
const SHELVES: Record<string, string> = {
  Weapon: "Weapons",
  Attachment: "Attachments for weapons",
  Armour: "Armour and suits",
  Accessory: "Tools and accessories",
  Food: "Food and drink",
  Service: "Travel and lodging",
  Enhancement: "Implants, which cannot be sold again",
};

export const shelfOf = ({ category }: onedice.Ware): string => SHELVES[category] ?? (category || "Other gear");

export function byShelf(wares: readonly onedice.Ware[]): onedice.Ware[] {
  return [...new Set(wares.map(shelfOf))].flatMap((shelf) => wares.filter((ware) => shelfOf(ware) === shelf));
}

const isSame = (one: Omit<Deal, "quantity">, other: Deal) => one.name === other.name && one.weapon === other.weapon;
const titleOf = ({ name, weapon }: Omit<Deal, "quantity">) => (weapon ? `${name} for ${weapon}` : name);

/**
 * Preview the purchases on the character, ignoring their cost. The shelves can then offer attachments for a weapon that
 * is still in the basket.
 */
export function useBasket(desk: Desk, character: onedice.Character | undefined, deals: Deal[]) {
  const items = deals.filter(({ quantity }) => quantity);
  const load = async (signal: AbortSignal) => {
    if (!character) return undefined;
    let after = character;
    let fault: unknown;
    try {
      const request = { character: { ...character, credits: DEEP_POCKETS }, items };
      if (items.length) after = (await desk.tryOut("onedice/gear:buy", request, signal)).character;
    } catch (error) {
      fault = error;
    }
    const { wares } = await desk.tryOut("onedice/shopChoices:list", { character: after }, signal);
    return { after, fault, wares: byShelf(wares.filter(({ price }) => price !== undefined)) };
  };
  const loading = useLoad(load, [character, deals]);
  const wareFor = ({ name }: Deal) => loading.value?.wares.find((ware) => ware.name === name);
  const total = items.reduce((sum, deal) => sum + deal.quantity * (wareFor(deal)?.price ?? 0), 0);
  const purse = character?.credits ?? 0;
  return { loading, character, deals, items, wareFor, total, purse, left: purse - total };
}

interface MarketProps {
  basket: ReturnType<typeof useBasket>;
  onChange(deals: Deal[]): void;
}

export function Shelves({ basket, onChange }: MarketProps) {
  const { loading, deals, left } = basket;
  const [shelf, setShelf] = useState("");
  const inBasket = (ware: onedice.Ware) => deals.find((deal) => isSame(ware, deal));
  // Once an attachment is on every weapon that takes it, the server lists it with no weapon. So match it by name.
  const countOf = (ware: onedice.Ware) =>
    (ware.whyNot ? deals.find(({ name }) => name === ware.name) : inBasket(ware))?.quantity ?? 0;
  const pick = (ware: onedice.Ware) => {
    const held = inBasket(ware);
    if (ware.whyNot || countOf(ware) >= ware.most || (ware.price ?? 0) > left) return;
    const quantity = (held?.quantity ?? 0) + 1;
    const deal = { name: ware.name, weapon: ware.weapon, quantity };
    onChange(held ? deals.map((one) => (one === held ? deal : one)) : [...deals, deal]);
  };
  const describe = (ware: onedice.Ware) => {
    const { price = 0, effect, whyNot } = ware;
    const count = countOf(ware);
    return {
      name: titleOf(ware),
      effect: sentences(count > 0 && `${count} in the basket.`, effect),
      price: credits(price),
      group: shelfOf(ware),
      whyNot: count ? undefined : whyNot || (price > left ? `${credits(price - left)} short` : undefined),
      isChosen: count > 0,
    };
  };
  return (
    <Loaded from={loading}>
      {(loaded) => {
        const wares = loaded?.wares ?? [];
        const shelves = [...new Set(wares.map(shelfOf))].map((label) => ({ value: label, label }));
        const shown = wares.filter((ware) => !shelf || shelfOf(ware) === shelf);
        return (
          <>
            <Select
              label="Shelf"
              options={[{ value: "", label: "Everything" }, ...shelves]}
              value={shelf}
              onChange={setShelf}
            />
            <Picker of="wares" entries={shown} listing={describe} onPick={pick} />
          </>
        );
      }}
    </Loaded>
  );
}

/** The basket. A line that is lowered to 0 stays, so that the next line does not slide under the user's finger. */
export function Basket({ basket, onChange }: MarketProps) {
  const { loading, character, deals, items, wareFor } = basket;
  if (!deals.length) return <p class="muted">The basket is empty. Choose something from the shelves.</p>;
  const { after, fault } = loading.value ?? {};
  return (
    <>
      <div class="stack ruled">
        {deals.map((deal) => {
          const { price = 0, most = 0 } = wareFor(deal) ?? {};
          return (
            <Stepper
              key={titleOf(deal)}
              label={titleOf(deal)}
              help={
                deal.quantity > 1 ? `${credits(price)} each, ${credits(price * deal.quantity)} in all` : credits(price)
              }
              problem={faultIn(fault, `items[${items.indexOf(deal)}]`)}
              value={deal.quantity}
              max={Math.max(most, deal.quantity)}
              onChange={(quantity) => onChange(deals.map((one) => (one === deal ? { ...deal, quantity } : one)))}
            />
          );
        })}
      </div>
      {!faultIn(fault, "items") && <Problem error={fault ?? loading.error} />}
      {character && after && <Changes before={character} after={after} />}
    </>
  );
}

/** Says how a character's Health, Defence and Move would change. */
export function Changes({ before, after }: { before: onedice.Character; after: onedice.Character }) {
  const figures = ({ maxHealth, effective }: onedice.Character) => [maxHealth, effective?.defence, effective?.move];
  const [was, now] = [figures(before), figures(after)];
  const changes = ["Health", "Defence", "Move"].flatMap((name, place) =>
    was[place] === now[place] ? [] : `${name} from ${was[place]} to ${now[place]}`,
  );
  return <p role="status">{changes.length > 0 && `This takes ${listing(changes)}.`}</p>;
}
