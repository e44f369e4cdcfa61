import { Car, ChevronsUp, Dices, FileText, ListChecks, Pencil, ShoppingCart, Skull, Swords, Users } from "lucide";
import type { common } from "/client/starkeeper.js";
import type { Desk } from "../../../desk/desk.ts";
import { mayEdit, mayOffer, mayPlay } from "../../shared/access.ts";
import type { Things } from "../../things.ts";

const SHOPPING = ["buy", "buy-weapon", "buy-armour", "buy-implant", "buy-attachment", "pay", "sell"];
const TRAINING = ["level-up", "raise-ability", "raise-skill"];
const EDITED = ["onedice.Character", "onedice.Mooks", "onedice.Vehicle"];

function isActiveCharacter(view: common.View, desk: Desk): boolean {
  return view.kind === "onedice.Character" && mayPlay(view, desk);
}

export default {
  makers: [
    {
      key: "generate",
      title: "Roll up an Adventurer",
      about: "Choose as much or as little as you like, and the dice do the rest.",
      icon: Dices,
      group: "Characters",
      isForPlayers: true,
      load: () => import("./generate.tsx"),
    },
    {
      key: "build",
      title: "Build step by step",
      about: "Make every choice yourself, with the points counted for you.",
      icon: ListChecks,
      group: "Characters",
      isForPlayers: true,
      load: () => import("./build.tsx"),
    },
    {
      key: "crew",
      title: "A whole crew",
      about: "A party and their ship, ready to play tonight.",
      icon: Users,
      group: "Characters",
      load: () => import("./crew.tsx"),
    },
    {
      key: "import",
      title: "Import or export",
      about: "Characters, ships and vehicles, as stat blocks or a spreadsheet.",
      icon: FileText,
      group: "Characters",
      isForPlayers: true,
      load: () => import("./import.tsx"),
    },
    {
      key: "opponents",
      title: "Opponents from the book",
      about: "Thieves, soldiers, beasts and bystanders, as many as you need.",
      icon: Skull,
      group: "Opponents and vehicles",
      load: () => import("./opponents.tsx"),
    },
    {
      key: "mooks",
      title: "Mooks",
      about: "A nameless crowd that fights as one, and falls at a blow.",
      icon: Swords,
      group: "Opponents and vehicles",
      load: () => import("./mooks.tsx"),
    },
    {
      key: "vehicle",
      title: "A vehicle",
      about: "Hover cars, tanks and boats, or one of your own.",
      icon: Car,
      group: "Opponents and vehicles",
      load: () => import("./vehicle.tsx"),
    },
  ],
  tools: [
    {
      key: "level",
      label: "Level up",
      icon: ChevronsUp,
      isFor: (view, desk) => isActiveCharacter(view, desk) && mayOffer(view, TRAINING),
      replaces: TRAINING,
      load: () => import("./level-up.tsx"),
    },
    {
      key: "shop",
      label: "Shop",
      icon: ShoppingCart,
      isFor: isActiveCharacter,
      replaces: SHOPPING,
      load: () => import("./shop.tsx"),
    },
    {
      key: "edit",
      label: "Edit",
      icon: Pencil,
      isFor: (view, desk) => EDITED.includes(view.kind) && mayEdit(view, desk),
      load: () => import("./edit.tsx"),
    },
  ],
} satisfies Things;
