// The Adventure System's red and green dice show symbols, which the API takes as the numbers of a d8 (ruling `dice`).
const SYMBOLS = {
  red: ["Blank", "Blank", "Focus", "Focus", "Hit", "Hit", "Hit", "Critical"],
  green: ["Blank", "Blank", "Blank", "Focus", "Focus", "Evade", "Evade", "Evade"],
};

/** Return the symbol on each face of the die that is rolled for this purpose, if that die has symbols. */
export function symbolsFor(purpose: string): string[] | undefined {
  return Object.entries(SYMBOLS).find(([colour]) => purpose.endsWith(`(${colour} die)`))?.[1];
}
