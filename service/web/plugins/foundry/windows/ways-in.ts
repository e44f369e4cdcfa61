// The buttons, the key and the cues that open the Starkeeper window.
import { computed, effect } from "@preact/signals";
import { liveConnection } from "../session.ts";
import { isTableOpen, openTable } from "./table-window.tsx";

function addButton(place: Element | null): void {
  if (!place || place.querySelector(".starkeeper-open")) return;
  const button = document.createElement("button");
  button.type = "button";
  button.className = "starkeeper-open";
  button.textContent = "Open Starkeeper";
  button.onclick = () => openTable();
  place.append(button);
}

export function addWaysIn(): void {
  const onDown = () => {
    openTable();
    return true;
  };
  game.keybindings.register("starkeeper", "open", { name: "Open Starkeeper", editable: [{ key: "KeyK" }], onDown });
  Hooks.on("renderActorDirectory", (_directory, html) => addButton(html.querySelector(".header-actions")));
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    const order = Object.keys(tokens.tools).length + 1;
    const looks = { title: "Starkeeper", icon: "fa-solid fa-rocket", order };
    tokens.tools.starkeeper = { name: "starkeeper", ...looks, button: true, onChange: () => openTable() };
  });
}

/** Open the window now, and again whenever it becomes this user's turn. */
export function openWhenNeeded(): void {
  openTable();
  const isAwaited = computed(() => Boolean(liveConnection.value?.awaiting.value.length));
  effect(() => {
    if (isAwaited.value && !isTableOpen()) openTable("Turn");
  });
}
