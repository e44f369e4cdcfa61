import type { onedice } from "/client/starkeeper.js";
import { largestFirst, Picture, Sun, worldMark } from "./symbols.tsx";

const INNERMOST = 12;
const OUTERMOST = 43;
const TILT = 0.56;
/** The angle in radians from each orbit's body to the next, chosen so that none hides another. */
const GOLDEN_ANGLE = 2.4;

/** A system seen from above and to one side: its stars, what is in each orbit, and its main world in a ring. */
export function Orbits({ system }: { system: onedice.StarSystem }) {
  const { orbits = [], mainOrbit, mainWorld } = system;
  const [main = {}, ...companions] = largestFirst(system.stars);
  const step = Math.min(8, (OUTERMOST - INNERMOST) / Math.max(orbits.length - 1, 1));
  const size = Math.min(0.6, 0.26 + step / 16);
  const radiusOf = (orbit: number) => INNERMOST + (orbit - 1) * step;
  const placeOf = (orbit: number) => ({
    x: radiusOf(orbit) * Math.cos(orbit * GOLDEN_ANGLE),
    y: radiusOf(orbit) * Math.sin(orbit * GOLDEN_ANGLE) * TILT,
  });
  const isBesideItsBody = mainWorld === "MAIN_WORLD_KIND_MOON" || mainWorld === "MAIN_WORLD_KIND_SPACE_STATION";
  const home = mainOrbit ? placeOf(mainOrbit) : { x: 26, y: 22 };
  return (
    <>
      {orbits.map((content, place) => {
        const radius = radiusOf(place + 1);
        const look = { ORBIT_CONTENT_ASTEROID_BELT: "belt", ORBIT_CONTENT_EMPTY: "vacant" }[content as string] ?? "";
        const isMain = place + 1 === mainOrbit;
        return <ellipse key={place} class={`orbit ${look} ${isMain ? "main" : ""}`} rx={radius} ry={radius * TILT} />;
      })}
      <Sun star={main} size={0.34} />
      {companions.map((star, place) => (
        <Sun key={place} star={star} x={place ? 27 : -27} y={-27} size={0.22} />
      ))}
      {orbits.map((content, place) => {
        const { x, y } = placeOf(place + 1);
        if (content === "ORBIT_CONTENT_GAS_GIANT")
          return <Picture key={place} of="gas giant" x={x} y={y} size={size} />;
        return content === "ORBIT_CONTENT_PLANET" && <circle key={place} class="planet" cx={x} cy={y} r={2.4 * size} />;
      })}
      <g transform={`translate(${home.x} ${home.y - (isBesideItsBody ? 9 * size : 0)}) scale(${size})`}>
        <circle class="main-world" r={6} />
        <Picture of={worldMark(system) ?? "dry world"} size={0.85} />
      </g>
    </>
  );
}
