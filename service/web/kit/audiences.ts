import type { common } from "/client/starkeeper.js";
import type { Option } from "./choices.tsx";

const EVERYONE: Option<common.Visibility> = { value: "VISIBILITY_UNSPECIFIED", label: "Everyone" };
const GAMEKEEPERS_AUDIENCES: Option<common.Visibility>[] = [
  EVERYONE,
  { value: "VISIBILITY_GAMEKEEPER", label: "Only me" },
];
const PLAYERS_AUDIENCES: Option<common.Visibility>[] = [
  EVERYONE,
  { value: "VISIBILITY_GAMEKEEPER", label: "Private", help: "You and the Gamekeeper." },
  { value: "VISIBILITY_BLIND", label: "Blind", help: "The Gamekeeper, and not you." },
];

/** Return the choices of who sees a roll at a table. The first is the default. */
export function audiencesFor(isGamekeeper: boolean): Option<common.Visibility>[] {
  return isGamekeeper ? GAMEKEEPERS_AUDIENCES : PLAYERS_AUDIENCES;
}
