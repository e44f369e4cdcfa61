import {
  Coins,
  Contact,
  type IconNode,
  NotebookPen,
  Orbit,
  Plug,
  Printer,
  Scale,
  ScrollText,
  Settings,
  Swords,
  Users,
} from "lucide";
import { campaignsAt } from "./campaign/campaigns.ts";
import type { Desk } from "./desk/desk.ts";
import { MAP_KINDS } from "./desk/map-parts.ts";
import { TableDesk } from "./desk/table-desk.ts";
import type { Loader } from "./lazy.tsx";

export interface SectionProps {
  desk: Desk;
  /** The parts of the address after the section's own. */
  path: string[];
}

export interface Section {
  /** Its part of the address. */
  key: string;
  label: string;
  icon: IconNode;
  load: Loader<SectionProps>;
  /** Whether a desk has this section. This may read signals. */
  isAt?(desk: Desk): boolean;
}

const hasMaps = (desk: Desk) => desk.game === "onedice" || desk.all(...MAP_KINDS).length > 0;

/** The sections of a game or a table. A phone's bar has room for the first four, and the rest are under More. */
export const SECTIONS: Section[] = [
  { key: "scenes", label: "Scenes", icon: Swords, load: () => import("./scenes/scenes.tsx") },
  { key: "cast", label: "Cast", icon: Users, load: () => import("./cast/cast.tsx") },
  { key: "map", label: "Map", icon: Orbit, load: () => import("./map/map.tsx"), isAt: hasMaps },
  {
    key: "campaign",
    label: "Campaign",
    icon: Coins,
    load: () => import("./campaign/campaign.tsx"),
    isAt: (desk) => campaignsAt(desk).length > 0,
  },
  { key: "notes", label: "Notes", icon: NotebookPen, load: () => import("./notes/notes.tsx") },
  { key: "log", label: "Log", icon: ScrollText, load: () => import("./log/log.tsx") },
  { key: "print", label: "Print", icon: Printer, load: () => import("./print/print.tsx") },
  { key: "rules", label: "Rules", icon: Scale, load: () => import("./rules/rules.tsx") },
  {
    key: "people",
    label: "People",
    icon: Contact,
    load: () => import("./club/people-section.tsx"),
    isAt: (desk) => desk instanceof TableDesk,
  },
  {
    key: "plugins",
    label: "Plugins",
    icon: Plug,
    load: () => import("./plugins/plugins.tsx"),
    isAt: (desk) => desk instanceof TableDesk,
  },
  { key: "settings", label: "Settings", icon: Settings, load: () => import("./settings/settings.tsx") },
];
