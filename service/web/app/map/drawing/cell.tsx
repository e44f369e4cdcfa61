// One cell close up. Its pictures and labels all stay inside its outline.
import { useMemo } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import type { Cell, Place } from "../chart.ts";
import { type Codes, starCode } from "../codes.ts";
import { SCALES } from "./camera.ts";
import { Label } from "./labels.tsx";
import { Orbits } from "./orbits.tsx";
import { Picture, PortBadge, pictureOf, Suns, worldMark } from "./symbols.tsx";

/** How far above a cell's centre its picture is. */
export const PICTURE_RISE = 13;
const ROOM = 90;
const WORLD_CODES = /\s([\d?]{3}[\dA-E?]-[\d?]-[\dA?][\d?]{3}|Station)(?=\s|$)/g;

interface CellProps {
  cell: Cell;
  scale: number;
  codes: Codes;
}

/** If a ship is in the cell, its name is drawn in place of the cell's number. */
export function CellCloseUp({ cell, scale, codes, hasShip }: CellProps & { hasShip: boolean }) {
  // The drawing is memoised, so that Preact skips it during a pan.
  return useMemo(
    () => (
      <g transform={`translate(${cell.x} ${cell.y})`}>
        {scale >= SCALES.codes && !hasShip && (
          <text class="cell-number" y={-40} font-size={Math.min(9 / scale, 9)}>
            {cell.position}
          </text>
        )}
        <Contents cell={cell} scale={scale} codes={codes} />
      </g>
    ),
    [cell, scale, codes, hasShip],
  );
}

function Contents({ cell: { places }, scale, codes }: CellProps) {
  const [first, ...others] = places;
  if (!first) return null;
  const { system } = first;
  const hasCodes = scale >= SCALES.codes;
  const hasOrbits = scale >= SCALES.orbits && Boolean(system?.stars?.length);
  const marks = hasCodes && system && !hasOrbits ? marksOf(system) : [];
  if (places.some((place) => codes.isHazard(place))) marks.unshift("hazard");
  const markSize = hasCodes ? Math.min(1.1, 3 / scale) : 1.7;
  const name = others.length && !system ? `${first.label} +${others.length}` : first.label;
  const usualNameY = hasCodes && system ? 26 : 23;
  const pixels = Math.min(Math.max(12 * scale, 11), 22) * (system ? 1 : 0.85);
  return (
    <>
      <g transform={`translate(0 ${-PICTURE_RISE + (hasOrbits ? 4 : 0)})`}>
        {system && hasOrbits ? <Orbits system={system} /> : <Pictures places={places} />}
      </g>
      {system && others[0] && <Picture of={pictureOf(others[0].location)} x={-36} y={hasOrbits ? 14 : 1} size={0.36} />}
      {hasCodes && !hasOrbits && system?.port !== undefined && (
        <g transform="translate(-37 -17)">
          <PortBadge port={system.port} hasFuel={codes.sellsFuel(system.port)} />
        </g>
      )}
      {marks.map((mark, place) => (
        <Picture key={mark} of={mark} x={hasCodes ? 37 : 30} y={-26 + place * 12} size={markSize} />
      ))}
      {(!system || system.name) && (
        <Label
          text={name}
          look={system ? "name" : "feature-name"}
          y={hasOrbits ? 30 : usualNameY}
          room={ROOM}
          pixels={pixels}
          scale={scale}
          mayWrap={!(system && hasCodes)}
        />
      )}
      {hasCodes && system && <CodeLines system={system} scale={scale} hasOrbits={hasOrbits} />}
    </>
  );
}

function Pictures({ places }: { places: Place[] }) {
  const system = places[0]?.system;
  if (system) return <Suns stars={system.stars} />;
  const shown = places.slice(0, 3);
  const size = [1, 0.66, 0.45][shown.length - 1] ?? 1;
  return (
    <>
      {shown.map(({ id, location }, place) => (
        <Picture key={id} of={pictureOf(location)} x={(place - (shown.length - 1) / 2) * 48 * size} size={size} />
      ))}
    </>
  );
}

function CodeLines({ system, scale, hasOrbits }: { system: onedice.StarSystem; scale: number; hasOrbits: boolean }) {
  const written = system.sir?.replace(system.name ?? "", "").match(WORLD_CODES)?.[0];
  const size = Math.min(Math.max(7 * scale, 9), 14) / scale;
  return (
    <>
      {scale >= SCALES.starCodes && (
        <text class="star-codes" y={hasOrbits ? 43 : 13} font-size={Math.min(size, 6.6)}>
          {system.stars?.map(starCode).join(" ")}
        </text>
      )}
      <text class="world-codes" y={hasOrbits ? 37 : 39} font-size={size}>
        {/\w/.test(written ?? "") && written}
      </text>
    </>
  );
}

function marksOf(system: onedice.StarSystem): string[] {
  const gasGiant = system.orbits?.includes("ORBIT_CONTENT_GAS_GIANT") ? "gas giant" : undefined;
  const base = system.facilities?.length ? "base" : undefined;
  return [worldMark(system), gasGiant, base].filter((mark) => mark !== undefined);
}
