// The book's lists, with the homebrew added.
import type { onedice } from "/client/starkeeper.js";
import { useLoad } from "../../../../kit/load.tsx";
import { api, once, withHomebrew } from "../../../api.ts";
import type { Desk } from "../../../desk/desk.ts";

export interface Catalogue {
  species: onedice.Species[];
  jobs: onedice.Job[];
  skills: onedice.Skill[];
}

const ANYONE = { strong: 1, clever: 1, quick: 1 };

const rulesOf = (desk: Desk) => JSON.stringify(desk.options("onedice"));

/** Load the species, jobs and skills of the house rules' era. With `everyEra`, load those of all eras. */
export function useCatalogue(desk: Desk, everyEra = false) {
  const load = async (): Promise<Catalogue> => {
    const { homebrew, characters } = desk.options("onedice");
    const era = everyEra ? undefined : characters?.era;
    const [{ species }, { jobs }, { skills }] = await once(`onedice/people/${era}`, () =>
      Promise.all([
        api.get("onedice/catalog/species", { era }),
        api.get("onedice/catalog/jobs", { era }),
        api.get("onedice/catalog/skills", { era }),
      ]),
    );
    return {
      species: withHomebrew(species, homebrew?.species),
      jobs: withHomebrew(jobs, homebrew?.jobs),
      skills: withHomebrew(skills, homebrew?.skills),
    };
  };
  return useLoad(load, [rulesOf(desk)]);
}

/** Load every weapon and piece of gear, with its effect in words. */
export function useWares(desk: Desk): onedice.Ware[] {
  const load = (signal: AbortSignal) => desk.tryOut("onedice/shopChoices:list", { character: ANYONE }, signal);
  return useLoad(load, [rulesOf(desk)]).value?.wares ?? [];
}

export function useWeapons(desk: Desk): onedice.Weapon[] {
  const book = useLoad(() => once("onedice/people/weapons", () => api.get("onedice/catalog/weapons")), []);
  return withHomebrew(book.value?.weapons ?? [], desk.options("onedice").homebrew?.weapons);
}

export function useVehicles() {
  const load = async () => (await once("onedice/people/vehicles", () => api.get("onedice/catalog/vehicles"))).vehicles;
  return useLoad(load, []);
}

export function useHighestLevel(desk: Desk): number | undefined {
  const load = (signal: AbortSignal) => desk.tryOut("onedice/levelChoices:list", { character: ANYONE }, signal);
  const levels = useLoad(load, [rulesOf(desk)]).value?.levels;
  return levels && levels.length + 1;
}

/** Whether a species takes a job. Droids and most animals have their own skills instead. */
export const takesJob = (species: onedice.Species | undefined): boolean => species?.skillPoints === undefined;
