// The six kinds of scene, with the calls and the set-up screen of each.
import { Crosshair, type IconNode, Puzzle, Radar, Rocket, Shield, Swords } from "lucide";
import type { Desk, Kind, Route } from "../desk/desk.ts";
import type { GameKey } from "../games/games.ts";
import type { Loader } from "../lazy.tsx";
import type { Prepared } from "./keeping.ts";

export interface SetUpProps {
  desk: Desk;
  scene: SceneKind;
  /** The parts of the address after the kind's own. */
  path: string[];
  /** The encounter that is being edited, unless it is a new one. */
  prepared?: Prepared | undefined;
}

export interface SceneKind {
  /** Its part of the address. */
  key: string;
  game: GameKey;
  /** The field that holds the scene in its calls. */
  noun: "fight" | "battle" | "challenge";
  title: string;
  about: string;
  icon: IconNode;
  kind: Kind;
  start: Route;
  forecast?: Route;
  /** Whether the rules reveal its hidden pieces as they are detected. */
  hasDetection?: boolean;
  load: Loader<SetUpProps>;
}

export const SCENE_KINDS: SceneKind[] = [
  {
    key: "onedice-fight",
    game: "onedice",
    noun: "fight",
    title: "A fight",
    about: "Adventurers against foes, mooks and vehicles.",
    icon: Swords,
    kind: "onedice.Fight",
    start: "onedice/fights:start",
    forecast: "onedice/fights:forecast",
    load: () => import("../games/onedice/scenes/fight.tsx"),
  },
  {
    key: "onedice-battle",
    game: "onedice",
    noun: "battle",
    title: "A space battle",
    about: "Ship against ship, from first contact to boarding.",
    icon: Radar,
    kind: "onedice.Battle",
    start: "onedice/battles:start",
    forecast: "onedice/battles:forecast",
    hasDetection: true,
    load: () => import("../games/onedice/scenes/battle.tsx"),
  },
  {
    key: "spacerock-battle",
    game: "spacerock",
    noun: "battle",
    title: "A ship battle",
    about: "Ships on a line of bands, among asteroids and worse.",
    icon: Rocket,
    kind: "spacerock.Battle",
    start: "spacerock/battles:start",
    forecast: "spacerock/battles:forecast",
    load: () => import("../games/spacerock/scenes/battle.tsx"),
  },
  {
    key: "serenity-fight",
    game: "serenity",
    noun: "fight",
    title: "A gunfight",
    about: "The crew against whoever objects, with guns or fists.",
    icon: Crosshair,
    kind: "serenity.Fight",
    start: "serenity/fights:start",
    forecast: "serenity/fights:forecast",
    load: () => import("../games/serenity/scenes/fight.tsx"),
  },
  {
    key: "challenge",
    game: "adventure",
    noun: "challenge",
    title: "A challenge",
    about: "One of seventeen small games, each for one role aboard.",
    icon: Puzzle,
    kind: "adventure.Challenge",
    start: "adventure/challenges:start",
    load: () => import("../games/adventure/scenes/challenges.tsx"),
  },
  {
    key: "empires-battle",
    game: "empires",
    noun: "battle",
    title: "A fleet battle",
    about: "Two empires' fleets, under secret orders.",
    icon: Shield,
    kind: "empires.Battle",
    start: "empires/battles:start",
    forecast: "empires/battles:forecast",
    load: () => import("../games/empires/scenes/battle.tsx"),
  },
];
