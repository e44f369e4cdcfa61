// OneDice Space's ships and opponents.
import { useState } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { Select } from "../../kit/choices.tsx";
import { Toggle } from "../../kit/fields.tsx";
import { adviceFor, type CastProps, Chooser, type Member, refsTo, useChosen } from "./chosen.tsx";
import { job } from "./job.ts";
import { FromTheBook } from "./line-up.tsx";
import { chartEdition, Press, useEdition } from "./press.tsx";

const LONGEST_TITLE = 100;
const LAYOUTS = [
  { value: "SHIP_LAYOUT_UNSPECIFIED", label: "Cards, as large as they need" },
  { value: "SHIP_LAYOUT_CARDS", label: "Cards, four to a page" },
  { value: "SHIP_LAYOUT_LARGE_CARDS", label: "Cards, two to a page" },
  { value: "SHIP_LAYOUT_SHEETS", label: "A page each" },
] as const;
const LARGE_CARDS = "Larger opponent cards, four to a page";

const isShip = ({ kind }: Member) => kind === "onedice.Ship";
const isMooks = ({ kind }: Member) => kind === "onedice.Mooks";
const isFoe = (member: Member) => member.isOpponent && !isShip(member);
const titled = (title: string) => [...title].slice(0, LONGEST_TITLE).join("");

/** Ships are printed as a pack, whose players' edition leaves out hidden officers. */
export function Ships(props: CastProps) {
  const { desk, cast } = props;
  const edition = useEdition(desk);
  const chosen = useChosen(props, cast.filter(isShip), edition, true);
  const [shipLayout, setShipLayout] = useState<onedice.ShipLayout>("SHIP_LAYOUT_UNSPECIFIED");
  const [first, ...more] = chosen.members;
  const title = first?.known === "all" && !more.length ? titled(first.name) : "Ships";
  const ships = refsTo(chosen.members);
  const request = { title, ships, shipLayout, edition: chartEdition(edition), noCover: true, oneSided: true } as const;
  return (
    <Press desk={desk} edition={edition} job={first && job("onedice/packs:print", request)} advice={adviceFor(chosen)}>
      <Chooser label="Ships" chosen={chosen} />
      <Select label="Ships as" options={LAYOUTS} value={shipLayout} onChange={setShipLayout} />
    </Press>
  );
}

export function Opponents(props: CastProps) {
  const { desk, cast, only } = props;
  const edition = useEdition(desk);
  const chosen = useChosen(props, cast.filter(isFoe), edition);
  const [fromBook, setFromBook] = useState<string[]>([]);
  const [large, setLarge] = useState(false);
  const npcs = edition.hasSecrets ? fromBook : [];
  const characters = refsTo(chosen.members.filter((foe) => !isMooks(foe)));
  const cards = job("onedice/opponentCards:print", {
    characters,
    mooks: refsTo(chosen.members.filter(isMooks)),
    npcs,
    large,
  });
  const isForGamekeeper = desk.isGamekeeper && !edition.hasSecrets && !chosen.offered.length;
  const advice = isForGamekeeper ? "Choose the Gamekeeper's edition to print opponents." : "Tick an opponent to print.";
  return (
    <Press desk={desk} edition={edition} job={chosen.members.length || npcs.length ? cards : undefined} advice={advice}>
      <Chooser label="From the cast" chosen={chosen} />
      {edition.hasSecrets && !only && (
        <FromTheBook
          desk={desk}
          shelf="npcs"
          label="From the book and your homebrew"
          names={fromBook}
          onChange={setFromBook}
        />
      )}
      <Toggle label={LARGE_CARDS} value={large} onChange={setLarge} />
    </Press>
  );
}
