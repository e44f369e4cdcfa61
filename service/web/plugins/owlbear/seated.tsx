import { useSignalEffect } from "@preact/signals";
import { IdCard } from "lucide";
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Toggle } from "../../kit/fields.tsx";
import { notice } from "../../kit/notify.ts";
import { listing } from "../../kit/words.ts";
import type { Connection } from "../shared/connection.ts";
import { linkTo } from "../shared/links.ts";
import { Log } from "../shared/log.tsx";
import type { Seating } from "../shared/seat.ts";
import { StatusLine } from "../shared/status.tsx";
import { Turn } from "../shared/turn.tsx";
import { aimBySelection } from "./aim.ts";
import { Giveaways } from "./giveaways.tsx";
import { MapTab, Unmeasured } from "./map-tab.tsx";
import { nameOf, selection, tokens } from "./room.ts";
import { SheetTab, type Wanted } from "./sheet-tab.tsx";
import { askedToken, showsResults } from "./storage.ts";

type Tab = "Turn" | "Sheet" | "Log" | "Map";

export function Seated({ seating, connection }: { seating: Seating; connection: Connection }) {
  const [tab, setTab] = useState<Tab>("Turn");
  const [wanted, setWanted] = useState<Wanted>({});
  const show = (next: Tab) => {
    notice.value = undefined;
    setTab(next);
    scrollTo(0, 0);
  };
  const openSheet = (sheet: Wanted) => {
    setWanted(sheet);
    show("Sheet");
  };
  useSignalEffect(() => {
    const tokenId = askedToken.now.value;
    if (!tokenId) return;
    openSheet({ tokenId });
    askedToken.set("");
  });
  const sheetButton = (piece: common.Piece, view: common.View) =>
    !view.scene?.turn?.over && (
      <Button
        look="quiet"
        icon={IdCard}
        label={`Sheet of ${piece.name}`}
        onPress={() => openSheet({ link: linkTo(view, piece) })}
      />
    );
  const aim = aimBySelection(connection);
  const selected = tokens.value.filter(({ id }) => selection.value.includes(id)).map(nameOf);
  const isSignedOut = connection.status.value === "signed out";
  const tabs: Tab[] = connection.isGamekeeper ? ["Turn", "Sheet", "Log", "Map"] : ["Turn", "Sheet", "Log"];
  return (
    <>
      <header class="popover-head">
        <StatusLine seating={seating} />
        <nav class="tabs" aria-label="Starkeeper" hidden={isSignedOut}>
          {tabs.map((one) => (
            <button key={one} type="button" aria-current={one === tab || undefined} onClick={() => show(one)}>
              {one}
              {one === "Turn" && connection.awaiting.value.length > 0 && <span class="dot" />}
            </button>
          ))}
        </nav>
      </header>
      <main class="stack" hidden={isSignedOut} data-event={connection.events.value.at(-1)?.number}>
        {connection.isGamekeeper && <Giveaways connection={connection} />}
        {tab === "Turn" && (
          <>
            {connection.isGamekeeper && <Unmeasured connection={connection} onLink={() => show("Map")} />}
            <Turn connection={connection} aim={aim} beside={sheetButton} />
          </>
        )}
        {tab === "Sheet" && <SheetTab connection={connection} wanted={wanted} onWant={setWanted} aim={aim} />}
        {tab === "Log" && (
          <>
            <Toggle
              label="Show results as notifications while Starkeeper is closed"
              value={showsResults.now.value}
              onChange={showsResults.set}
            />
            <Log connection={connection} />
          </>
        )}
        {tab === "Map" && connection.isGamekeeper && <MapTab connection={connection} />}
        {tab === "Turn" && selected.length > 0 && <p class="selected help">Selected on the map: {listing(selected)}</p>}
      </main>
    </>
  );
}
