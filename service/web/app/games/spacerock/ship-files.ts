// Ships in a file are JSON, as the API reads and writes them.
import type { spacerock } from "/client/starkeeper.js";
import { counted } from "../../../kit/words.ts";
import type { SheetReader } from "../shared/sheet-json.ts";
import { SHIP } from "./shipyard.ts";

const MOST_SHIPS = 30;

/** Return a ship without what ties it to one table: its ids and its players. Its secrecy stays. */
function detached({ record: _, externalId: _id, ...ship }: spacerock.ShipInput): spacerock.ShipInput {
  if (!Array.isArray(ship.crew)) return ship;
  return { ...ship, crew: ship.crew.map((member) => ({ ...member, controllers: undefined })) };
}

/** Return the file for some ships, without their private notes. */
export function fileOf(ships: spacerock.Ship[]): Blob {
  const written = ships.map((ship) => ({ ...detached(ship), gamekeeperNotes: undefined }));
  return new Blob([JSON.stringify(written, undefined, 2)], { type: "application/json" });
}

function about({ size, modules = [], crew = [] }: spacerock.ShipInput): string {
  return `${size}, with ${counted(modules.length, "module")} and a crew of ${crew.length}.`;
}

export const SHIP_READER: SheetReader = {
  game: "spacerock",
  kinds: [SHIP],
  most: MOST_SHIPS,
  guessKind: () => SHIP,
  detached: (ship) => ({ ...detached(ship) }),
  about,
};
