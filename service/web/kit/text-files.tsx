// Reading a file as text. If it is not UTF-8, the page does not guess: the user chooses the encoding that reads right.
import { useState } from "preact/hooks";
import { Choice } from "./choices.tsx";
import { ask, Dialog } from "./dialog.tsx";

const MOST_SAMPLES = 4;
const PACKED = /^(PK|%PDF)/;
const ENCODINGS = {
  "windows-1252": "Windows, Western European",
  "windows-1250": "Windows, Central European",
  "windows-1251": "Windows, Cyrillic",
  macintosh: "Mac",
  "utf-16le": "Excel's Unicode Text",
};

/** Return a file's text, or `undefined` if it is not UTF-8 or may be a workbook or a PDF. */
export function plainTextOf(bytes: ArrayBuffer): string | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return PACKED.test(text) ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Ask which encoding a file has, and return its text. Return `undefined` if the user cancels. */
export function askForReading(name: string, bytes: ArrayBuffer): Promise<string | undefined> {
  return ask<string>((answer) => <Readings name={name} bytes={bytes} answer={answer} />);
}

function Readings({ name, bytes, answer }: { name: string; bytes: ArrayBuffer; answer(text?: string): void }) {
  const [chosen, setChosen] = useState("windows-1252");
  const read = (encoding: string) => new TextDecoder(encoding).decode(bytes);
  const options = Object.entries(ENCODINGS).map(([value, label]) => ({ value, label, help: sampleOf(read(value)) }));
  return (
    <Dialog
      title="Which of these looks right?"
      verb="Use this one"
      onSubmit={() => answer(read(chosen))}
      onClose={() => answer()}
    >
      <p>
        {name} was not saved as UTF-8, so its accented letters can be read in several ways. If none is right, save it as
        CSV UTF-8 and open it again.
      </p>
      <Choice label="It was saved as" options={options} value={chosen} onChange={setChosen} />
    </Dialog>
  );
}

/** Return the first few words, with those that have unusual letters first. */
function sampleOf(text: string): string {
  const words = [...new Set(text.split(/[\s,;"|]+/).filter(Boolean))];
  const unusual = words.filter((word) => /[^ -~]/.test(word));
  return (unusual.length ? unusual : words).slice(0, MOST_SAMPLES).join(", ").slice(0, 60);
}
