// The prints that have one sheet or card for each chosen member of the cast.
import { useState } from "preact/hooks";
import { Stepper, TextField, Toggle } from "../../kit/fields.tsx";
import { GameDesk } from "../desk/game-desk.ts";
import { adviceFor, type CastProps, Chooser, refsTo, useChosen } from "./chosen.tsx";
import { job } from "./job.ts";
import { Press, useEdition } from "./press.tsx";

const MOST_BLANKS = 40;

const DECKS = {
  "onedice.Character": {
    route: "onedice/sheets:print",
    field: "characters",
    label: "Characters",
    blank: "Blank sheets",
  },
  "serenity.Character": {
    route: "serenity/sheets:print",
    field: "characters",
    label: "Characters",
    blank: "Blank sheets",
  },
  "adventure.Character": {
    route: "adventure/sheets:print",
    field: "characters",
    label: "Characters",
    blank: "Blank sheets",
  },
  "serenity.Ship": { route: "serenity/shipCards:print", field: "ships", label: "Ships", blank: "Blank cards" },
  "spacerock.Ship": { route: "spacerock/shipCards:print", field: "ships", label: "Ships", blank: "Blank cards" },
  "empires.Ship": { route: "empires/shipCards:print", field: "ships", label: "Ships", blank: "Blank cards" },
} as const;

export function Cards(props: CastProps & { kind: keyof typeof DECKS }) {
  const { desk, cast, kind, only } = props;
  const { route, field, label, blank } = DECKS[kind];
  const edition = useEdition(desk);
  const all = cast.filter((member) => member.kind === kind);
  const chosen = useChosen(props, all, edition);
  const [blanks, setBlanks] = useState(all.length ? 0 : 1);
  const [fillable, setFillable] = useState(false);
  const request = { [field]: refsTo(chosen.members), blanks, ...(fillable && { fillable }) };
  const hasPages = chosen.members.length > 0 || blanks > 0;
  return (
    <Press desk={desk} edition={edition} job={hasPages ? job(route, request) : undefined} advice={adviceFor(chosen)}>
      <Chooser label={label} chosen={chosen} />
      {kind.endsWith(".Ship") && !only && <Unmarked {...props} />}
      <Stepper label={blank} value={blanks} max={MOST_BLANKS} onChange={setBlanks} />
      {kind === "onedice.Character" && (
        <Toggle label="Can be filled in on a screen" value={fillable} onChange={setFillable} />
      )}
    </Press>
  );
}

/** In a browser's game with no ship marked as secret, reminds the Gamekeeper to untick any that are. */
function Unmarked({ desk, cast }: CastProps) {
  const ships = cast.filter(({ kind }) => kind.endsWith(".Ship"));
  if (!(desk instanceof GameDesk) || ships.length < 2 || ships.some(({ known }) => known !== "all")) return null;
  return <p class="help">None of these is marked as secret. Untick any that players should not see.</p>;
}

export function Roster(props: CastProps) {
  const { desk, cast } = props;
  const edition = useEdition(desk);
  const chosen = useChosen(props, cast, edition);
  const [title, setTitle] = useState("");
  const ships = refsTo(chosen.members);
  return (
    <Press
      desk={desk}
      edition={edition}
      job={ships.length ? job("empires/rosters:print", { ships, title }) : undefined}
      advice={adviceFor(chosen)}
    >
      <TextField label="Heading" placeholder="Fleet roster" longest={200} value={title} onChange={setTitle} />
      <Chooser label="Ships" chosen={chosen} />
      <Unmarked {...props} />
    </Press>
  );
}
