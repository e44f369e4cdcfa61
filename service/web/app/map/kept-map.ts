// Reading and changing one of a desk's maps.
import { useMemo } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { type Loading, useLoad } from "../../kit/load.tsx";
import { notify, type Outcome, report } from "../../kit/notify.ts";
import { Refusal } from "../../kit/problems.tsx";
import { path } from "../address.ts";
import { type Desk, type Request, type Route, ref } from "../desk/desk.ts";
import type { MapKind } from "../desk/map-parts.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { type Chart, chartOf } from "./chart.ts";

const PLAYERS_VIEW = "players";
const MOST_SHIPS_IN_A_CALL = 50;
const TOO_LATE = "It was too late to cancel that, so the map has changed.";

export interface ChartedShip {
  id: string;
  name: string;
  /** Absent unless it is on this map. */
  position?: onedice.ShipPosition | undefined;
  jump?: number | undefined;
  npc?: boolean | undefined;
}

const shipViews = (desk: Desk) => desk.all("onedice.Ship").filter(({ setAside }) => !setAside);

function refsOnMap(ships: readonly ChartedShip[]) {
  const here = ships.filter(({ position }) => position);
  return here.slice(0, MOST_SHIPS_IN_A_CALL).map(({ id }) => ref(id));
}

export class KeptMap {
  #latestChange: Promise<unknown> = Promise.resolve();
  readonly #ships = new Map<string, { version: string; ship: ChartedShip }>();

  constructor(
    readonly desk: Desk,
    readonly kind: MapKind,
    readonly id: string,
  ) {}

  /** The field of a request that names this map. */
  get inCall() {
    return this.kind === "onedice.StarSector" ? { sector: ref(this.id) } : { cluster: ref(this.id) };
  }

  /** Whether the Gamekeeper is looking at the players' view, which the address says. This reads a signal. */
  get asPlayers(): boolean {
    return this.desk.isGamekeeper && path.value[path.value.indexOf(this.id) + 1] === PLAYERS_VIEW;
  }

  /** Return the address of one of its panels, in the view that is open. */
  to(...parts: string[]): string {
    return this.toView(this.asPlayers, ...parts);
  }

  toView(asPlayers: boolean, ...parts: string[]): string {
    return this.desk.to("map", this.id, ...(asPlayers ? [PLAYERS_VIEW] : []), ...parts);
  }

  /** Changes are made one after another, so that each starts from the one before. `signal` cancels one. */
  change<R extends Route>(route: R, request: Request<R>, signal?: AbortSignal): Promise<Outcome> {
    const changing = this.#latestChange.then(() => this.#make(route, { ...request, ...this.inCall }, signal));
    this.#latestChange = changing.catch(() => undefined);
    return changing;
  }

  async #make<R extends Route>(route: R, request: Request<R>, signal?: AbortSignal): Promise<Outcome> {
    signal?.throwIfAborted();
    // A table saves a change even if the request is aborted. So at a table this waits for the reply, and then undoes
    // it.
    const played = await this.desk.change(route, request, this.desk instanceof TableDesk ? undefined : signal);
    if (signal?.aborted) await this.#takeBack(played).catch(() => report(new Refusal(TOO_LATE)));
    signal?.throwIfAborted();
    return played;
  }

  /** Undo a change at once. At a table, the outcome's `undo` would do nothing until the event had arrived. */
  async #takeBack({ trace, undo }: Outcome): Promise<void> {
    if (!(this.desk instanceof TableDesk)) await undo?.run();
    else if (trace?.event) await this.desk.undoEvent(trace.event);
  }

  async edit(edit: onedice.SectorEditInput, news: string, signal?: AbortSignal): Promise<void> {
    const ships = this.desk instanceof TableDesk ? [] : refsOnMap(await this.ships());
    notify(news, await this.change("onedice/sectors:edit", { edits: [edit], ships }, signal));
  }

  async reveal(request: Request<"onedice/sectors:reveal">, news: string, signal?: AbortSignal): Promise<void> {
    notify(news, await this.change("onedice/sectors:reveal", request, signal));
  }

  /** Return the desk's ships with the party's first, reading only those that have changed. */
  async ships(signal?: AbortSignal): Promise<ChartedShip[]> {
    const read = async (id: string) => {
      const version = this.desk.versionOf(id);
      const held = this.#ships.get(id);
      if (held?.version === version) return held.ship;
      const { name, model, jump, npc, position } = await this.desk.read("onedice.Ship", id, signal);
      const isHere = position?.cell && (position.mapId || this.id) === this.id;
      const ship = { id, name: name || model || "A ship", jump, npc, position: isHere ? position : undefined };
      this.#ships.set(id, { version, ship });
      return ship;
    };
    const ships = await Promise.all(shipViews(this.desk).map(({ recordId }) => read(recordId)));
    return [...ships.filter(({ npc }) => !npc), ...ships.filter(({ npc }) => npc)];
  }
}

export interface Seen {
  chart: Chart;
  ships: ChartedShip[];
}

/** The map and the ships, as this person knows them. Each is fetched again only when it has changed. */
export function useOwnView(map: KeptMap): Loading<Seen> {
  const { desk, kind, id } = map;
  const read = async (signal: AbortSignal) => chartOf(kind, await desk.read(kind, id, signal));
  const chart = useLoad(read, [map, desk.versionOf(id)]);

  const ships = useLoad((signal) => map.ships(signal), [map, desk.versionOfAll(shipViews(desk))]);
  const value = useMemo(
    () => chart.value && { chart: chart.value, ships: ships.value ?? [] },
    [chart.value, ships.value],
  );
  return { ...chart, value, error: chart.error ?? ships.error };
}

/** Fetch the map as players see it, once the Gamekeeper's `own` view has loaded. */
export function usePlayersView(map: KeptMap, own: Seen | undefined): Loading<Seen | undefined> {
  const preview = async (signal: AbortSignal) => {
    if (!own) return undefined;
    const request = { ...map.inCall, ships: refsOnMap(own.ships) };
    const { sector = {}, ships } = (await map.desk.call("onedice/maps:preview", request, signal)).reply;
    return { chart: chartOf("onedice.StarSector", sector), ships };
  };
  return useLoad(preview, [own]);
}
