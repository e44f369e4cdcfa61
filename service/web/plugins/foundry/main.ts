import { keepChat } from "./documents/chat.ts";
import { followingCombat } from "./documents/combats.ts";
import { keepDocuments } from "./documents/mirror.ts";
import { BARS, PieceModel } from "./documents/piece-model.ts";
import { keepDistances } from "./map/distances.ts";
import { drawOwnView, OwnBarsToken } from "./map/own-view.ts";
import { noteWorldChange, registerSettings, takeSeat } from "./session.ts";
import { inform } from "./text.ts";
import { PieceSheet } from "./windows/piece-sheet.tsx";
import { openTable } from "./windows/table-window.tsx";
import { addWaysIn, openWhenNeeded } from "./windows/ways-in.ts";

const WORLD_CHANGES = [
  "userConnected",
  "updateUser",
  "deleteActor",
  "createToken",
  "deleteToken",
  "targetToken",
  "createCombat",
  "updateCombat",
  "deleteCombat",
  "deleteScene",
  "canvasReady",
] as const;

function leadToTheTurn(): void {
  inform("Starkeeper decides whose turn it is. Play, undo or end the scene in the Starkeeper window.");
  openTable("Turn");
}

Hooks.once("init", () => {
  CONFIG.Actor.dataModels.piece = PieceModel;
  CONFIG.Actor.trackableAttributes = { piece: { bar: BARS.map((name) => `bars.${name}`), value: [] } };
  CONFIG.Token.documentClass = OwnBarsToken;
  CONFIG.Combat.documentClass = followingCombat(leadToTheTurn);
  foundry.applications.apps.DocumentSheetConfig.registerSheet(Actor, "starkeeper", PieceSheet, {
    types: ["piece"],
    label: "Starkeeper",
    makeDefault: true,
  });
  registerSettings();
  addWaysIn();
});

Hooks.once("ready", () => {
  for (const hook of WORLD_CHANGES) Hooks.on(hook, noteWorldChange);
  takeSeat();
  keepDocuments();
  keepChat();
  keepDistances();
  drawOwnView();
  openWhenNeeded();
});
