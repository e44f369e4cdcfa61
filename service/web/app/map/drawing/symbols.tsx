// The pictures of the printed map. Stars are drawn here, and the rest come from the server.
import type { onedice } from "/client/starkeeper.js";
import { Refusal } from "../../../kit/problems.tsx";
import { once } from "../../api.ts";
import { kindWords } from "../chart.ts";

export const STAR_TYPES = ["B", "A", "F", "G", "K", "M"];
const STAR_RADII: Record<string, number> = { I: 17, II: 14.5, III: 12, IV: 9.8, V: 7.8, VI: 5.4, VII: 3.2 };
const ROW_WIDTH = 54;

type Star = Partial<onedice.SystemStar>;

export const radiusOf = ({ size = "" }: Star) => STAR_RADII[size] ?? 7.8;

export const largestFirst = (stars: readonly Star[] = []) => stars.toSorted((a, b) => radiusOf(b) - radiusOf(a));

/** Put the pictures in the document, where any map can use them. */
export function loadSymbols(): Promise<void> {
  return once("star symbols", async () => {
    const response = await fetch("client/star-symbols.svg");
    if (!response.ok) throw new Refusal("The map's symbols could not be fetched from Starkeeper.");
    const sheet = new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
    sheet.setAttribute("class", "unseen");
    sheet.setAttribute("aria-hidden", "true");
    document.body.append(sheet);
  });
}

export function Picture({ of, x = 0, y = 0, size = 1 }: { of: string; x?: number; y?: number; size?: number }) {
  return <use href={`#${of.toLowerCase().replaceAll(" ", "-")}`} transform={`translate(${x} ${y}) scale(${size})`} />;
}

export function Sun({ star, x = 0, y = 0, size = 1 }: { star: Star; x?: number; y?: number; size?: number }) {
  const radius = radiusOf(star);
  return (
    <g class={`star-${star.type}`} transform={`translate(${x} ${y}) scale(${size})`}>
      <circle class="sun-glow" r={radius * 1.15 + 2.5} />
      <circle class="sun" r={radius} />
      <circle class="sun-core" r={radius * 0.72} />
    </g>
  );
}

/** Draws stars in a row, overlapping if they must. With no stars, it draws the mark of an unsurveyed system. */
export function Suns({ stars = [] }: { stars: readonly Star[] | undefined }) {
  if (!stars.length) {
    return (
      <>
        <circle class="unsurveyed" r={7} />
        <circle class="speck" r={1.8} />
      </>
    );
  }
  const radii = stars.map(radiusOf);
  const first = radii[0] ?? 0;
  const last = radii.at(-1) ?? 0;
  const span = (to: number) =>
    radii.slice(0, to).reduce((sum, near, place) => sum + near + (radii[place + 1] ?? 0) + 3, 0);
  const whole = span(stars.length - 1);
  const squeeze = whole ? Math.min(1, (ROW_WIDTH - first - last) / whole) : 1;
  const left = (first - last - whole * squeeze) / 2;
  return (
    <>
      {largestFirst(stars).map((star, place) => (
        <Sun key={place} star={star} x={left + span(stars.indexOf(star)) * squeeze} />
      ))}
    </>
  );
}

export function PortBadge({ port, hasFuel }: { port: number; hasFuel: boolean }) {
  return (
    <g class={hasFuel ? "port fuel" : "port"}>
      <rect x={-5.5} y={-6} width={11} height={12} />
      <text y={3.6} font-size={10}>
        {port}
      </text>
    </g>
  );
}

export const pictureOf = (location: onedice.SpecialLocation | undefined) => kindWords(location?.kind);

/** Return the picture for a system's main world, if anything is known of it. */
export function worldMark({ mainWorld, water }: onedice.StarSystem): string | undefined {
  if (mainWorld === "MAIN_WORLD_KIND_SPACE_STATION") return "station";
  if (mainWorld === "MAIN_WORLD_KIND_ASTEROID") return "asteroid";
  if (water === undefined) return undefined;
  return water ? "wet world" : "dry world";
}
