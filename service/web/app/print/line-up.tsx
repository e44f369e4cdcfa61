// The choices and request fields that the prints of tokens and of pieces share.
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Choices } from "../../kit/choices.tsx";
import { Toggle } from "../../kit/fields.tsx";
import { useLoad } from "../../kit/load.tsx";
import { api, once, withHomebrew } from "../api.ts";
import { type Desk, nameOf, pack, ref } from "../desk/desk.ts";
import { GameDesk } from "../desk/game-desk.ts";
import { type GameKey, gameOf } from "../games/games.ts";
import { liveScenes } from "../scenes/turns.ts";
import type { CastProps } from "./chosen.tsx";
import type { Edition } from "./press.tsx";

export interface GameProps extends CastProps {
  game: GameKey;
}

export const valuesOf = (things: readonly { id: string; kind: string }[]) =>
  things.map(({ id, kind }) => pack(kind, ref(id)));

/** Return a request's house rules. A table adds its own, and refuses any that a player sends. */
export function houseRules(desk: Desk, game: GameKey) {
  return desk instanceof GameDesk ? { options: pack(`${game}.Options`, desk.options(game)) } : {};
}

export const secrecyOf = ({ hasSecrets }: Edition) => (hasSecrets ? { withSecrets: true } : { inViewOnly: true });

/** Return one game's prepared encounters, if the edition has them. */
export function useEncounters(desk: Desk, game: GameKey, isWanted: boolean): common.View[] {
  const views = isWanted ? desk.all("Encounter").filter(({ setAside }) => !setAside) : [];

  const read = (signal: AbortSignal) =>
    Promise.all(views.map(({ recordId }) => desk.read("Encounter", recordId, signal)));
  const all = useLoad(read, [desk.versionOfAll(views)]).value ?? [];
  const ids = all.filter(({ sceneKind }) => gameOf(sceneKind ?? "") === game).map(({ record }) => record?.id);
  return views.filter(({ recordId }) => ids.includes(recordId));
}

/** Keep track of the scenes and prepared encounters whose pieces are printed. None is ticked at first. */
export function useScenes({ desk, game }: GameProps, { hasSecrets }: Edition) {
  const [ticked, setTicked] = useState<string[]>([]);
  const scenes = liveScenes(desk)
    .filter(({ kind }) => gameOf(kind) === game)
    .reverse();
  const offered = [...scenes, ...useEncounters(desk, game, hasSecrets)];
  const options = offered.map((view) => ({
    value: view.recordId,
    label: nameOf(view),
    help: view.scene ? "Being played" : "Prepared",
  }));
  const chosen = offered.filter(({ recordId }) => ticked.includes(recordId));
  return {
    values: valuesOf(chosen.map(({ recordId, kind }) => ({ id: recordId, kind }))),
    box: options.length > 0 && <Choices label="Everyone in" options={options} values={ticked} onChange={setTicked} />,
  };
}

type Shelf = "npcs" | "ships" | "vehicles";

async function bookOf(shelf: Shelf): Promise<{ name?: string }[]> {
  if (shelf === "npcs") return (await api.get("onedice/catalog/npcs")).npcs;
  if (shelf === "ships") return (await api.get("onedice/catalog/ships")).ships;
  return (await api.get("onedice/catalog/vehicles")).vehicles;
}

interface ShelfProps {
  desk: Desk;
  shelf: Shelf;
  label: string;
  names: string[];
  onChange(names: string[]): void;
}

/** Some names from one of OneDice Space's catalogues. */
export function FromTheBook({ desk, shelf, label, names, onChange }: ShelfProps) {
  const book = useLoad(() => once(`print/book/${shelf}`, () => bookOf(shelf)), [shelf]);
  const named = (entries: readonly { name?: string }[] = []) => entries.map(({ name = "" }) => ({ name }));
  const own = shelf === "vehicles" ? [] : desk.options("onedice").homebrew?.[shelf];
  const options = withHomebrew(named(book.value), named(own)).map(({ name }) => ({ value: name, label: name }));
  return <Choices label={label} options={options} values={names} onChange={onChange} />;
}

export function BothSides({ value, onChange }: { value: boolean; onChange(value: boolean): void }) {
  const help = "Each sheet is followed by its back. Flip on the long edge.";
  return <Toggle label="Print on both sides" help={help} value={value} onChange={onChange} />;
}
