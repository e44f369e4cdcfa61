// A window's content goes in a shadow root, so that the kit's styles and Foundry's do not affect each other.
import "./windows.css";
import { type ComponentChildren, render } from "preact";
import { Root } from "../../shared/root.tsx";

const CONTROL_KEYS = ["Tab", "Enter", " "];
let styles: Promise<string> | undefined;

async function fetchStyles(): Promise<string> {
  const response = await fetch(new URL("starkeeper.css", import.meta.url));
  return `:host { all: initial } ${(await response.text()).replaceAll(":root", ":host")}`;
}

/**
 * Stop typed keys from reaching Foundry. It cannot see the focus in a shadow root, so it would take them as shortcuts.
 */
function keepTyping(event: KeyboardEvent): void {
  const [focused] = event.composedPath() as Element[];
  if (CONTROL_KEYS.includes(event.key) || focused?.closest("input, textarea, select, dialog")) event.stopPropagation();
}

export class ShadowContent {
  readonly #host = document.createElement("div");
  readonly #root = this.#host.attachShadow({ mode: "open" });

  constructor() {
    this.#host.className = "starkeeper-host";
    this.#root.addEventListener("keydown", (event) => keepTyping(event as KeyboardEvent));
  }

  /**
   * Draw the content. The styles go in an element, because version 14 drops adopted sheets when it pops a window out.
   */
  async draw(children: ComponentChildren): Promise<void> {
    styles ??= fetchStyles();
    const theme = document.body.classList.contains("theme-light") ? "light" : "dark";
    const content = (
      <>
        <style>{await styles}</style>
        <Root theme={theme}>{children}</Root>
      </>
    );
    render(content, this.#root);
  }

  /**
   * Put the content in a window, unless it is there. Foundry redraws a sheet whenever its actor changes, and moving the
   * content then would close an open form.
   */
  showIn(frame: HTMLElement): void {
    if (this.#host.parentElement !== frame) frame.replaceChildren(this.#host);
  }

  clear(): void {
    render(null, this.#root);
  }
}
