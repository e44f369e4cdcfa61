// Labels on the map. Each is fitted to the width that it is given, so that labels never collide.
const ruler = document.createElement("canvas").getContext("2d");
if (ruler) ruler.font = '600 100px "Fira Sans", system-ui, sans-serif';

/** In pixels. */
const SMALLEST = 9.5;

/** Return a text's width in ems. */
export const widthOf = (text: string) => (ruler?.measureText(text).width ?? text.length * 60) / 100;

export function abridged(text: string, ems: number): string {
  if (widthOf(text) <= ems) return text;
  const letters = [...text].slice(0, Math.ceil(ems * 4));
  while (letters.length > 1 && widthOf(`${letters.join("")}…`) > ems) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

function inTwoLines(text: string, ems: number): string[] {
  const words = text.split(" ");
  let count = words.length;
  while (count > 1 && widthOf(words.slice(0, count).join(" ")) > ems) count--;
  return [words.slice(0, count).join(" "), words.slice(count).join(" ")].filter(Boolean);
}

interface LabelProps {
  text: string;
  look: string;
  y: number;
  room: number;
  pixels: number;
  scale: number;
  mayWrap?: boolean;
}

/** To fit `room`, a long text is first wrapped if `mayWrap` allows, then shrunk, and at last cut short. */
export function Label({ text, look, y, room, pixels, scale, mayWrap }: LabelProps) {
  const lines = mayWrap ? inTwoLines(text, (room * scale) / pixels) : [text];
  const widest = Math.max(...lines.map(widthOf));
  const size = Math.max(Math.min(pixels / scale, room / widest), SMALLEST / scale);
  const ems = room / size + 0.01;
  return (
    <>
      {lines.map((line, place) => (
        <text key={place} class={look} y={y + place * size} font-size={size}>
          {abridged(line, ems)}
        </text>
      ))}
    </>
  );
}
