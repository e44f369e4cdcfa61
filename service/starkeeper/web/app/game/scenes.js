// Fights, battles and challenges have one shape in the API. This is the little in which they differ.
// `holds` says which field of a participant takes each kind of thing, and `sides` are the players' and the others'.

import { standIn, toldApart } from "../ui/words.js";

export const SCENES = {
  "onedice.Fight": {
    calls: "onedice/fights",
    list: "combatants",
    holds: { "onedice.Character": "character", "onedice.Mooks": "mooks", "onedice.Vehicle": "vehicle" },
    sides: ["adventurers", "opponents"],
    start: { distance: 10 },
  },
  "onedice.Battle": {
    calls: "onedice/battles",
    list: "combatants",
    holds: { "onedice.Ship": "ship" },
    sides: ["Adventurers", "Opponents"],
    start: { range: "BATTLE_RANGE_LONG" },
    hasDetection: true,
  },
  "spacerock.Battle": {
    calls: "spacerock/battles",
    list: "combatants",
    holds: { "spacerock.Ship": "ship" },
    sides: ["crew", "enemy"],
  },
  "serenity.Fight": {
    calls: "serenity/fights",
    list: "combatants",
    holds: { "serenity.Character": "character" },
    sides: ["crew", "opponents"],
  },
  "adventure.Challenge": { calls: "adventure/challenges", holds: {}, sides: [] },
  "empires.Battle": {
    calls: "empires/battles",
    list: "fleets",
    holds: { "empires.Ship": "ship" },
    sides: ["First fleet", "Second fleet"],
  },
};

/** The field that holds the state: `fight`, `battle` or `challenge`. */
export const nounOf = (kind) => kind.split(".")[1].toLowerCase();

/** Return each participant, with its `side`, its `body` (the character or ship) and a `name`. */
export function participantsOf(state = {}) {
  const inFleets = state.fleets?.flatMap(({ side, combatants }) => combatants.map((one) => ({ ...one, side })));
  const found = (state.combatants ?? state.participants ?? inFleets ?? []).map((one) => {
    const body = one.character ?? one.ship ?? one.mooks ?? one.vehicle ?? {};
    return { ...one, body, name: body.name || standIn(one.id, "ship" in one) };
  });
  return toldApart(found);
}
