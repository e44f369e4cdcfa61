// The ship builder's draft, and the calls that turn it into a ship.
import { type onedice, StarkeeperError } from "/client/starkeeper.js";
import { faultIn } from "../../../../kit/problems.tsx";
import { namesForCopies } from "../../../cast/copies.ts";
import type { Desk, Request } from "../../../desk/desk.ts";
import { ADVANCED } from "./models.ts";
import { type Counts, craftIn, improvementsIn, isCraft, listChoices, only, withCraft } from "./outfitting.tsx";
import { type Post, readOfficers, stillHere } from "./stations.tsx";

export const BLANK = {
  model: "",
  isAdvanced: false,
  era: "ERA_UNSPECIFIED" as onedice.Era,
  budget: undefined as number | undefined,
  /** The improvements, and the small craft. */
  counts: {} as Counts,
  posts: [] as Post[],
  name: "",
  notes: "",
  credits: undefined as number | undefined,
  npc: false,
};

export type Build = typeof BLANK;

export interface Built {
  /** The ship so far, without any fittings that were refused. */
  ship: onedice.Ship;
  choices: onedice.RefitChoice[];
  /** The reason for each refused fitting, by its key in `counts`. */
  faults: Record<string, string>;
  warnings: string[];
}

export function nameFor(desk: Desk, { name, model }: Build): string {
  return name.trim() || (namesForCopies(desk, model, 1)[0] ?? model);
}

/** Build the ship, leaving out each fitting that the server refuses. Return null until a model is chosen. */
export async function workOut(desk: Desk, build: Build, signal: AbortSignal): Promise<Built | null> {
  const { model, isAdvanced, era, counts, notes, npc, credits } = build;
  if (!model) return null;
  const officers = await readOfficers(desk, stillHere(desk, build.posts), {}, signal);
  const basis: Request<"onedice/ships:build"> = { name: nameFor(desk, build), model, era, notes, npc, officers };
  if (isAdvanced) basis.techLevel = ADVANCED;
  const faults: Built["faults"] = {};
  const attempt = async (): Promise<onedice.BuildShipResponse> => {
    const improvements = improvementsIn(only(counts, (key) => !faults[key] && !isCraft(key)));
    const craft = craftIn(only(counts, (key) => !faults[key] && isCraft(key)));
    try {
      return await desk.tryOut("onedice/ships:build", { ...basis, improvements, craft }, signal);
    } catch (error) {
      const found = [
        ...improvements.map(({ name }, place) => [name, faultIn(error, `improvements[${place}]`)]),
        ...craft.map(({ kind }, place) => [kind, faultIn(error, `craft[${place}]`)]),
      ].filter(([, fault]) => fault);
      if (!(error instanceof StarkeeperError) || !found.length) throw error;
      Object.assign(faults, Object.fromEntries(found));
      return attempt();
    }
  };
  const { ship, warnings } = await attempt();
  const choices = withCraft(await listChoices(desk, ship, signal));
  return { ship: { ...ship, credits }, choices, faults, warnings };
}
