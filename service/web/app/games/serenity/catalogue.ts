// The game's lists, with the homebrew added.
import type { serenity } from "/client/starkeeper.js";
import { useLoad } from "../../../kit/load.tsx";
import { byName } from "../../../kit/words.ts";
import { api, once, withHomebrew } from "../../api.ts";
import type { Desk } from "../../desk/desk.ts";

export interface Catalogue {
  skills: string[];
  weapons: serenity.Weapon[];
  armour: serenity.Armour[];
  prices: serenity.Price[];
}

export function useCatalogue(desk: Desk) {
  const { homebrew } = desk.options("serenity");
  const load = async (): Promise<Catalogue> => {
    const [{ skills }, { weapons }, { armour }, { prices }] = await once("serenity/catalogue", () =>
      Promise.all([
        api.get("serenity/catalog/skills"),
        api.get("serenity/catalog/weapons"),
        api.get("serenity/catalog/armour"),
        api.get("serenity/catalog/prices"),
      ]),
    );
    // Homebrew cannot change a skill's spelling, so here the game's own entries replace the homebrew's.
    const allSkills = withHomebrew(homebrew?.skills ?? [], skills);
    return {
      skills: allSkills.map(({ name }) => name).sort(byName),
      weapons: withHomebrew(weapons, homebrew?.weapons),
      armour: withHomebrew(armour, homebrew?.armour),
      prices: withHomebrew(prices, homebrew?.prices),
    };
  };
  return useLoad(load, [JSON.stringify(homebrew)]);
}
