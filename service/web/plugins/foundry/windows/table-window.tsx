// The main Starkeeper window, with its Turn, Cast, Log and Maps tabs.
import { signal } from "@preact/signals";
import type { Connection } from "../../shared/connection.ts";
import { Log } from "../../shared/log.tsx";
import { Turn } from "../../shared/turn.tsx";
import { aimAtTargets } from "../map/aim.ts";
import { CastTab } from "./cast-tab.tsx";
import { MapsTab, Unstaged } from "./maps-tab.tsx";
import { Seated } from "./seated.tsx";
import { ShadowContent } from "./shadow.tsx";

const TABS = ["Turn", "Cast", "Log", "Maps"] as const;
type Tab = (typeof TABS)[number];

const shownTab = signal<Tab>("Turn");

class TableWindow extends foundry.applications.api.ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    id: "starkeeper-table",
    classes: ["starkeeper"],
    window: { title: "Starkeeper", icon: "fa-solid fa-rocket", resizable: true },
    position: { left: 120, top: 60, width: 400, height: 640 },
  };
  readonly #content = new ShadowContent();

  protected override _renderHTML(): Promise<void> {
    return this.#content.draw(<Seated>{(connection) => <Table connection={connection} />}</Seated>);
  }

  protected override _replaceHTML(_result: unknown, frame: HTMLElement): void {
    this.#content.showIn(frame);
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    this.#content.clear();
  }
}

let tableWindow: TableWindow | undefined;

export function openTable(tab?: Tab): void {
  if (tab) shownTab.value = tab;
  tableWindow ??= new TableWindow();
  tableWindow.render({ force: true });
}

export function isTableOpen(): boolean {
  return tableWindow?.rendered === true;
}

function Table({ connection }: { connection: Connection }) {
  const shown = shownTab.value;
  const isAwaited = connection.awaiting.value.length > 0;
  const drawTab = (tab: Tab) => (
    <button key={tab} type="button" aria-current={tab === shown} onClick={() => (shownTab.value = tab)}>
      {tab}
      {tab === "Turn" && isAwaited && <span class="cue" title="Play is waiting for you" />}
    </button>
  );
  return (
    <>
      <nav class="window-tabs" aria-label="Starkeeper">
        {TABS.filter((tab) => tab !== "Maps" || game.user.isGM).map(drawTab)}
      </nav>
      {shown === "Turn" && game.user.isGM && <Unstaged />}
      {shown === "Turn" && <Turn connection={connection} aim={aimAtTargets} />}
      {shown === "Cast" && <CastTab connection={connection} />}
      {shown === "Log" && <Log connection={connection} />}
      {shown === "Maps" && <MapsTab connection={connection} />}
    </>
  );
}
