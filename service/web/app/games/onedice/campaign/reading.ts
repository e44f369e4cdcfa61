// Reading the campaign's and the ship's views.
import type { common, onedice } from "/client/starkeeper.js";
import { type Loading, useLoad } from "../../../../kit/load.tsx";
import type { Desk } from "../../../desk/desk.ts";

export function campaignId(desk: Desk): string | undefined {
  return desk.all("onedice.Campaign")[0]?.recordId;
}

/** Load the whole view of a record that may not exist yet, and keep it current. The value is null if there is no id. */
export function useViewIfAny(desk: Desk, id: string | undefined): Loading<common.View | null> {
  return useLoad(async (signal) => (id ? desk.view(id, undefined, signal) : null), [desk, id, desk.version.value]);
}

export function factsUnder(view: common.View | null | undefined, key: string): common.Fact[] {
  return view?.piece?.facts.find((section) => section.key === key)?.facts ?? [];
}

/** Return the fact on a ship's sheet that gives its purse, if it has a purse. */
export function purseOf(ship: common.View | null): common.Fact | undefined {
  return factsUnder(ship, "money").find(({ key }) => key === "purse");
}

/** Load the stored ship, for figures that its view gives only in words. It is empty until it has loaded. */
export function useShip(desk: Desk, ship: common.View): Partial<onedice.Ship> {
  const { value } = useLoad((signal) => desk.read("onedice.Ship", ship.recordId, signal), [ship]);
  return value?.record?.id === ship.recordId ? value : {};
}

export function idsInGroup(view: common.View, ...keys: string[]): string[] {
  return view.piece?.commands.filter(({ groupKey = "" }) => keys.includes(groupKey)).map(({ id }) => id) ?? [];
}
