// What each game prints.
import { BookOpen, FileUser, Grid3x3, type IconNode, Image, List, Mail, Orbit, Package, Rocket, Swords } from "lucide";
import type { ComponentType } from "preact";
import type { GameKey } from "../games/games.ts";
import { ChallengeAids, Mat, QuickReference } from "./aids.tsx";
import { Cards, Roster } from "./cards.tsx";
import type { CastProps } from "./chosen.tsx";
import { Handouts } from "./handouts.tsx";
import { Atlas, MapPicture } from "./maps.tsx";
import { Opponents, Ships } from "./onedice.tsx";
import { Pack } from "./pack.tsx";
import { piecePrints } from "./piece-prints.tsx";

/** A screen at `print/GAME/KEY`. */
export interface Print {
  key: string;
  title: string;
  about: string;
  icon: IconNode;
  isForGamekeeper?: boolean;
  /** The kinds of thing in its cast; if absent, those that have a sheet. */
  kinds?: readonly string[];
  Form: ComponentType<CastProps>;
}

const SHEETS = { key: "sheets", title: "Character sheets", about: "A page each, filled in or blank.", icon: FileUser };
const SHIPS = { key: "ships", title: "Ship cards", about: "Cards to cut out, with boxes to cross off.", icon: Rocket };

const HANDOUTS: Print = {
  key: "handouts",
  title: "Handouts",
  about: "A note or a place, on a sheet to hand over.",
  icon: Mail,
  Form: ({ desk }) => <Handouts desk={desk} />,
};

const packOf = (game: GameKey): Print => ({
  key: "pack",
  title: "Game pack",
  about: "A bundle for each player, or the whole game with a run-book.",
  icon: Package,
  Form: ({ desk }) => <Pack desk={desk} game={game} />,
});

export const PRINTS: Record<GameKey, Print[]> = {
  onedice: [
    packOf("onedice"),
    { ...SHEETS, Form: (props) => <Cards {...props} kind="onedice.Character" /> },
    { ...SHIPS, Form: Ships },
    {
      key: "opponents",
      title: "Opponent cards",
      about: "From the cast or the book, nine to a page.",
      icon: Swords,
      isForGamekeeper: true,
      Form: Opponents,
    },
    {
      key: "atlas",
      title: "Map and atlas",
      about: "The map, with an entry for each system.",
      icon: Orbit,
      Form: Atlas,
    },
    {
      key: "picture",
      title: "Map as a picture or poster",
      about: "For a chat, a virtual tabletop, or a poster over several sheets.",
      icon: Image,
      Form: MapPicture,
    },
    {
      key: "reference",
      title: "Quick reference",
      about: "One page on fights and battles, by your house rules.",
      icon: BookOpen,
      Form: QuickReference,
    },
    ...piecePrints("onedice"),
    HANDOUTS,
  ],
  spacerock: [
    packOf("spacerock"),
    { ...SHIPS, Form: (props) => <Cards {...props} kind="spacerock.Ship" /> },
    {
      key: "mat",
      title: "Battle mat",
      about: "The bands, each department's actions, and the rules.",
      icon: Grid3x3,
      Form: Mat,
    },
    ...piecePrints("spacerock"),
    HANDOUTS,
  ],
  serenity: [
    packOf("serenity"),
    { ...SHEETS, Form: (props) => <Cards {...props} kind="serenity.Character" /> },
    { ...SHIPS, Form: (props) => <Cards {...props} kind="serenity.Ship" /> },
    ...piecePrints("serenity"),
    HANDOUTS,
  ],
  adventure: [
    packOf("adventure"),
    { ...SHEETS, Form: (props) => <Cards {...props} kind="adventure.Character" /> },
    {
      key: "aids",
      title: "Challenge aids",
      about: "A page for each challenge, and the boards.",
      icon: BookOpen,
      Form: ChallengeAids,
    },
    ...piecePrints("adventure"),
    HANDOUTS,
  ],
  empires: [
    packOf("empires"),
    { ...SHIPS, Form: (props) => <Cards {...props} kind="empires.Ship" /> },
    {
      key: "roster",
      title: "Fleet roster",
      about: "A list of ships, with their cost and upkeep.",
      icon: List,
      Form: Roster,
    },
    ...piecePrints("empires"),
    HANDOUTS,
  ],
};
