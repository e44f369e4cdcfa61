// A whole game in one PDF: the players' bundles, the Gamekeeper's run-book, or all of it.
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Choice, Select } from "../../kit/choices.tsx";
import { TextField, Toggle } from "../../kit/fields.tsx";
import { Tag } from "../../kit/layout.tsx";
import { byName } from "../../kit/words.ts";
import { type Desk, nameOf } from "../desk/desk.ts";
import { GameDesk } from "../desk/game-desk.ts";
import { MAP_KINDS } from "../desk/map-parts.ts";
import { type GameKey, gameOf } from "../games/games.ts";
import { isSomeoneElses, Ticks } from "./chosen.tsx";
import { job } from "./job.ts";
import { houseRules, useEncounters } from "./line-up.tsx";
import { MapChoice, PaperChoices, packedRef, usePapers } from "./papers.tsx";
import { Press, useEdition } from "./press.tsx";

const NOT_OF_THE_CAST: readonly string[] = [...MAP_KINDS, "onedice.Campaign"];
/** These kinds do not record whether they are the party's, so one counts as the party's unless it is concealed. */
const UNMARKED = ["onedice.Vehicle", "serenity.Ship", "adventure.Vehicle", "empires.Ship", "empires.Empire"];
/** What else is left out with a ship, in the games where its crew's pages are part of it. */
const GOES_WITH_A_SHIP: Partial<Record<GameKey, string>> = {
  serenity: "A ship's station cards are printed only with the ship.",
  spacerock: "A crew's bundles are printed only with their ship.",
};
const EXTENTS = [
  { value: "kit", label: "The whole kit", help: "Your run-book, each player's bundle, handouts, tokens and mats." },
  { value: "book", label: "The run-book alone", help: "The party, your notes, the encounters and the map." },
] as const;
const GAMEKEEPERS_EDITIONS = { kit: "PACK_EDITION_KIT", book: "PACK_EDITION_GAMEKEEPER" } as const;
const PIECES = {
  players: "Name tents and tokens. Counters and mats are in the Gamekeeper's whole kit.",
  kit: "Name tents, tokens, counters and mats.",
  book: "Any mat or aid that an encounter needs.",
};
const FORECASTING = "Playing out each encounter for its forecast… Untick Forecasts for a quicker preview.";
const ORDERS = [
  { value: "written", label: "As they were written" },
  {
    value: "name",
    label: "By title",
    help: "Start each title with a number, such as 2. or 2a. A handout leaves it off.",
  },
] as const;

const isOfTheParty = ({ kind, piece }: common.View) => piece?.party || (UNMARKED.includes(kind) && !piece?.concealed);
const byTitle = (one: common.View, other: common.View) => byName(nameOf(one), nameOf(other));

export function Pack({ desk, game }: { desk: Desk; game: GameKey }) {
  const edition = useEdition(desk);
  const { hasSecrets } = edition;
  const [extent, setExtent] = useState<"kit" | "book">("kit");
  const [title, setTitle] = useState("");
  const [order, setOrder] = useState<"written" | "name">("written");
  const cast = desk.everything.filter((view) => isOfTheCast(view, game)).sort(byTitle);
  const [unticked, setUnticked] = useState(() =>
    cast.filter((view) => isSomeoneElses(desk, view)).map(({ recordId }) => recordId),
  );
  const [leftOut, setLeftOut] = useState<common.PackPart[]>([]);
  const [isTwoSided, setIsTwoSided] = useState(true);
  const papers = usePapers(desk, edition, game === "onedice", { ticked: [] });
  const hasBundles = !hasSecrets || extent === "kit";

  const inOrder = (views: common.View[]) => (order === "name" ? [...views].sort(byTitle) : views);
  const party = cast.filter(
    (view) => isOfTheParty(view) && (hasSecrets || !view.piece?.concealed || !desk.isGamekeeper),
  );
  const others = cast.filter((view) => !isOfTheParty(view));
  const encounters = inOrder(useEncounters(desk, game, hasSecrets));
  const notes = hasSecrets ? inOrder(papers.noteViews) : [];
  const handouts = hasBundles ? papers.chosen : [];
  const isTicked = ({ recordId }: common.View) => !unticked.includes(recordId);
  const inRunBook = new Set([...encounters, ...notes].filter(isTicked));
  const isPrinted = (view: common.View) => inRunBook.has(view) || handouts.includes(view.recordId);
  const things = [
    ...party.filter(isTicked),
    // In a browser's game, a handout about someone outside the party needs them in the request, though they are not
    // printed.
    ...others.filter((view) => (hasSecrets ? isTicked(view) : desk instanceof GameDesk && handouts.length > 0)),
    ...inOrder(desk.everything.filter(isPrinted)),
    ...(papers.map ? [papers.map] : []),
  ];
  const shipsLeftOut = hasBundles ? party.filter((view) => view.kind === `${game}.Ship` && !isTicked(view)) : [];
  // In OneDice Space a station card belongs to its officer's bundle, so it is printed even when the ship is not.
  const stationsOnly = shipsLeftOut.filter((view) => game === "onedice" && !needsMending(desk, view));
  const pack = job("packs:print", {
    values: [...things, ...stationsOnly].map(packedRef),
    stationsOnly: stationsOnly.map(({ recordId }) => recordId),
    title: title.trim() || desk.title.value,
    edition: hasSecrets ? GAMEKEEPERS_EDITIONS[extent] : "PACK_EDITION_PLAYER",
    handouts,
    leaveOut: handouts.length ? leftOut : [...leftOut, "PACK_PART_HANDOUTS"],
    oneSided: !isTwoSided,
    ...houseRules(desk, game),
  });

  const ticks = (label: string, views: common.View[]) => {
    const ids = views.map(({ recordId }) => recordId);
    const tick = (ticked: string[]) =>
      setUnticked([...unticked.filter((id) => !ids.includes(id)), ...ids.filter((id) => !ticked.includes(id))]);
    const values = ids.filter((id) => !unticked.includes(id));
    return views.length > 0 && <Ticks label={label} options={views.map(optionFor)} values={values} onChange={tick} />;
  };
  const part = (label: string, name: common.PackPart, help?: string) => {
    const change = (isIn: boolean) => setLeftOut(isIn ? leftOut.filter((one) => one !== name) : [...leftOut, name]);
    return <Toggle label={label} help={help} value={!leftOut.includes(name)} onChange={change} />;
  };
  const mayForecast = encounters.length > 0 && game !== "adventure";
  const isForecasting = mayForecast && encounters.some(isTicked) && !leftOut.includes("PACK_PART_FORECASTS");
  const waitingWords = isForecasting ? FORECASTING : undefined;
  const advice = others.length && !hasSecrets ? "Tick someone, or choose the Gamekeeper's edition." : undefined;
  return (
    <Press
      desk={desk}
      edition={edition}
      job={things.length ? { ...pack, waitingWords } : undefined}
      advice={advice ?? "Add to the cast first."}
    >
      {hasSecrets && <Choice label="How much" options={EXTENTS} value={extent} onChange={setExtent} />}
      <TextField label="Title" placeholder={desk.title.value} longest={200} value={title} onChange={setTitle} />
      {ticks("The party", party)}
      {shipsLeftOut.length > 0 && GOES_WITH_A_SHIP[game] && <p class="help">{GOES_WITH_A_SHIP[game]}</p>}
      {desk instanceof GameDesk && party.filter(({ kind }) => UNMARKED.includes(kind)).length > 1 && (
        <p class="help">None of these is marked as secret. Untick any that players should not see.</p>
      )}
      {hasSecrets && ticks("The rest of the cast", others)}
      {ticks("Encounters", encounters)}
      {ticks("Notes in the run-book", notes)}
      {notes.length + encounters.length > 1 && (
        <Select label="Order of notes and encounters" options={ORDERS} value={order} onChange={setOrder} />
      )}
      <MapChoice papers={papers} />
      {hasBundles && <PaperChoices papers={papers} />}
      {papers.map && part("The map", "PACK_PART_MAP", nameOf(papers.map))}
      {mayForecast && part("Forecasts", "PACK_PART_FORECASTS")}
      {part("Quick reference", "PACK_PART_RULES")}
      {part("Pieces for the table", "PACK_PART_PIECES", PIECES[hasSecrets ? extent : "players"])}
      <Toggle
        label="Print on both sides"
        help="Blank pages keep each person's paper apart, and cards get their backs."
        value={isTwoSided}
        onChange={setIsTwoSided}
      />
    </Press>
  );
}

function isOfTheCast({ kind, piece, pending, setAside }: common.View, game: GameKey): boolean {
  return gameOf(kind) === game && piece !== undefined && !NOT_OF_THE_CAST.includes(kind) && !pending && !setAside;
}

function needsMending(desk: Desk, { recordId }: common.View): boolean {
  return desk instanceof GameDesk && desk.faults.value.has(recordId);
}

function optionFor(view: common.View) {
  const { recordId, kind, piece } = view;
  const isOfAGame = gameOf(kind) !== undefined;
  const aside = isOfAGame && piece?.hidden && <Tag tone="alert">Secret</Tag>;
  return { value: recordId, label: nameOf(view), help: isOfAGame ? piece?.subtitle : undefined, aside };
}
