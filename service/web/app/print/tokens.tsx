// Tokens and standees on paper, and one token as a picture.
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Choice, Select } from "../../kit/choices.tsx";
import { Stepper, Toggle } from "../../kit/fields.tsx";
import { pack } from "../desk/desk.ts";
import { adviceFor, Chooser, useChosen } from "./chosen.tsx";
import { job } from "./job.ts";
import { BothSides, FromTheBook, type GameProps, houseRules, secrecyOf, useScenes, valuesOf } from "./line-up.tsx";
import { type Edition, Press, useEdition } from "./press.tsx";

const MOST_COPIES = 20;
const MOST_NUMBER = 1000;
const SHAPES = [
  { value: "round", label: "Round tokens" },
  { value: "standees", label: "Standees" },
] as const;
const WIDTHS = [
  { value: "20", label: "20 mm" },
  { value: "25", label: "25 mm, for a one-inch grid" },
  { value: "32", label: "32 mm" },
  { value: "38", label: "38 mm, an inch and a half" },
  { value: "50", label: "50 mm" },
] as const;
const FORMATS = [
  { value: "TOKEN_FORMAT_PNG", label: "PNG" },
  { value: "TOKEN_FORMAT_SVG", label: "SVG, sharp at any size" },
] as const;
const RIMS = [
  "Solid for the party, and toothed for others",
  "Solid",
  "Toothed",
  "Double",
  "Dashed",
  "Dotted",
  "Ticked",
];

/**
 * Foes from OneDice Space's catalogues. A token needs only a name, so several of one character are sent as a group of
 * mooks.
 */
function useBookFoes({ desk, game }: GameProps, { hasSecrets }: Edition) {
  const [npcs, setNpcs] = useState<string[]>([]);
  const [ships, setShips] = useState<string[]>([]);
  const [count, setCount] = useState(1);
  if (game !== "onedice" || !hasSecrets) return { values: [], fields: null };
  const fleet = (model: string) => Array.from({ length: count }, () => pack("onedice.Ship", { model, npc: true }));
  return {
    values: [...npcs.map((name) => pack("onedice.Mooks", { name, count })), ...ships.flatMap(fleet)],
    fields: (
      <>
        <FromTheBook desk={desk} shelf="npcs" label="Foes from the book" names={npcs} onChange={setNpcs} />
        <FromTheBook desk={desk} shelf="ships" label="Ships from the book" names={ships} onChange={setShips} />
        {npcs.length + ships.length > 0 && (
          <Stepper label="How many of each foe" min={1} max={MOST_COPIES} value={count} onChange={setCount} />
        )}
      </>
    ),
  };
}

export function Tokens(props: GameProps) {
  const { desk, cast, game } = props;
  const edition = useEdition(desk);
  const chosen = useChosen(props, cast, edition, true);
  const scenes = useScenes(props, edition);
  const foes = useBookFoes(props, edition);
  const [shape, setShape] = useState<(typeof SHAPES)[number]["value"]>("round");
  const [width, setWidth] = useState<(typeof WIDTHS)[number]["value"]>("25");
  const [copies, setCopies] = useState(1);
  const [hasNames, setHasNames] = useState(true);
  const [backs, setBacks] = useState(false);
  const values = [...valuesOf(chosen.members), ...scenes.values, ...foes.values];
  const secrecy = edition.hasSecrets && !hasNames ? {} : secrecyOf(edition);
  const request = { values, standees: shape === "standees", millimetres: Number(width), copies, backs };
  const tokens = job("tokens:print", { ...request, ...secrecy, ...houseRules(desk, game) });
  return (
    <Press desk={desk} edition={edition} job={values.length ? tokens : undefined} advice={adviceFor(chosen)}>
      <Choice label="Shape" options={SHAPES} value={shape} onChange={setShape} />
      <Select label="Width" options={WIDTHS} value={width} onChange={setWidth} />
      <Chooser label="From the cast" chosen={chosen} />
      {scenes.box}
      {foes.fields}
      {edition.hasSecrets && (
        <Toggle
          label="Concealed names and pictures"
          help="They go on a separate sheet, for you to keep back. Otherwise hidden pieces are printed as Stranger or Contact."
          value={hasNames}
          onChange={setHasNames}
        />
      )}
      <Stepper
        label="Copies of each"
        help="They are numbered."
        min={1}
        max={MOST_COPIES}
        value={copies}
        onChange={setCopies}
      />
      <BothSides value={backs} onChange={setBacks} />
    </Press>
  );
}

export function TokenPicture(props: GameProps) {
  const { desk, cast, game } = props;
  const edition = useEdition(desk);
  const chosen = useChosen(props, cast, edition, true);
  const [id, setId] = useState("");
  const [format, setFormat] = useState<common.TokenFormat>("TOKEN_FORMAT_PNG");
  const [rim, setRim] = useState("0");
  const [number, setNumber] = useState(0);
  const member = chosen.offered.find((one) => one.id === id) ?? chosen.members[0] ?? chosen.offered[0];
  const onScreen = {
    values: valuesOf(member ? [member] : []),
    withSecrets: edition.hasSecrets,
    ...(number > 0 && { number }),
    ...(rim !== "0" && { side: Number(rim) }),
    ...houseRules(desk, game),
  };
  const picture = member && { ...job("tokens:render", { ...onScreen, format }), onScreen };
  const members = chosen.offered.map((one) => ({ value: one.id, label: one.name }));
  const rims = RIMS.map((label, place) => ({ value: String(place), label }));
  return (
    <Press desk={desk} edition={edition} job={picture} advice={adviceFor(chosen)}>
      {member && <Select label="Of" options={members} value={member.id} onChange={setId} />}
      <Select label="Kind of file" options={FORMATS} value={format} onChange={setFormat} />
      <Select label="Rim" options={rims} value={rim} onChange={setRim} />
      <Stepper label="Number" help="0 gives none." max={MOST_NUMBER} value={number} onChange={setNumber} />
    </Press>
  );
}
