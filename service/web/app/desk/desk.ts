// A desk is where things are kept: a game in this browser, or a table on the server. Screens work on either.
import type { ReadonlySignal } from "@preact/signals";
import type { Calls, common, Messages, Packed } from "/client/starkeeper.js";
import type { Answers } from "../../kit/answers.ts";
import type { Outcome } from "../../kit/notify.ts";
import { addressOf } from "../address.ts";
import { api } from "../api.ts";
import { GAME_KEYS, type GameKey, gameOf } from "../games/games.ts";
import { rollsRealDice } from "../real-dice.tsx";
import { base64Of, withPictures } from "./pictures.ts";

export type Route = keyof Calls;
export type Request<R extends Route> = Calls[R]["request"];
export type Reply<R extends Route> = Calls[R]["reply"];
/** A type of thing, such as `onedice.Ship`. */
export type Kind = keyof Messages;
export type OptionsOf<Game extends GameKey> = Partial<Messages[`${Game}.Options`]>;

export interface NewThing {
  kind: Kind;
  value: object;
  /** At a table, show it to the players. What a Gamekeeper adds is otherwise hidden. */
  isShown?: boolean | undefined;
  /** At a table, the ids of the members whom the Gamekeeper hands it to. */
  controllers?: string[] | undefined;
}

export interface Played<R extends Route> extends Outcome {
  reply: Reply<R>;
}

export interface Ran extends Outcome {
  /** The ids of the things that the command made, such as a fight. */
  made: string[];
  /** The thing's whole view afterwards, if that is known. */
  view?: common.View | undefined;
}

/** Stands for a kept thing anywhere in a call or in another thing, such as a ship's officer. */
export function ref(id: string): { record: { id: string } } {
  return { record: { id } };
}

export function pack(kind: string, value: object): Packed {
  return { ...value, "@type": kind };
}

export function unpacked<T>(packed: Packed | undefined): T {
  const { "@type": _, ...value } = packed ?? {};
  return value as T;
}

/** Return `onedice.Ship` for the `@type` of one. */
export function kindIn(packed: Packed): Kind {
  return packed["@type"].replace(/^.*\/starkeeper\./, "").replace("v1.", "") as Kind;
}

export function nameOf(view: common.View): string {
  return view.piece?.name ?? view.scene?.title ?? "";
}

export abstract class Desk {
  /** The first parts of its screens' addresses. */
  protected abstract readonly home: string[];
  abstract readonly title: ReadonlySignal<string>;
  /** The brief view of everything kept here, by id, oldest first. */
  abstract readonly views: ReadonlySignal<ReadonlyMap<string, common.View>>;
  /** Changes whenever anything kept here may have. Give it to `useLoad` to stay current. */
  abstract readonly version: ReadonlySignal<unknown>;
  /** Someone with a game in their own browser is its Gamekeeper. */
  abstract get isGamekeeper(): boolean;
  /** Whether they may change anything at all. */
  abstract get mayAct(): boolean;

  /** Return the address of one of its screens. */
  to(...parts: string[]): string {
    return addressOf(...this.home, ...parts);
  }

  /** The game that most of its things belong to. */
  get game(): GameKey {
    const games = [...this.views.value.values()].map(({ kind }) => gameOf(kind));
    const count = (game: GameKey) => games.filter((one) => one === game).length;
    return GAME_KEYS.reduce((best, game) => (count(game) > count(best) ? game : best));
  }

  all(...kinds: Kind[]): common.View[] {
    return [...this.views.value.values()].filter(({ kind }) => kinds.includes(kind as Kind));
  }

  /** Like `version`, for one thing that is costly to read. It ignores the things that this one refers to. */
  abstract versionOf(id: string): string;

  /** Whether they are a scene's only player, and it has no Gamekeeper. This reads a signal. */
  playsAlone(_sceneId: string): boolean {
    return false;
  }

  /** Whether they see a scene as its Gamekeeper. */
  runs(sceneId: string): boolean {
    return this.isGamekeeper && !this.playsAlone(sceneId);
  }

  /** Whether they act for a piece. If it is in a scene, say which. */
  abstract controls(piece: common.Piece, sceneId?: string): boolean;

  /** Return a game's house rules and homebrew. This reads a signal. */
  abstract options<Game extends GameKey>(game: Game): OptionsOf<Game>;

  /** Change them, starting from the latest. Things' figures follow. */
  abstract setOptions<Game extends GameKey>(
    game: Game,
    change: (before: OptionsOf<Game>) => OptionsOf<Game>,
  ): Promise<Outcome>;

  /** Return a thing as this person may see it, with whatever it refers to filled in. */
  abstract read<K extends Kind>(kind: K, id: string, signal?: AbortSignal): Promise<Messages[K]>;

  /** Return a thing's whole view, with its facts and commands. A scene's lists only the piece in focus. */
  abstract view(id: string, focus?: string, signal?: AbortSignal): Promise<common.View>;

  /** Whether a view that came at this `version` is still true. */
  isCurrent(_view: common.View, version: unknown): boolean {
    return version === this.version.peek();
  }

  /** Return a scene's view as a member of the table gets it, or else as everyone may see it. */
  abstract viewAs(id: string, memberId: string | undefined, signal?: AbortSignal): Promise<common.View>;

  /** Run one of a view's commands. Tries with one `requestId` act once between them. */
  abstract run(view: common.View, command: common.Command, answers: Partial<Answers>, requestId: string): Promise<Ran>;

  /** Return a sheet's command with its chances worked out for these answers. */
  abstract draft(
    view: common.View,
    draft: common.DraftCommand,
    signal?: AbortSignal,
  ): Promise<common.Command | undefined>;

  /** Make a rules or print call on kept things, given by `ref`. What it changes is saved, unless it is a quote. */
  abstract call<R extends Route>(route: R, request: Request<R>, signal?: AbortSignal): Promise<Played<R>>;

  /** Do the same when only the outcome is wanted. A table then does not send back the things that were given. */
  change<R extends Route>(route: R, request: Request<R>, signal?: AbortSignal): Promise<Outcome> {
    return this.call(route, request, signal);
  }

  /** Keep new things, and return their ids. Their figures are worked out, and one that could not be played is refused. */
  abstract add(things: NewThing[]): Promise<Outcome & { ids: string[] }>;

  /** Save an edit of a thing that `read` gave. If it has changed since, this fails: `saveEdit` deals with that. */
  abstract replace(kind: Kind, id: string, value: object): Promise<Outcome>;

  /** Return the picture of a portrait that this person can see here. */
  abstract picture(digest: string): Promise<Blob | undefined>;

  /** Make a file, in base64, a thing's portrait. With none, take its portrait away. */
  abstract setPortrait(id: string, image: string | undefined): Promise<Outcome>;

  /** Return what `read` gave with its pictures in it, to be saved in a file. */
  withPictures<T>(value: T): Promise<T> {
    return withPictures(value, async (digest) => {
      const picture = await this.picture(digest);
      return picture && base64Of(picture);
    });
  }

  abstract remove(id: string): Promise<Outcome>;

  /** Put a sheet or a scene away, or bring it back. Its view's `setAside` says which it is. */
  abstract setAside(id: string, isAside: boolean): Promise<Outcome>;

  /** Return the `dice` to give a call that rolls. If this person rolls real ones, they are asked for each face. */
  diceFor(_audience?: common.Visibility): object | undefined {
    return rollsRealDice.value ? {} : undefined;
  }

  /** Make a call under the house rules, and keep nothing: a builder's live figures, say. Give whole things, not `ref`s. */
  tryOut<R extends Route>(route: R, request: Request<R>, signal?: AbortSignal): Promise<Reply<R>> {
    const game = GAME_KEYS.find((key) => route.startsWith(`${key}/`));
    const ruled = game && !("options" in request) ? { ...request, options: this.options(game) } : request;
    return send(api, route, ruled, { signal });
  }

  /** Return the house rules for a kind of thing, as the calls that all games share take them. */
  packedOptions(kind: string): Packed | undefined {
    const game = gameOf(kind);
    return game && pack(`${game}.Options`, this.options(game));
  }
}

/** The client's own types need the route to be known where the call is written. */
export function send<R extends Route>(
  client: typeof api,
  route: R,
  request: object,
  options: object,
): Promise<Reply<R>> {
  return (client.call as (...given: unknown[]) => Promise<Reply<R>>).call(client, route, request, options);
}
