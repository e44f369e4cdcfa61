// Shows the page that the address names. A page is `(parts, signal) => node`, and `signal` aborts when it is left.
import { h } from "./ui/dom.js";
import { problem, withProgress } from "./ui/notices.js";
import { banner, panel } from "./ui/widgets.js";

const PAGES = {
  "": () => import("./home.js"),
  about: () => import("./about.js"),
  prepare: () => import("./prepare/page.js"),
  roll: () => import("./roll.js"),
  play: () => import("./play/page.js"),
  join: () => import("./play/join.js"),
  admin: () => import("./admin.js"),
};
const main = document.querySelector("main");
let visit;

async function show(event) {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const [name, ...parts] = location.hash.replace(/^#\/?/, "").split("/");
  const fromTabs = document.activeElement?.closest(".tabs");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const link of document.querySelectorAll(".masthead nav a"))
    link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  main.ariaBusy = "true";
  let page;
  try {
    const load = PAGES[Object.hasOwn(PAGES, name) ? name : ""];
    page = await withProgress("Opening", async () => (await load()).default(parts, signal));
  } catch (error) {
    const again = h("button", { type: "button", onclick: () => location.reload() }, "Try again");
    page = h("div", {}, banner("Starkeeper", "That did not open"), panel("What happened", problem(error), again));
  }
  if (signal.aborted) return;
  main.ariaBusy = null;
  main.replaceChildren(page);
  document.title = name ? `${main.querySelector("h1").textContent} · Starkeeper` : "Starkeeper";
  const tab = main.querySelector(".tabs [aria-current]");
  tab?.scrollIntoView({ block: "nearest", inline: "center" });
  if (event) (fromTabs && tab ? tab : main).focus({ preventScroll: true });
  if (!fromTabs) scrollTo(0, 0);
}

addEventListener("hashchange", show);
document.getElementById("skip").addEventListener("click", () => main.focus());
show();
