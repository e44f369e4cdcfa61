// What the parts of a ship's form share, whether the ship is new or is being edited.
import type { spacerock } from "/client/starkeeper.js";
import type { Option } from "../../../kit/choices.tsx";
import { TYPING_PAUSE, useLoad } from "../../../kit/load.tsx";
import { api, once, withHomebrew } from "../../api.ts";
import type { Desk } from "../../desk/desk.ts";

export const SHIP = "spacerock.Ship";

export type ShipChoices = spacerock.ListShipChoicesResponse;

export interface PartProps {
  desk: Desk;
  ship: spacerock.ShipInput;
  /** The server's totals and choices for the ship. They lag a little behind the form. */
  choices: ShipChoices;
  change(part: spacerock.ShipInput): void;
  fault(path: string): string | undefined;
}

export const DEPARTMENTS: Option<spacerock.Department>[] = [
  { value: "DEPARTMENT_PILOTING", label: "Piloting", help: "Flies, evades, rams and jumps." },
  { value: "DEPARTMENT_WEAPONS", label: "Weapons", help: "Fires one of the guns." },
  { value: "DEPARTMENT_ENGINEERING", label: "Engineering", help: "Spends energy to boost the shields or the others." },
  { value: "DEPARTMENT_SYSTEMS", label: "Systems", help: "Plots jumps, and switches modules on." },
  { value: "DEPARTMENT_COMMAND", label: "Command", help: "Gives someone a second try at a roll." },
];

export const SCORES: Option<spacerock.Score>[] = [
  { value: "SCORE_HULL", label: "Hull" },
  { value: "SCORE_ENGINES", label: "Engines" },
  { value: "SCORE_SYSTEMS", label: "Systems" },
];

export function departmentName(department: spacerock.Department | undefined): string {
  return DEPARTMENTS.find(({ value }) => value === department)?.label ?? "No department";
}

export function useChoices(desk: Desk, ship: spacerock.ShipInput) {
  return useLoad((signal) => desk.tryOut("spacerock/shipChoices:list", { ship }, signal), [ship], TYPING_PAUSE);
}

export function useSizes(desk: Desk): spacerock.Size[] {
  const book = useLoad(() => once("spacerock/sizes", () => api.get("spacerock/catalog/sizes")), []).value?.sizes;
  const sizes = withHomebrew(book ?? [], desk.options("spacerock").homebrew?.sizes);
  return sizes.sort((one, other) => one.holds - other.holds);
}
