import type { PlaceExtraProps } from "../map/place-extras.ts";
import { NotesOn } from "./notes-on.tsx";

/**
 * The notes on a place, in its panel on the map. The players' view has none, since the Gamekeeper's would be among
 * them.
 */
export default function PlaceNotes({ desk, mapId, place, asPlayers }: PlaceExtraProps) {
  return asPlayers ? null : <NotesOn desk={desk} about={mapId} place={place.id} />;
}
