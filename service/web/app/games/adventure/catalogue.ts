// The roles and the skills, with the homebrew added.
import type { adventure } from "/client/starkeeper.js";
import { useLoad } from "../../../kit/load.tsx";
import { api, once, withHomebrew } from "../../api.ts";
import type { Desk } from "../../desk/desk.ts";

export const CHARACTER = "adventure.Character";
export const VEHICLE = "adventure.Vehicle";

export interface Catalogue {
  roles: adventure.Role[];
  skills: adventure.Skill[];
  stockRank: number;
}

export function useCatalogue(desk: Desk) {
  const { homebrew } = desk.options("adventure");
  const load = async (): Promise<Catalogue> => {
    const [{ roles, stockRank }, { skills }] = await once("adventure/catalogue", () =>
      Promise.all([api.get("adventure/catalog/roles"), api.get("adventure/catalog/skills")]),
    );
    return { roles, stockRank, skills: withHomebrew(skills, homebrew?.skills) };
  };
  return useLoad(load, [JSON.stringify(homebrew)]);
}

/** Return the skills and ranks that a role starts with. */
export function stockSkills(role: adventure.Role | undefined, { stockRank }: Catalogue): Record<string, number> {
  return Object.fromEntries((role?.skills ?? []).map((name) => [name, stockRank]));
}
