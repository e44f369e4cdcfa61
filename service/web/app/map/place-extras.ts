import type { Desk } from "../desk/desk.ts";
import type { Loader } from "../lazy.tsx";
import type { Place } from "./chart.ts";

export interface PlaceExtraProps {
  desk: Desk;
  mapId: string;
  place: Place;
  /** The Gamekeeper is looking at the players' view, so show nothing that players may not know. */
  asPlayers: boolean;
}

/** What other sections show in a place's panel, under its facts: its notes or its market, say. */
export const PLACE_EXTRAS: { key: string; load: Loader<PlaceExtraProps> }[] = [
  { key: "market", load: () => import("../games/onedice/campaign/place-market.tsx") },
  { key: "notes", load: () => import("../notes/place-notes.tsx") },
  { key: "handout", load: () => import("../print/place-handout.tsx") },
];
