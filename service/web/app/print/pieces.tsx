// Cribs, cards, tents and the other pieces that one call prints.
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Choices, type Option } from "../../kit/choices.tsx";
import { Stepper } from "../../kit/fields.tsx";
import { pack } from "../desk/desk.ts";
import { adviceFor, Chooser, useChosen } from "./chosen.tsx";
import { job } from "./job.ts";
import { BothSides, FromTheBook, type GameProps, houseRules, secrecyOf, valuesOf } from "./line-up.tsx";
import { Press, useEdition } from "./press.tsx";

const MOST_BLANKS = 30;

interface PiecesProps extends GameProps {
  pieces: readonly Option<common.PieceKind>[];
  /** Whether these pieces need at least one member of the cast. */
  needsCast?: boolean;
}

export function Pieces(props: PiecesProps) {
  const { desk, cast, game, pieces, needsCast } = props;
  const edition = useEdition(desk);
  const party = cast.filter(({ isOpponent }) => !isOpponent);
  const chosen = useChosen(props, party, edition);
  const hasVehicles = party.some(({ kind }) => kind.endsWith(".Vehicle"));
  const hasShips = party.some(({ kind }) => kind.endsWith(".Ship"));
  const isUseful = (kind: common.PieceKind) => {
    if (kind === "PIECE_KIND_VEHICLE_CARDS") return hasVehicles;
    // The Adventure System's role cards belong to characters, and the other games' station cards to ships.
    if (kind === "PIECE_KIND_STATION_CARDS") return hasShips || game === "adventure";
    return true;
  };
  const [ticked, setTicked] = useState(pieces.map(({ value }) => value).filter(isUseful));
  const [blanks, setBlanks] = useState(party.length ? 0 : 3);
  const [vehicles, setVehicles] = useState<string[]>([]);
  const [backs, setBacks] = useState(false);
  const kinds = pieces.map(({ value }) => value).filter((kind) => ticked.includes(kind));
  const hasTents = kinds.includes("PIECE_KIND_NAME_TENTS");
  const hasBook = game === "onedice" && kinds.includes("PIECE_KIND_VEHICLE_CARDS");
  const fromBook = hasBook ? vehicles.map((name) => pack("onedice.Vehicle", { name })) : [];
  const values = [...valuesOf(chosen.members), ...fromBook];
  const request = { values, kinds, system: game, blankTents: hasTents ? blanks : 0, backs };
  const hasPages = kinds.length > 0 && (values.length > 0 || !needsCast);
  return (
    <Press
      desk={desk}
      edition={edition}
      job={hasPages ? job("pieces:print", { ...request, ...secrecyOf(edition), ...houseRules(desk, game) }) : undefined}
      advice={kinds.length ? adviceFor(chosen) : undefined}
    >
      {pieces.length > 1 && <Choices label="Pieces" options={pieces} values={ticked} onChange={setTicked} />}
      <Chooser label="For" chosen={chosen} />
      {hasTents && <Stepper label="Blank name tents" value={blanks} max={MOST_BLANKS} onChange={setBlanks} />}
      {hasBook && (
        <FromTheBook
          desk={desk}
          shelf="vehicles"
          label="Vehicles from the book"
          names={vehicles}
          onChange={setVehicles}
        />
      )}
      <BothSides value={backs} onChange={setBacks} />
    </Press>
  );
}
