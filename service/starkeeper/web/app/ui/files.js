import { h } from "./dom.js";
import { attempt, notify } from "./notices.js";
import { button } from "./widgets.js";

const KEEP_FOR = 10 * 60_000;

/** Save a file, as a print call returns it. */
export function download({ blob, fileName, warnings = [] }) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FOR);
  notify(`Saved ${fileName} with your downloads.`);
  for (const warning of warnings) notify(warning, { alarm: true });
}

export function downloadJson(title, value) {
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "game";
  download({
    blob: new Blob([JSON.stringify(value)], { type: "application/json" }),
    fileName: `${stem}.starkeeper.json`,
  });
}

/** A button that hands `use` the text of a file. FileReader heeds the byte-order mark of a UTF-16 file. */
export function openButton(label, accept, use) {
  const read = (file) =>
    new Promise((resolve, reject) => {
      const reader = Object.assign(new FileReader(), {
        onload: () => resolve(reader.result),
        onerror: () => reject(reader.error),
      });
      reader.readAsText(file);
    });
  const onchange = async () => {
    const [file] = input.files;
    if (file) await attempt("Opening", async () => use(await read(file)));
    input.value = "";
  };
  const input = h("input", { type: "file", accept, hidden: true, onchange });
  return [button(label, () => input.click()), input];
}

/** Show a picture, as a render call returns it. */
export function picture({ blob }, alt) {
  const src = URL.createObjectURL(blob);
  return h("img", { src, alt, onload: () => setTimeout(() => URL.revokeObjectURL(src), KEEP_FOR) });
}
