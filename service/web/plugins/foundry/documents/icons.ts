export function iconPath(name: "person" | "ship" | "condition" | "down" | "star"): string {
  return `systems/${game.system.id}/icons/${name}.svg`;
}

/** Return Foundry's own icon for a condition where it has one, such as `stun` for `stunned`. */
export function conditionIcon(key: string): string {
  // `statusEffects` is a list in version 13, and is keyed by id in version 14.
  const known = Object.values(CONFIG.statusEffects).find(({ id }) => id && key.startsWith(id));
  return known?.img ?? iconPath("condition");
}
