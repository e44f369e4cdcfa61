// The prints of what goes on the table, which every game has.
import { CircleUser, CircleUserRound, ClipboardList, Tent } from "lucide";
import type { common } from "/client/starkeeper.js";
import type { Option } from "../../kit/choices.tsx";
import { listing } from "../../kit/words.ts";
import type { GameKey } from "../games/games.ts";
import type { CastProps } from "./chosen.tsx";
import { Pieces } from "./pieces.tsx";
import { TokenPicture, Tokens } from "./tokens.tsx";

type Piece = Option<common.PieceKind>;

const BODIES = ["Character", "Empire", "Mooks", "Ship", "Vehicle"];
const CRIBS: Piece = { value: "PIECE_KIND_CRIBS", label: "Cribs", help: "A page each of what they can do." };
const VEHICLES: Piece = { value: "PIECE_KIND_VEHICLE_CARDS", label: "Vehicle cards" };
const TENTS: Piece = { value: "PIECE_KIND_NAME_TENTS", label: "Name tents", help: "To stand at each player's place." };
const TRACKER: Piece = { value: "PIECE_KIND_INITIATIVE_TRACKER", label: "Initiative tracker" };
const MAT: Piece = { value: "PIECE_KIND_RANGE_MAT", label: "Range mat", help: "For battles between ships." };

const stations = (label: string, help: string): Piece => ({ value: "PIECE_KIND_STATION_CARDS", label, help });
const counters = (help: string): Piece => ({ value: "PIECE_KIND_COUNTERS", label: "Counters", help });

/** What a player holds, and what lies on the table. */
const PIECES: Record<GameKey, { inHand: Piece[]; onTable: Piece[] }> = {
  onedice: {
    inHand: [CRIBS, stations("Station cards", "For each ship, with its officers' own rolls."), VEHICLES],
    onTable: [TENTS, TRACKER, counters("Stunt Points, and markers such as Cover."), MAT],
  },
  spacerock: {
    inHand: [CRIBS, stations("Department cards", "One for each of the crew.")],
    onTable: [TENTS, TRACKER, counters("Energy, fatigue, fuel rods and markers.")],
  },
  serenity: {
    inHand: [CRIBS, stations("Role cards", "For each ship, with the crew's own dice.")],
    onTable: [TENTS, TRACKER, counters("Plot points, and markers such as Cover.")],
  },
  adventure: {
    inHand: [CRIBS, stations("Role cards", "For each role that a character is trained in."), VEHICLES],
    onTable: [TENTS, TRACKER, counters("Motivation, Focus, Stress and Target Locks.")],
  },
  empires: {
    inHand: [CRIBS],
    onTable: [TENTS, TRACKER, counters("Markers for shields and critical hits."), MAT],
  },
};

export function piecePrints(game: GameKey) {
  const { inHand, onTable } = PIECES[game];
  const kinds = BODIES.map((body) => `${game}.${body}`);
  const prints = [
    {
      key: "cribs",
      title: inHand.length > 1 ? "Cribs and cards" : "Cribs",
      about: "What each player can do, with their own figures.",
      icon: ClipboardList,
      Form: (props: CastProps) => <Pieces {...props} game={game} pieces={inHand} needsCast />,
    },
    {
      key: "tokens",
      title: "Tokens and standees",
      about: "At true size, for the cast, a scene or an encounter.",
      icon: CircleUser,
      Form: (props: CastProps) => <Tokens {...props} game={game} />,
    },
    {
      key: "token",
      title: "Token as a picture",
      about: "For a virtual tabletop.",
      icon: CircleUserRound,
      Form: (props: CastProps) => <TokenPicture {...props} game={game} />,
    },
    {
      key: "pieces",
      title: "Table pieces",
      about: `${listing(onTable.map(({ label }, place) => (place ? label.toLowerCase() : label)))}.`,
      icon: Tent,
      Form: (props: CastProps) => <Pieces {...props} game={game} pieces={onTable} />,
    },
  ];
  return prints.map((print) => ({ ...print, kinds }));
}
