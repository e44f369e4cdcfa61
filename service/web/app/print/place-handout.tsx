import type { PlaceExtraProps } from "../map/place-extras.ts";
import { PrintHandout } from "./links.tsx";

/** The link from a place's panel on the map to its handout. */
export default function PlaceHandout({ desk, mapId, place, asPlayers }: PlaceExtraProps) {
  const isKnown = place.knowledge === "CHART_KNOWLEDGE_KNOWN";
  if (!isKnown && (asPlayers || !desk.isGamekeeper)) return null;
  return (
    <div>
      <PrintHandout desk={desk} name={place.label} path={[mapId, place.id]} />
    </div>
  );
}
