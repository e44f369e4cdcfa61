import { Crosshair, Pencil, PencilRuler, Rocket, UsersRound, Wrench } from "lucide";
import type { common } from "/client/starkeeper.js";
import type { Desk } from "../../../desk/desk.ts";
import { mayEdit } from "../../shared/access.ts";
import type { Things } from "../../things.ts";

const REFITTING = ["refit", "take-out", "buy-craft", "modernise"];
const POSTING = ["post", "dismiss"];

function isShip({ kind, piece }: common.View, desk: Desk): boolean {
  return kind === "onedice.Ship" && piece !== undefined && desk.mayAct;
}

function isActiveShip(view: common.View, desk: Desk): boolean {
  return isShip(view, desk) && !view.notice && !view.piece?.conditions.some(({ key }) => key === "destroyed");
}

/** A brief view lists no commands, so it always gets the tool. The screen then says if no work can be ordered. */
function mayRefit(view: common.View, desk: Desk): boolean {
  const { piece } = view;
  if (!piece || !isActiveShip(view, desk)) return false;
  const isBrief = !piece.facts.length && !piece.concealed;
  // A huge creature has no systems, and cannot be refitted.
  const hasSystems = piece.facts.some(({ key }) => key === "systems");
  return isBrief || (hasSystems && desk.controls(piece)) || piece.commands.some(({ id }) => REFITTING.includes(id));
}

export default {
  makers: [
    {
      key: "ship",
      title: "Build a ship",
      about: "Take a model as it comes, or fit it out and crew it, with the price counted for you.",
      icon: Rocket,
      group: "Ships",
      isForPlayers: true,
      load: () => import("./build.tsx"),
    },
    {
      key: "opponent-ships",
      title: "Opponent ships",
      about: "Fighters, frigates and worse from the book, as many as you need.",
      icon: Crosshair,
      group: "Ships",
      load: () => import("./opponents.tsx"),
    },
    {
      key: "own-ship",
      title: "A design of your own",
      about: "A ship or a huge creature, with whatever figures you give it.",
      icon: PencilRuler,
      group: "Ships",
      load: () => import("./own-design.tsx"),
    },
  ],
  tools: [
    {
      key: "refit",
      label: "Refit",
      icon: Wrench,
      isFor: mayRefit,
      replaces: REFITTING,
      load: () => import("./refit.tsx"),
    },
    {
      key: "officers",
      label: "Officers",
      icon: UsersRound,
      isFor: (view, desk) => isActiveShip(view, desk) && desk.isGamekeeper,
      replaces: POSTING,
      load: () => import("./officers.tsx"),
    },
    {
      key: "edit",
      label: "Edit",
      icon: Pencil,
      isFor: (view, desk) => isShip(view, desk) && mayEdit(view, desk),
      load: () => import("./edit.tsx"),
    },
  ],
} satisfies Things;
