import { BookOpen, Flag, ListChecks, Pencil } from "lucide";
import { mayEdit } from "../shared/access.ts";
import type { Things } from "../things.ts";

export default {
  makers: [
    {
      key: "empire",
      title: "Found an empire",
      about: "Its name and government. Its fleets and armies are kept under Campaign.",
      icon: Flag,
      group: "Empires",
      load: () => import("./found.tsx"),
    },
    {
      key: "catalogue",
      title: "Ready-made ships",
      about: "Numbered copies of a stock design, or of one of your own.",
      icon: BookOpen,
      group: "Ships and bases",
      isForPlayers: true,
      load: () => import("./stock.tsx"),
    },
    {
      key: "design",
      title: "Design a ship",
      about: "Choose its hull, drive and fittings, with the slots and cost counted for you.",
      icon: ListChecks,
      group: "Ships and bases",
      isForPlayers: true,
      load: () => import("./design.tsx"),
    },
  ],
  tools: [{ key: "edit", label: "Edit", icon: Pencil, isFor: mayEdit, load: () => import("./edit.tsx") }],
} satisfies Things;
