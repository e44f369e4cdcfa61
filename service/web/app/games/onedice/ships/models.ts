// The book's ship models, with the homebrew added, and their descriptions.
import type { onedice } from "/client/starkeeper.js";
import type { Option } from "../../../../kit/choices.tsx";
import { useLoad } from "../../../../kit/load.tsx";
import type { Listing } from "../../../../kit/picker.tsx";
import { enumWords, figure, listing } from "../../../../kit/words.ts";
import { api, once, withHomebrew } from "../../../api.ts";
import type { Desk } from "../../../desk/desk.ts";
import { credits, figuresOf, sentences } from "../people/words.ts";

export const SIZES: Option<onedice.ShipSize>[] = [
  { value: "SHIP_SIZE_SMALL", label: "Small" },
  { value: "SHIP_SIZE_MEDIUM", label: "Medium" },
  { value: "SHIP_SIZE_LARGE", label: "Large" },
  { value: "SHIP_SIZE_HUGE", label: "Huge" },
];
export const AGES: Option<onedice.Era>[] = [
  { value: "ERA_EXPLOITATION", label: "Exploitation", help: "The first age: rough ships, with basic sensors." },
  { value: "ERA_FEDERATION", label: "Federation and Imperium", help: "The second age." },
  { value: "ERA_TRANSCENDENCE", label: "Transcendence", help: "The last age, which has the best of everything." },
];
const BASIC = "SHIP_TECH_LEVEL_BASIC";
export const ADVANCED = "SHIP_TECH_LEVEL_ADVANCED";
export const TECHNOLOGIES: Option<onedice.ShipTechLevel>[] = [
  { value: BASIC, label: "Basic" },
  { value: ADVANCED, label: "Advanced" },
];
export const MOST_CREDITS = 2_000_000_000;

/** Load the models, smallest first. A model that is priced as another gets that model's price. */
export function useModels(desk: Desk) {
  const own = desk.options("onedice").homebrew?.ships;
  const load = async (): Promise<onedice.ShipModel[]> => {
    const book = await once("onedice/ships", () => api.get("onedice/catalog/ships"));
    const models = withHomebrew(book.ships, own);
    const priceOf = ({ cost, pricedAs }: onedice.ShipModel) =>
      cost ?? models.find(({ name }) => name === pricedAs)?.cost;
    const rank = ({ size, creature }: onedice.ShipModel) =>
      creature ? SIZES.length : SIZES.findIndex(({ value }) => value === size);
    return models.map((model) => ({ ...model, cost: priceOf(model) })).sort((one, other) => rank(one) - rank(other));
  };
  return useLoad(load, [JSON.stringify(own)]);
}

export function weaponName({ name, kind }: { name?: string; kind: onedice.ShipWeaponKind }): string {
  return name || enumWords(kind, "SHIP_WEAPON_KIND");
}

export function modelListing(model: onedice.ShipModel): Listing {
  const { name, health, jump, cargoCapacity, crew, techLevel, weapons = [], cost, size, creature } = model;
  const arms = weapons.map((one) => `${weaponName(one)}${(one.count ?? 1) > 1 ? ` (${one.count})` : ""}`);
  const effect = sentences(
    figuresOf({ ...model, maxHealth: health }),
    Boolean(jump) && `Jump\u00a0${jump}.`,
    crew && `Crew of ${crew.fewest ? `${figure(crew.fewest)} to ` : ""}${figure(crew.maxHealth ?? 0)}.`,
    Boolean(cargoCapacity) && `Hold of ${figure(cargoCapacity ?? 0)}.`,
    techLevel === ADVANCED && !name.startsWith("Advanced") && "Advanced technology.",
    arms.length ? `${listing(arms)}.` : !creature && "Unarmed.",
  );
  const group = creature ? "Huge Creatures" : `${enumWords(size, "SHIP_SIZE")} ships`;
  return { name, effect, group, price: cost === undefined ? "No price" : credits(cost) };
}
