// What each game adds to the cast's screens: makers, which add things, and tools, which work on one thing.
import type { IconNode } from "lucide";
import type { common } from "/client/starkeeper.js";
import type { Desk } from "../desk/desk.ts";
import type { Loader } from "../lazy.tsx";
import type { GameKey } from "./games.ts";

export interface MakerProps {
  desk: Desk;
  /** The parts of the address after the maker's own, such as a step. */
  path: string[];
}

/** A screen that adds to the cast, at `cast/add/GAME/KEY`. */
export interface Maker {
  key: string;
  title: string;
  about: string;
  icon: IconNode;
  /** The heading that it goes under, such as `Characters`. */
  group: string;
  /** Whether a player may use it too. What a player makes awaits the Gamekeeper's approval. */
  isForPlayers?: boolean;
  load: Loader<MakerProps>;
}

export interface ToolProps extends MakerProps {
  /** The record's id. */
  id: string;
}

/** A screen that works on one thing, at `cast/ID/KEY`. Its sheet has a button for it. */
export interface Tool {
  key: string;
  label: string;
  icon: IconNode;
  /** Whether this viewer can use it on this thing now. */
  isFor(view: common.View, desk: Desk): boolean;
  /** The ids of the commands that this tool replaces. The sheet leaves those commands out. */
  replaces?: string[];
  load: Loader<ToolProps>;
}

export interface Things {
  makers: Maker[];
  tools: Tool[];
}

const THINGS: Record<GameKey, () => Promise<{ default: Things }>> = {
  onedice: () => import("./onedice/things.ts"),
  spacerock: () => import("./spacerock/things.ts"),
  serenity: () => import("./serenity/things.ts"),
  adventure: () => import("./adventure/things.ts"),
  empires: () => import("./empires/things.ts"),
};

export async function thingsOf(game: GameKey | undefined): Promise<Things> {
  return game ? (await THINGS[game]()).default : { makers: [], tools: [] };
}
