// The empires at a desk, with their ships. A fleet has no record: it is all the ships that give its name.
import type { ComponentChildren } from "preact";
import type { empires } from "/client/starkeeper.js";
import { Loaded, useLoad } from "../../../kit/load.tsx";
import type { Outcome, Undo } from "../../../kit/notify.ts";
import { undoneTogether } from "../../../kit/undoing.ts";
import { byName } from "../../../kit/words.ts";
import { allRecords } from "../../club/records.ts";
import { type Desk, unpacked } from "../../desk/desk.ts";
import { saveEdit } from "../../desk/editing.tsx";
import { TableDesk } from "../../desk/table-desk.ts";
import { type Catalogue, useCatalogue } from "./catalogue.ts";

export const SHIP = "empires.Ship";
export const EMPIRE = "empires.Empire";

/** An empire's name, its record and its ships. */
export interface Power {
  name: string;
  /** It is absent if the viewer can see only the empire's ships, or if no empire of this name was founded. */
  empire: empires.Empire | undefined;
  ships: empires.Ship[];
}

/** Everything that this game's screens need. */
export interface Realm {
  desk: Desk;
  catalogue: Catalogue;
  powers: Power[];
  /** Every ship in play, including those of no empire. */
  ships: empires.Ship[];
}

export const idOf = (thing: empires.Ship | empires.Empire): string => thing.record?.id ?? "";

export const powerNamed = ({ powers }: Realm, name: string | undefined) => powers.find((one) => one.name === name);

export const isIntact = ({ damage }: empires.Ship): boolean => !damage?.destroyed;

export function fleetsOf(power: Power | undefined): string[] {
  return [...new Set(power?.ships.flatMap(({ fleet }) => fleet || []))].sort(byName);
}

async function readAll<T>(desk: Desk, kind: typeof SHIP | typeof EMPIRE, signal: AbortSignal): Promise<T[]> {
  if (desk instanceof TableDesk) {
    const records = await allRecords(desk.client, kind, signal);
    return records.filter(({ pending, setAside }) => !pending && !setAside).map(({ value }) => unpacked<T>(value));
  }
  const inPlay = desk.all(kind).filter(({ setAside }) => !setAside);
  return Promise.all(inPlay.map(({ recordId }) => desk.read(kind, recordId) as Promise<T>));
}

async function readPowers(desk: Desk, signal: AbortSignal): Promise<Pick<Realm, "powers" | "ships">> {
  const [founded, ships] = await Promise.all([
    readAll<empires.Empire>(desk, EMPIRE, signal),
    readAll<empires.Ship>(desk, SHIP, signal),
  ]);
  ships.sort((one, other) => byName(one.name ?? "", other.name ?? ""));
  const names = new Set([...founded.flatMap(({ name }) => name || []), ...ships.flatMap(({ empire }) => empire || [])]);
  const powers = [...names].map((name) => ({
    name,
    empire: founded.find((one) => one.name === name),
    ships: ships.filter(({ empire }) => empire === name),
  }));
  return { powers, ships };
}

/** Draws its children once the catalogue and the empires are known, and keeps them current. */
export function WithRealm({ desk, children }: { desk: Desk; children(realm: Realm): ComponentChildren }) {
  const loading = useCatalogue(desk);
  const kept = useLoad((signal) => readPowers(desk, signal), [desk, desk.version.value, desk.views.value]);
  return (
    <Loaded from={loading}>
      {(catalogue) => <Loaded from={kept}>{(known) => children({ desk, catalogue, ...known })}</Loaded>}
    </Loaded>
  );
}

export type Change =
  { ship: empires.Ship; to: empires.ShipInput } | { empire: empires.Empire; to: empires.EmpireInput };

/** Save changes to several things, with one Undo. */
export async function saveAll(desk: Desk, changes: Change[]): Promise<Outcome> {
  const undos: (Undo | undefined)[] = [];
  for (const change of changes) {
    const before = "ship" in change ? change.ship : change.empire;
    const { undo } = await saveEdit(desk, "ship" in change ? SHIP : EMPIRE, idOf(before), before, {
      ...before,
      ...change.to,
    });
    if (undo) undos.push(undo);
  }
  return { undo: undoneTogether(undos) };
}
