import "./map.css";
import "./drawing/sky.css";
import { FileUp, Orbit, Plus } from "lucide";
import { useEffect } from "preact/hooks";
import { LinkButton } from "../../kit/button.tsx";
import { Card, Empty, Screen } from "../../kit/layout.tsx";
import { Conditions } from "../../kit/pieces.tsx";
import { type Desk, nameOf } from "../desk/desk.ts";
import type { MapKind } from "../desk/map-parts.ts";
import { MAP_KINDS } from "../desk/map-parts.ts";
import { Lazy } from "../lazy.tsx";
import { remembered } from "../remembered.ts";
import type { SectionProps } from "../sections.ts";
import { Explorer } from "./explorer.tsx";

/** The map that was last open, by its desk's address. */
const lastOpened = remembered<Record<string, string>>("lastMaps", {});

export default function MapSection({ desk, path: [key, ...path] }: SectionProps) {
  const maps = desk.all(...MAP_KINDS);
  const withId = (id: string | undefined) => maps.find(({ recordId }) => recordId === id);
  const view = key ? withId(key) : (withId(lastOpened.value[desk.to()]) ?? maps.at(-1));
  const id = view?.recordId;
  useEffect(() => {
    if (id) lastOpened.update((before) => ({ ...before, [desk.to()]: id }));
  }, [desk, id]);
  if (view) return <Explorer key={id} desk={desk} kind={view.kind as MapKind} id={view.recordId} path={path} />;
  if (key === "new" && desk.mayManage) return <Lazy key={key} load={() => import("./making.tsx")} props={{ desk }} />;
  if (key === "import" && desk.mayManage) {
    return <Lazy key={key} load={() => import("./importing.tsx")} props={{ desk }} />;
  }
  return <Maps desk={desk} />;
}

function Maps({ desk }: { desk: Desk }) {
  const maps = desk.all(...MAP_KINDS);
  const makers = desk.mayManage && (
    <>
      <LinkButton look="primary" icon={Plus} to={desk.to("map", "new")}>
        Make a map
      </LinkButton>
      <LinkButton icon={FileUp} to={desk.to("map", "import")}>
        Import a map
      </LinkButton>
    </>
  );
  if (!maps.length) {
    const advice = desk.isGamekeeper
      ? "Roll some stars for the ships to fly between, or bring in a map of your own."
      : "It will appear here as soon as the Gamekeeper shows it.";
    return (
      <Screen title="Map">
        <Empty icon={Orbit} title="There is no map yet" advice={advice}>
          {makers}
        </Empty>
      </Screen>
    );
  }
  return (
    <Screen title="Maps" actions={makers}>
      <div class="grid">
        {maps.map((view) => (
          <Card
            key={view.recordId}
            icon={Orbit}
            title={nameOf(view) || "Map"}
            about={view.kind === "onedice.StarSector" ? "A sector" : "A cluster"}
            to={desk.to("map", view.recordId)}
          >
            {view.piece && <Conditions piece={view.piece} />}
          </Card>
        ))}
      </div>
    </Screen>
  );
}
