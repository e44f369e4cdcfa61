// Each game's screens for life between scenes. A game with none has no Campaign section.
import type { Desk } from "../desk/desk.ts";
import { GAME_KEYS, type GameKey, gameOf } from "../games/games.ts";
import type { Loader } from "../lazy.tsx";

export interface CampaignProps {
  desk: Desk;
  /** The parts of the address after `campaign/GAME`. */
  path: string[];
}

export interface Campaign {
  screen: Loader<CampaignProps>;
  /** The Gamekeeper's buttons for the whole party, which the cast shows under the party's cards. */
  party?: Loader<{ desk: Desk }>;
}

export const CAMPAIGNS: { [Game in GameKey]?: Campaign } = {
  onedice: {
    screen: () => import("../games/onedice/campaign/campaign.tsx"),
    party: () => import("../games/onedice/campaign/whole-party.tsx"),
  },
  empires: { screen: () => import("../games/empires/campaign/campaign.tsx") },
  serenity: {
    screen: () => import("../games/serenity/campaign/campaign.tsx"),
    party: () => import("../games/serenity/campaign/whole-crew.tsx"),
  },
  adventure: {
    screen: () => import("../games/adventure/campaign.tsx"),
    party: () => import("../games/adventure/whole-party.tsx"),
  },
};

/** Return the games at a desk that have a campaign, with the desk's main game first. */
export function campaignsAt(desk: Desk): GameKey[] {
  const present = new Set(desk.everything.map(({ kind }) => gameOf(kind)));
  const games = new Set([desk.game, ...GAME_KEYS.filter((game) => present.has(game))]);
  return [...games].filter((game) => CAMPAIGNS[game]);
}
