// Ship designs, and numbered copies of a ship.
import type { empires } from "/client/starkeeper.js";
import { namesForCopies } from "../../cast/copies.ts";
import type { Desk, NewThing } from "../../desk/desk.ts";
import { type Realm, SHIP } from "./realm.tsx";

export const MOST_COPIES = 20;

export interface Design {
  /** A key that is unique among the designs. */
  key: string;
  name: string;
  about: string;
  isStock: boolean;
  /** The request for `ships:build`. A stock design has no drive, and its fittings have no levels. */
  plan: Pick<empires.ShipInput, "hull" | "orbitalBase" | "drive" | "electronics" | "fittings">;
}

export function copiesOf(desk: Desk, ship: empires.ShipInput, count: number): NewThing[] {
  return namesForCopies(desk, ship.name ?? "", count).map((name, place) => ({
    kind: SHIP,
    value: { ...ship, name, commander: place ? undefined : ship.commander },
  }));
}

/** Return the designs of these ships, without damage or commanders, followed by the stock designs. */
export function designsOf({ catalogue }: Realm, ships: empires.Ship[]): Design[] {
  const own = new Map<string, Design>();
  for (const { name = "", hull, orbitalBase, drive, electronics, fittings } of ships) {
    if (!hull || !fittings) continue;
    const whole = fittings.map((fitting) => ({ name: fitting.name, level: fitting.level, weapon: fitting.weapon }));
    const plan = { hull, orbitalBase, drive, electronics, fittings: whole };
    const className = name.replace(/ \d+$/, "") || hull;
    const key = `own/${className}`;
    const about = fittings.map((fitting) => fitting.name).join(", ") || "Nothing fitted";
    if (!own.has(key)) own.set(key, { key, name: className, about, isStock: false, plan });
  }
  const stock = catalogue.ships.map(({ name, about, ...plan }) => ({
    key: `stock/${name}`,
    name,
    about,
    isStock: true,
    plan,
  }));
  return [...own.values(), ...stock];
}
