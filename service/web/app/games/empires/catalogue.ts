// The game's lists, with the homebrew added.
import type { empires } from "/client/starkeeper.js";
import type { Option } from "../../../kit/choices.tsx";
import { useLoad } from "../../../kit/load.tsx";
import { counted } from "../../../kit/words.ts";
import { api, once, withHomebrew } from "../../api.ts";
import type { Desk } from "../../desk/desk.ts";

export interface Catalogue {
  hulls: empires.Hull[];
  technologies: empires.Technology[];
  drives: empires.Drive[];
  units: empires.Unit[];
  populations: empires.Population[];
  governments: empires.Government[];
  ships: empires.StockShip[];
}

async function fetchCatalogue(): Promise<Catalogue> {
  const lists = await Promise.all([
    api.get("empires/catalog/hulls"),
    api.get("empires/catalog/technologies"),
    api.get("empires/catalog/drives"),
    api.get("empires/catalog/units"),
    api.get("empires/catalog/populations"),
    api.get("empires/catalog/governments"),
    api.get("empires/catalog/ships"),
  ]);
  return Object.assign({}, ...lists);
}

export function useCatalogue(desk: Desk) {
  const { homebrew } = desk.options("empires");
  const load = async (): Promise<Catalogue> => {
    const catalogue = await once("empires/catalogue", fetchCatalogue);
    return {
      ...catalogue,
      hulls: withHomebrew(catalogue.hulls, homebrew?.hulls),
      technologies: withHomebrew(catalogue.technologies, homebrew?.technologies),
      drives: withHomebrew(catalogue.drives, homebrew?.drives),
      units: withHomebrew(catalogue.units, homebrew?.units),
    };
  };
  return useLoad(load, [JSON.stringify(homebrew)]);
}

/** Return the technologies that can be researched. */
export const researched = ({ technologies }: Catalogue) => technologies.filter(({ development }) => development);

function pace(work: string, years: number): string {
  return years ? `${work} is ${counted(Math.abs(years), "year")} ${years > 0 ? "slower" : "quicker"}.` : "";
}

function traitsOf(government: empires.Government): string {
  const traits = [
    pace("Research", government.researchYears),
    pace("Settling", government.colonyYears),
    pace("Terraforming", government.terraformingYears),
    government.restrained && "Enemies surrender to it more readily.",
    government.respectful && "It will not attack allies or primitives.",
    government.neverSurrenders && "It never surrenders.",
    government.commanderBonus > 0 && "Its commanders are better.",
    government.commanderAdvancement < 0 && "Its commanders advance slowly.",
    government.xenophobic && "It is hard to make terms with.",
  ];
  return traits.filter(Boolean).join(" ");
}

export function governmentOptions({ governments }: Catalogue): Option[] {
  const listed = governments.map((one) => ({ value: one.name, label: one.name, help: traitsOf(one) }));
  return [{ value: "", label: "None in particular" }, ...listed];
}

export function driveOptions({ drives }: Catalogue): Option[] {
  return drives.map(({ name, jumpsPerYear, jumpRange }) => ({
    value: name,
    label: name,
    help: `${counted(jumpsPerYear, "jump")} a year, each as far as ${jumpRange}. The faster fleet sets a battle's range.`,
  }));
}
