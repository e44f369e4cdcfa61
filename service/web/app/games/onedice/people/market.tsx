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

export interface Purchase {
  name: string;
  weapon: string;
  quantity: number;
}

const AMPLE_CREDITS = 2_000_000_000;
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

const isSame = (one: Omit<Purchase, "quantity">, other: Purchase) =>
  one.name === other.name && one.weapon === other.weapon;
const titleOf = ({ name, weapon }: Omit<Purchase, "quantity">) => (weapon ? `${name} for ${weapon}` : name);

/**
 * Preview the purchases on the character, ignoring their cost. The shelves can then offer attachments for a weapon that
 * is still in the basket.
 */
export function useBasket(desk: Desk, character: onedice.Character | undefined, purchases: Purchase[]) {
  const items = purchases.filter(({ quantity }) => quantity);
  const load = async (signal: AbortSignal) => {
    if (!character) return undefined;
    let after = character;
    let fault: unknown;
    try {
      const request = { character: { ...character, credits: AMPLE_CREDITS }, items };
      if (items.length) after = (await desk.tryOut("onedice/gear:buy", request, signal)).character;
    } catch (error) {
      fault = error;
    }
    const { wares } = await desk.tryOut("onedice/shopChoices:list", { character: after }, signal);
    return { after, fault, wares: byShelf(wares.filter(({ price }) => price !== undefined)) };
  };
  const loading = useLoad(load, [character, purchases]);
  const wareFor = ({ name }: Purchase) => loading.value?.wares.find((ware) => ware.name === name);
  const total = items.reduce((sum, purchase) => sum + purchase.quantity * (wareFor(purchase)?.price ?? 0), 0);
  const purse = character?.credits ?? 0;
  return { loading, character, purchases, items, wareFor, total, purse, left: purse - total };
}

interface MarketProps {
  basket: ReturnType<typeof useBasket>;
  onChange(purchases: Purchase[]): void;
}

export function Shelves({ basket, onChange }: MarketProps) {
  const { loading, purchases, left } = basket;
  const [shelf, setShelf] = useState("");
  const inBasket = (ware: onedice.Ware) => purchases.find((purchase) => isSame(ware, purchase));
  // Once an attachment is on every weapon that takes it, the server lists it with no weapon. So match it by name.
  const countOf = (ware: onedice.Ware) =>
    (ware.whyNot ? purchases.find(({ name }) => name === ware.name) : inBasket(ware))?.quantity ?? 0;
  const pick = (ware: onedice.Ware) => {
    const held = inBasket(ware);
    if (ware.whyNot || countOf(ware) >= ware.most || (ware.price ?? 0) > left) return;
    const quantity = (held?.quantity ?? 0) + 1;
    const purchase = { name: ware.name, weapon: ware.weapon, quantity };
    onChange(held ? purchases.map((one) => (one === held ? purchase : one)) : [...purchases, purchase]);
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
  const { loading, character, purchases, items, wareFor } = basket;
  if (!purchases.length) return <p class="muted">The basket is empty. Choose something from the shelves.</p>;
  const { after, fault } = loading.value ?? {};
  return (
    <>
      <div class="stack ruled">
        {purchases.map((purchase) => {
          const { price = 0, most = 0 } = wareFor(purchase) ?? {};
          return (
            <Stepper
              key={titleOf(purchase)}
              label={titleOf(purchase)}
              help={
                purchase.quantity > 1
                  ? `${credits(price)} each, ${credits(price * purchase.quantity)} in all`
                  : credits(price)
              }
              problem={faultIn(fault, `items[${items.indexOf(purchase)}]`)}
              value={purchase.quantity}
              max={Math.max(most, purchase.quantity)}
              onChange={(quantity) =>
                onChange(purchases.map((one) => (one === purchase ? { ...purchase, quantity } : one)))
              }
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
  const was = figures(before);
  const now = figures(after);
  const changes = ["Health", "Defence", "Move"].flatMap((name, place) =>
    was[place] === now[place] ? [] : `${name} from ${was[place]} to ${now[place]}`,
  );
  return <p role="status">{changes.length > 0 && `This takes ${listing(changes)}.`}</p>;
}
