import OBR, { type Theme } from "@owlbear-rodeo/sdk";
import { signal } from "@preact/signals";
import { Puzzle } from "lucide";
import { render } from "preact";
import { Empty } from "../../kit/layout.tsx";
import { Join } from "../shared/join.tsx";
import { Root } from "../shared/root.tsx";
import type { Seating } from "../shared/seat.ts";
import { followRoom } from "./room.ts";
import { Seated } from "./seated.tsx";
import { openSeating } from "./storage.ts";
import "./popover.css";

const theme = signal<"light" | "dark">("dark");

function takeTheme({ mode }: Theme): void {
  theme.value = mode === "LIGHT" ? "light" : "dark";
}

function Popover({ seating, name }: { seating: Seating; name: string }) {
  const connection = seating.connection.value;
  return (
    <Root theme={theme.value}>
      {connection ? (
        <Seated key={connection} seating={seating} connection={connection} />
      ) : (
        <main class="stack">
          <h1>Starkeeper</h1>
          <Join seating={seating} name={name} />
        </main>
      )}
    </Root>
  );
}

function OutsideOwlbear() {
  const advice = `In Owlbear Rodeo, add an extension with this link: ${new URL("manifest.json", location.href)}`;
  return (
    <Root>
      <main>
        <Empty icon={Puzzle} title="This page belongs inside Owlbear Rodeo" advice={advice} />
      </main>
    </Root>
  );
}

if (!OBR.isAvailable) render(<OutsideOwlbear />, document.body);

OBR.onReady(async () => {
  const seating = openSeating();
  followRoom();
  OBR.theme.onChange(takeTheme);
  OBR.theme.getTheme().then(takeTheme, console.warn);
  const name = await OBR.player.getName().catch(() => "");
  render(<Popover seating={seating} name={name} />, document.body);
});
