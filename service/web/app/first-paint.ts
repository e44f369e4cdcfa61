// This script runs before anything is drawn. It must work in browsers that are too old for the rest of the page.
import { applyTheme } from "../kit/theme.ts";

const TOO_OLD =
  "This browser is too old for Starkeeper. Update it, or use Chrome or Edge 123, Firefox 120, Safari 17.5 or a later one.";
const NOT_LOADED = "Starkeeper did not load. Check your connection, and reload the page.";

/** The page's files are found from its address, so a proxy's `/club` must become `/club/`. */
function addMissingSlash(): void {
  const { pathname, search, hash } = location;
  if (pathname.slice(-1) !== "/") location.replace(`${location.origin}${pathname}/${search}${hash}`);
}

/** `light-dark` is the newest feature that the page uses, so a browser that has it has the rest. */
function isTooOld(): boolean {
  return !(window.CSS && CSS.supports("color", "light-dark(white, black)"));
}

function sayOnly(sentence: string): void {
  const paragraph = document.createElement("p");
  paragraph.textContent = sentence;
  document.body.textContent = "";
  document.body.appendChild(paragraph);
}

addMissingSlash();
applyTheme();
// By this event the page has drawn itself, unless it could not load.
document.addEventListener("DOMContentLoaded", () => {
  if (isTooOld()) sayOnly(TOO_OLD);
  else if (!document.getElementById("page")?.firstChild) sayOnly(NOT_LOADED);
});
