import type { spacerock } from "/client/starkeeper.js";
import { Loaded, useLoad } from "../../../../kit/load.tsx";
import { listing } from "../../../../kit/words.ts";
import { api, once } from "../../../api.ts";
import type { Desk } from "../../../desk/desk.ts";
import { Conflict, type ConflictRules, type Foe } from "../../../encounters/conflict.tsx";
import type { SetUpProps } from "../../../encounters/kinds.ts";
import { choice, optionalNumber, toggle } from "../../../encounters/settings.tsx";
import { Battlespace, bandsIn } from "./battlespace.tsx";

const FACING = choice("details.facing", "Facing", [
  [undefined, "Towards its foes"],
  ["FACING_LEFT", "Left"],
  ["FACING_RIGHT", "Right"],
]);

const RULES: Omit<ConflictRules, "foes"> = {
  holds: { "spacerock.Ship": "ship" },
  sides: ["Crew", "Enemy"],
  most: 30,
  figures({ body }) {
    const { size, modules = [] } = body as Partial<spacerock.Ship>;
    return `${size}. ${listing(modules.map(({ name }) => name)) || "No modules"}.`;
  },
  settings: [],
  Extra: Battlespace,
  entrantSettings: (_, { settings }) => [
    optionalNumber("details.band", "Starts in band", 1, bandsIn(settings), "At its side's end"),
    FACING,
    toggle("details.structure", "It counts as a structure", "Other ships must slow down to pass it."),
  ],
};

/** Build each stock ship. A design lists only its extra modules, and building adds its crew and standard modules. */
async function stockShips(desk: Desk, signal: AbortSignal): Promise<Foe[]> {
  const { ships } = await once("spacerock/ships", () => api.get("spacerock/catalog/ships"));
  const build = async ({ about: _, ...design }: spacerock.StockShip): Promise<Foe> => {
    const { ship } = await desk.tryOut("spacerock/ships:build", { ...design, dice: { seed: "stock" } }, signal);
    return { group: "Stock ships", field: "ship", body: { ...ship, npc: true } };
  };
  return Promise.all(ships.map(build));
}

export default function SetUpBattle(props: SetUpProps) {
  const stock = useLoad((signal) => stockShips(props.desk, signal), [props.desk]);
  return <Loaded from={stock}>{(foes) => <Conflict {...props} rules={{ ...RULES, foes }} />}</Loaded>;
}
