// The ways into Print from other sections.
import { Printer } from "lucide";
import type { common } from "/client/starkeeper.js";
import { LinkButton } from "../../kit/button.tsx";
import type { Desk } from "../desk/desk.ts";

/** The print that has each kind of sheet. */
export const SHEET_PRINTS: Record<string, string> = {
  "onedice.Character": "sheets",
  "onedice.Mooks": "opponents",
  "onedice.Ship": "ships",
  "spacerock.Ship": "ships",
  "serenity.Character": "sheets",
  "serenity.Ship": "ships",
  "adventure.Character": "sheets",
  "empires.Ship": "ships",
};

/** What is printed of each kind of battle. */
export const BATTLE_PRINTS: Record<string, string> = {
  "onedice.Battle": "Print a report",
  "empires.Battle": "Print a report",
  "spacerock.Battle": "Print the battlespace",
};

/** Whether a sheet has a print. A player who knows only part of one has nothing to put on it. */
export function isPrintable(desk: Desk, { kind, pending, piece }: common.View): boolean {
  return kind in SHEET_PRINTS && !pending && (desk.isGamekeeper || !piece?.concealed);
}

export function PrintSheet({ desk, view }: { desk: Desk; view: common.View }) {
  if (!isPrintable(desk, view)) return null;
  return (
    <LinkButton icon={Printer} label={`Print: ${view.piece?.name}`} to={desk.to("print", "sheet", view.recordId)}>
      Print
    </LinkButton>
  );
}

/** A link to a handout. `path` is a note's id, or a map's id and then a place's. */
export function PrintHandout({ desk, name, path }: { desk: Desk; name: string; path: string[] }) {
  return (
    <LinkButton icon={Printer} label={`Print a handout: ${name}`} to={desk.to("print", "handout", ...path)}>
      Print a handout
    </LinkButton>
  );
}

/** A link to the print of a scene, or nothing if its kind has none. */
export function PrintBattle({ desk, id }: { desk: Desk; id: string }) {
  const words = BATTLE_PRINTS[desk.views.value.get(id)?.kind ?? ""];
  if (!words) return null;
  return (
    <LinkButton icon={Printer} to={desk.to("print", "battle", id)}>
      {words}
    </LinkButton>
  );
}
