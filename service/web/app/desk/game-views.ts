// The brief views of a browser's game. The server makes each one, and it is asked again only when the thing changes.
import { batch, signal } from "@preact/signals";
import type { common } from "/client/starkeeper.js";
import { api } from "../api.ts";
import { gameOf } from "../games/games.ts";
import { pack } from "./desk.ts";
import { asViewed } from "./game-things.ts";
import type { SavedGame, Thing } from "./saved-games.ts";
import { isRefusal, standIn } from "./stand-ins.ts";

interface Brief {
  view: common.View;
  /** The request that the view answers. It is absent if the server could not be asked. */
  madeFrom?: string;
  fault?: unknown;
  failure?: unknown;
}

export class GameViews {
  readonly views = signal<ReadonlyMap<string, common.View>>(new Map());
  /** The server's error for each thing that it refuses. Such a thing is kept, and has a stand-in for its view. */
  readonly faults = signal<ReadonlyMap<string, unknown>>(new Map());
  /** Why the server cannot be asked, if it cannot. */
  readonly failure = signal<unknown>(undefined);
  #briefs = new Map<string, Brief>();
  #latest: SavedGame | undefined;

  /** Bring the views up to date. If a newer game is given meanwhile, this one's views are dropped. */
  async update(game: SavedGame): Promise<void> {
    this.#latest = game;
    const briefs = await Promise.all(game.things.map((thing) => this.#brief(game, thing)));
    if (this.#latest !== game) return;
    this.#briefs = new Map(briefs.map((brief) => [brief.view.recordId, brief]));
    batch(() => {
      this.views.value = new Map(briefs.map(({ view }) => [view.recordId, view]));
      this.faults.value = new Map(briefs.filter(({ fault }) => fault).map(({ view, fault }) => [view.recordId, fault]));
      this.failure.value = briefs.find(({ failure }) => failure)?.failure;
    });
  }

  async #brief(game: SavedGame, thing: Thing): Promise<Brief> {
    const { id, kind } = thing;
    const rules = gameOf(kind);
    const options = rules && pack(`${rules}.Options`, game.options[rules] ?? {});
    const request = { ...asViewed(game, id), options };
    const setAside = game.setAside?.includes(id);
    const madeFrom = JSON.stringify([request, setAside]);
    const held = this.#briefs.get(id);
    if (held?.madeFrom === madeFrom) return held;
    try {
      if (thing.isUnchecked) await api.call("edits:apply", { value: request.value, options }, { retries: 0 });
      const view = await api.call("views:describe", { ...request, brief: true }, { retries: 0 });
      return { view: { ...view, recordId: id, setAside }, madeFrom };
    } catch (error) {
      if (isRefusal(error)) return { view: standIn(thing, "Needs mending, in Settings"), madeFrom, fault: error };
      return { view: held?.view ?? standIn(thing, ""), failure: error };
    }
  }
}
