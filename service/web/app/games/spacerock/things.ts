import { BookOpen, Dices, FileText, ListChecks, Pencil, Users, Wrench } from "lucide";
import type { common } from "/client/starkeeper.js";
import type { Desk } from "../../desk/desk.ts";
import { TableDesk } from "../../desk/table-desk.ts";
import { mayEdit } from "../shared/access.ts";
import type { Things } from "../things.ts";

const mayHandOut = (view: common.View, desk: Desk) => desk instanceof TableDesk && mayEdit(view, desk) && !view.pending;

export default {
  makers: [
    {
      key: "catalogue",
      title: "A ready-made ship",
      about: "From a one-seat fighter to a dreadnought, as many as you need.",
      icon: BookOpen,
      group: "Ships",
      isForPlayers: true,
      load: () => import("./stock.tsx"),
    },
    {
      key: "generate",
      title: "Roll up a ship",
      about: "Armed, fuelled and crewed by the dice.",
      icon: Dices,
      group: "Ships",
      isForPlayers: true,
      load: () => import("./generate.tsx"),
    },
    {
      key: "build",
      title: "Build step by step",
      about: "Choose its size, modules and crew, with the holds and price counted for you.",
      icon: ListChecks,
      group: "Ships",
      isForPlayers: true,
      load: () => import("./build.tsx"),
    },
    {
      key: "import",
      title: "Import or export",
      about: "Bring ships from a file, or save yours to one.",
      icon: FileText,
      group: "Ships",
      isForPlayers: true,
      load: () => import("./import.tsx"),
    },
  ],
  tools: [
    {
      key: "departments",
      label: "Departments",
      icon: Users,
      isFor: mayHandOut,
      replaces: ["assign"],
      load: () => import("./departments.tsx"),
    },
    { key: "refit", label: "Refit", icon: Wrench, isFor: mayEdit, load: () => import("./refit.tsx") },
    { key: "edit", label: "Edit", icon: Pencil, isFor: mayEdit, load: () => import("./edit.tsx") },
  ],
} satisfies Things;
