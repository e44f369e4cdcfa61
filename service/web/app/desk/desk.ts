// A desk is either a game in this browser or a table on the server. A thing is whatever it keeps, such as a character,
// a scene or a note. Screens are written against `Desk`, so they work on both.
import type { ReadonlySignal } from "@preact/signals";
import type { Calls, common, Messages, Packed } from "/client/starkeeper.js";
import type { Answers } from "../../kit/answers.ts";
import { base64Of } from "../../kit/files.tsx";
import type { Outcome } from "../../kit/notify.ts";
import { addressOf } from "../address.ts";
import { api } from "../api.ts";
import { GAME_KEYS, type GameKey, gameOf } from "../games/games.ts";
import { rollsRealDice } from "../real-dice.tsx";
import { withPictures } from "./pictures.ts";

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

/** Return a reference to a kept thing. It can stand for that thing in a request, or inside another thing. */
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

/** Return the kind that a packed value's `@type` names, such as `onedice.Ship`. */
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
  /** Whether the user is the Gamekeeper. In a browser's game they always are. */
  abstract get isGamekeeper(): boolean;
  /** Whether the user may change anything. A spectator may not, and nobody may at an archived table. */
  abstract get mayAct(): boolean;

  /** Whether the user may make a Gamekeeper's changes. */
  get mayManage(): boolean {
    return this.isGamekeeper && this.mayAct;
  }

  /** Whether the user may give the faces of real dice here. */
  get allowsRealDice(): boolean {
    return true;
  }

  /** The brief views, oldest first, in a new list. */
  get everything(): common.View[] {
    return [...this.views.value.values()];
  }

  /** Return the address of one of its screens. */
  to(...parts: string[]): string {
    return addressOf(...this.home, ...parts);
  }

  /** The game that its screens open on. */
  abstract get game(): GameKey;

  all(...kinds: Kind[]): common.View[] {
    return this.everything.filter(({ kind }) => kinds.includes(kind as Kind));
  }

  /** Like `version`, but it changes only with this one thing, and not with the things that it refers to. */
  abstract versionOf(id: string): string;

  /** Return a text that changes whenever one of these things does, or the list itself. */
  versionOfAll(views: readonly common.View[]): string {
    return views.map(({ recordId }) => `${recordId} ${this.versionOf(recordId)}`).join();
  }

  /** Whether the user plays a scene alone, with no Gamekeeper. This reads a signal. */
  playsAlone(_sceneId: string): boolean {
    return false;
  }

  /** Whether the user sees a scene as its Gamekeeper. */
  runs(sceneId: string): boolean {
    return this.isGamekeeper && !this.playsAlone(sceneId);
  }

  /** Whether the user acts for a piece. If the piece is in a scene, give that scene's id. */
  abstract controls(piece: common.Piece, sceneId?: string): boolean;

  /** Return a game's house rules and homebrew. This reads a signal. */
  abstract options<Game extends GameKey>(game: Game): OptionsOf<Game>;

  /** Change a game's house rules and homebrew, starting from the latest. Every sheet's figures are worked out again. */
  abstract setOptions<Game extends GameKey>(
    game: Game,
    change: (before: OptionsOf<Game>) => OptionsOf<Game>,
  ): Promise<Outcome>;

  /** Return a thing as this person may see it, with whatever it refers to filled in. */
  abstract read<K extends Kind>(kind: K, id: string, signal?: AbortSignal): Promise<Messages[K]>;

  /** Return a thing's whole view, with its facts and commands. A scene's view lists only the piece in focus. */
  abstract view(id: string, focus?: string, signal?: AbortSignal): Promise<common.View>;

  /** Whether a view that was fetched at this `version` is still up to date. */
  isCurrent(_view: common.View, version: unknown): boolean {
    return version === this.version.peek();
  }

  /** Return a scene's view as a member of the table gets it, or else as everyone may see it. */
  abstract viewAs(id: string, memberId: string | undefined, signal?: AbortSignal): Promise<common.View>;

  /**
   * Run one of a view's commands. If it is called again with the same `requestId`, the command still acts only once.
   */
  abstract run(view: common.View, command: common.Command, answers: Partial<Answers>, requestId: string): Promise<Ran>;

  /** Return a sheet's command with its chances worked out for these answers. */
  abstract draft(
    view: common.View,
    draft: common.DraftCommand,
    signal?: AbortSignal,
  ): Promise<common.Command | undefined>;

  /**
   * Make a rules or print call, naming kept things with `ref`. Its changes are saved, unless the request asks for a
   * quote.
   */
  abstract call<R extends Route>(route: R, request: Request<R>, signal?: AbortSignal): Promise<Played<R>>;

  /** Like `call`, when only the outcome is wanted. A table then leaves the things out of its reply. */
  change<R extends Route>(route: R, request: Request<R>, signal?: AbortSignal): Promise<Outcome> {
    return this.call(route, request, signal);
  }

  /**
   * Keep new things, and return their ids. The server works out their figures, and refuses any that could not be
   * played.
   */
  abstract add(things: NewThing[]): Promise<Outcome & { ids: string[] }>;

  /**
   * Save an edit of a thing that `read` returned. This fails if the thing has changed since, which `saveEdit` handles.
   */
  abstract replace(kind: Kind, id: string, value: object): Promise<Outcome>;

  /** Return a portrait's picture, if the user may see it. */
  abstract picture(digest: string): Promise<Blob | undefined>;

  /** Set a thing's portrait from an image in base64. Without an image, remove its portrait. */
  abstract setPortrait(id: string, image: string | undefined): Promise<Outcome>;

  /** Return a thing with its portraits' pictures inside it, so that it can be saved in a file. */
  withPictures<T>(value: T): Promise<T> {
    return withPictures(value, async (digest) => {
      const picture = await this.picture(digest);
      return picture && base64Of(picture);
    });
  }

  abstract remove(id: string): Promise<Outcome>;

  /** Put a sheet or a scene away, or bring it back. Its view's `setAside` says which it is. */
  abstract setAside(id: string, isAside: boolean): Promise<Outcome>;

  /** Return the `dice` field for a call that rolls. An empty one makes the client ask the user for each real die. */
  diceFor(_audience?: common.Visibility): object | undefined {
    return rollsRealDice.value && this.allowsRealDice ? {} : undefined;
  }

  /**
   * Make a call under the house rules and save nothing, as for a builder's live figures. The request must hold whole
   * things, and no `ref`.
   */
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

/** Call a route that is not known until run time, which the client's own types do not allow. */
export function send<R extends Route>(
  client: typeof api,
  route: R,
  request: object,
  options: object,
): Promise<Reply<R>> {
  return (client.call as (...given: unknown[]) => Promise<Reply<R>>).call(client, route, request, options);
}
