// Choosing who goes into a print. The players' edition offers only those whom players may see.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Choices, type Option } from "../../kit/choices.tsx";
import { Tag } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { byName } from "../../kit/words.ts";
import { type Desk, type Kind, nameOf, ref } from "../desk/desk.ts";
import { GameDesk } from "../desk/game-desk.ts";
import { type GameKey, gameOf } from "../games/games.ts";
import { SHEET_PRINTS } from "./links.tsx";
import type { Edition, PrintProps } from "./press.tsx";

export interface Member {
  id: string;
  kind: string;
  name: string;
  about: string;
  isOpponent: boolean;
  isSomeoneElses: boolean;
  /** How much of it the players know. */
  known: "all" | "some" | "none";
}

export interface CastProps extends PrintProps {
  cast: Member[];
}

/** Whether this is another player's to print. That is so only if the user is a player who has a sheet of their own. */
export function isSomeoneElses(desk: Desk, { kind, piece }: common.View): boolean {
  if (desk.isGamekeeper || !piece || desk.controls(piece)) return false;
  const isPlayed = piece.controllers.length > 0 || kind.endsWith(".Character");
  const isOwn = (view: common.View) =>
    gameOf(view.kind) === gameOf(kind) && !view.pending && !view.setAside && view.piece && desk.controls(view.piece);
  return isPlayed && desk.everything.some(isOwn);
}

async function memberOf(desk: Desk, view: common.View, signal: AbortSignal): Promise<Member> {
  const { recordId: id, kind, piece } = view;
  const thing: object = piece?.party ? {} : await desk.read(kind as Kind, id, signal);
  const isOpponent = kind === "onedice.Mooks" || ("npc" in thing && thing.npc === true);
  // A browser's game has no record of what players know, so its opponents count as secret.
  const isHidden = piece?.hidden || (isOpponent && desk instanceof GameDesk);
  const ifSeen = piece?.concealed ? "some" : "all";
  const known = isHidden ? "none" : ifSeen;
  return {
    id,
    kind,
    name: nameOf(view),
    about: piece?.subtitle ?? "",
    isOpponent,
    isSomeoneElses: isSomeoneElses(desk, view),
    known,
  };
}

interface WithCastProps extends PrintProps {
  game: GameKey;
  /** The kinds of thing that are wanted; if absent, those that have a sheet. */
  kinds?: readonly string[] | undefined;
  children(cast: Member[]): ComponentChildren;
}

/** Fetch a game's cast, without those who are put away. With `only`, fetch just that one. */
export function WithCast(props: WithCastProps) {
  const { desk, game, only, kinds = Object.keys(SHEET_PRINTS), children } = props;
  const isWanted = ({ recordId, setAside }: common.View) => (only ? recordId === only : !setAside);
  const views = desk.everything.filter(
    (view) => gameOf(view.kind) === game && kinds.includes(view.kind) && !view.pending && isWanted(view),
  );
  const state = desk.versionOfAll(views);
  const loading = useLoad((signal) => Promise.all(views.map((view) => memberOf(desk, view, signal))), [state]);
  // The loaded cast may be out of date, and something that has just been hidden or deleted must not be printed.
  const current = (member: Member): Member[] => {
    const piece = views.find(({ recordId }) => recordId === member.id)?.piece;
    if (!piece) return [];
    const isNowConcealed = piece.concealed && member.known === "all";
    return [piece.hidden || isNowConcealed ? { ...member, known: "none" } : member];
  };
  return (
    <Loaded from={loading}>
      {(cast) => children(cast.flatMap(current).sort((one, other) => byName(one.name, other.name)))}
    </Loaded>
  );
}

export interface Chosen {
  offered: Member[];
  members: Member[];
  /** How many only the Gamekeeper's edition has. */
  withheld: number;
  choose(ids: string[]): void;
}

/**
 * Keep track of who is ticked. A player starts with their own sheets, and anyone else with all of them. `glimpses` says
 * that the print can show just the known part of someone who is known in part.
 */
export function useChosen({ desk }: PrintProps, all: Member[], { hasSecrets }: Edition, glimpses = false): Chosen {
  const theirs = all.filter((member) => member.isSomeoneElses).map(({ id }) => id);
  const [unticked, setUnticked] = useState(theirs.length < all.length ? theirs : []);
  const offered = all.filter(({ known }) => hasSecrets || known === "all" || (glimpses && known === "some"));
  const choose = (ids: string[]) => {
    const others = unticked.filter((id) => !offered.some((member) => member.id === id));
    setUnticked([...others, ...offered.map(({ id }) => id).filter((id) => !ids.includes(id))]);
  };
  const withheld = desk.isGamekeeper ? all.length - offered.length : 0;
  return { offered, members: offered.filter(({ id }) => !unticked.includes(id)), withheld, choose };
}

export const refsTo = (members: readonly Member[]) => members.map(({ id }) => ref(id));

/** Return the advice to show when a print has nobody in it. */
export function adviceFor({ offered, withheld }: Chosen): string {
  if (offered.length) return "Tick someone to print.";
  return withheld ? "Players may not see this. Choose the Gamekeeper's edition to print it." : "Add to the cast first.";
}

export function Chooser({ label, chosen }: { label: string; chosen: Chosen }) {
  const { offered, members, withheld, choose } = chosen;
  if (!offered.length && !withheld) return null;
  const options = offered.map(({ id, name, about, known }) => ({
    value: id,
    label: name,
    help: about,
    aside: known !== "all" && <Tag tone="alert">{known === "some" ? "Known in part" : "Secret"}</Tag>,
  }));
  const help = withheld ? `The Gamekeeper's edition has ${withheld} more.` : undefined;
  return <Ticks label={label} help={help} options={options} values={members.map(({ id }) => id)} onChange={choose} />;
}

interface TicksProps {
  label: string;
  help?: string | undefined;
  options: Option<string>[];
  values: string[];
  onChange(values: string[]): void;
}

/** A list to tick, with a button for all or none if it is long. */
export function Ticks(props: TicksProps) {
  const { label, options, values, onChange } = props;
  const isWhole = values.length === options.length;
  return (
    <div>
      <Choices {...props} />
      {options.length > 2 && (
        <Button
          look="quiet"
          label={`${isWhole ? "Tick none" : "Tick all"}: ${label}`}
          onPress={() => onChange(isWhole ? [] : options.map(({ value }) => value))}
        >
          {isWhole ? "Tick none" : "Tick all"}
        </Button>
      )}
    </div>
  );
}
