export type GameKey = "onedice" | "spacerock" | "serenity" | "adventure" | "empires";

export const GAMES: Record<GameKey, { name: string; about: string }> = {
  onedice: { name: "OneDice Space", about: "Adventurers, ships and star maps, all on one six-sided die." },
  spacerock: { name: "Space Rock", about: "Ship battles in which each player runs a department." },
  serenity: { name: "Serenity", about: "Gunfights, wounds and long trips, by the house rules." },
  adventure: { name: "Adventure System", about: "A small game for each job aboard, from slicing to surgery." },
  empires: { name: "Space Empires", about: "Fleets, budgets and invasions." },
};

export const GAME_KEYS = Object.keys(GAMES) as GameKey[];

/** Return the game of a kind such as `onedice.Ship`. A kind that all games share, such as a note, has none. */
export function gameOf(kind: string): GameKey | undefined {
  return GAME_KEYS.find((game) => kind.startsWith(`${game}.`));
}
