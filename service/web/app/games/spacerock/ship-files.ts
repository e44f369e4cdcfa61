// Ships in a file are JSON, as the API reads and writes them.
import type { common, spacerock } from "/client/starkeeper.js";
import { Refusal, wordsFor } from "../../../kit/problems.tsx";
import { counted } from "../../../kit/words.ts";
import { api } from "../../api.ts";
import type { Reading, Row } from "../../cast/importing.tsx";
import { type Desk, pack, unpacked } from "../../desk/desk.ts";
import { isRefusal } from "../../desk/stand-ins.ts";
import { problemWith, readJson } from "../shared/sheet-json.ts";
import { SHIP } from "./shipyard.ts";

const MOST_SHIPS = 30;

/** Return a ship without what ties it to one table: its ids and its players. Its secrecy stays. */
function detached({ record: _, externalId: _id, ...ship }: spacerock.ShipInput): spacerock.ShipInput {
  if (!Array.isArray(ship.crew)) return ship;
  return { ...ship, crew: ship.crew.map((member) => ({ ...member, controllers: undefined })) };
}

/** The file has no private notes. */
export function fileOf(ships: spacerock.Ship[]): Blob {
  const written = ships.map((ship) => ({ ...detached(ship), gamekeeperNotes: undefined }));
  return new Blob([JSON.stringify(written, undefined, 2)], { type: "application/json" });
}

export function readShips(desk: Desk, text: string, signal: AbortSignal): Promise<Reading> {
  return readJson(text, (ships) => checked(desk, text, ships, signal));
}

async function checked(desk: Desk, text: string, ships: spacerock.ShipInput[], signal: AbortSignal): Promise<Reading> {
  if (ships.length > MOST_SHIPS) throw new Refusal(`This has over ${MOST_SHIPS} ships. Split it.`);
  const rows: Row[] = [];
  const problems: common.Problem[] = [];
  for (const [place, given] of ships.entries()) {
    const value = pack(SHIP, { ...detached(given), ...(desk.isGamekeeper ? {} : { gamekeeperNotes: undefined }) });
    try {
      const reply = await api.call("edits:apply", { value, options: desk.packedOptions(SHIP) }, { signal });
      const ship = unpacked<spacerock.Ship>(reply.value);
      const about = `${ship.size}, with ${counted(ship.modules?.length ?? 0, "module")} and a crew of ${ship.crew?.length ?? 0}.`;
      rows.push({ kind: SHIP, value: ship, name: ship.name || "No name", about });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      problems.push(problemWith(text, given.name ?? "size", `Ship ${place + 1}: ${wordsFor(error)}`));
    }
  }
  return { rows, problems };
}
