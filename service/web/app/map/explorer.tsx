// A map, and beside it the panel that the address names.
import { Eye, EyeOff, Menu } from "lucide";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { LinkButton } from "../../kit/button.tsx";
import { Empty, Screen } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { Problem } from "../../kit/problems.tsx";
import { go } from "../address.ts";
import { type Desk, nameOf } from "../desk/desk.ts";
import type { MapKind } from "../desk/map-parts.ts";
import type { Cell, Chart } from "./chart.ts";
import { loadCodes } from "./codes.ts";
import { SCALES } from "./drawing/camera.ts";
import { StarChart } from "./drawing/star-chart.tsx";
import { loadSymbols } from "./drawing/symbols.tsx";
import { KeptMap, useOwnView, usePlayersView } from "./kept-map.ts";
import { AboutMap } from "./panels/about-map.tsx";
import { ClusterPanel } from "./panels/cluster.tsx";
import { ShowMap } from "./panels/knowledge.tsx";
import { MarkMany } from "./panels/mark-many.tsx";
import { PlacePanel } from "./panels/place.tsx";
import { Search } from "./search.tsx";
import { type MapProps, Stage } from "./stage.ts";

const isAllHidden = ({ isHidden, clusters }: Chart) => isHidden || clusters.every((cluster) => cluster.isHidden);

export function Explorer({ desk, kind, id, path }: { desk: Desk; kind: MapKind; id: string; path: string[] }) {
  const map = useMemo(() => new KeptMap(desk, kind, id), [desk, kind, id]);
  const [stage] = useState(() => new Stage());
  const { asPlayers } = map;
  const panel = asPlayers ? path.slice(1) : path;
  const codes = useLoad(async () => (await Promise.all([loadCodes(), loadSymbols()]))[0], []);
  const own = useOwnView(map);
  const showsNothing = asPlayers && own.value !== undefined && isAllHidden(own.value.chart);
  const players = usePlayersView(map, asPlayers && !showsNothing ? own.value : undefined);
  const seen = asPlayers ? players : own;
  const showsSecrets = desk.isGamekeeper && !asPlayers;
  const shared = { map, stage, asPlayers, showsSecrets, mayEdit: showsSecrets && desk.mayAct };
  const view = desk.views.value.get(id);
  const actions = (
    <>
      {desk.isGamekeeper && (
        <LinkButton
          look={asPlayers ? "primary" : undefined}
          icon={asPlayers ? EyeOff : Eye}
          label={asPlayers ? "Back to your view" : "See it as players do"}
          to={map.toView(!asPlayers, ...panel.slice(0, 2))}
        >
          <span class="when-wide">{asPlayers ? "Back to your view" : "See it as players do"}</span>
        </LinkButton>
      )}
      <span class="when-narrow">
        <LinkButton icon={Menu} label="About this map" to={map.to("about")} />
      </span>
    </>
  );
  return (
    <div class="map-screen">
      <Screen title={(view && nameOf(view)) || own.value?.chart.name || "Map"} actions={actions}>
        {showsNothing ? (
          <Empty icon={EyeOff} title="Players see no map" advice="It is hidden from them, with everything on it.">
            {own.value?.chart.isHidden && desk.mayAct && <ShowMap map={map} />}
          </Empty>
        ) : (
          <Loaded from={codes}>
            {(codes) => (
              <Loaded from={seen}>
                {(value) =>
                  value && <MapAndPanel {...shared} {...value} codes={codes} path={panel} error={seen.error} />
                }
              </Loaded>
            )}
          </Loaded>
        )}
      </Screen>
    </div>
  );
}

function MapAndPanel({ path, error, ...props }: MapProps & { path: string[]; error: unknown }) {
  const { chart, map, stage, mayEdit, asPlayers } = props;
  const [subject, key = "", job] = path;
  const named = subject === "place" ? chart.places.find(({ id }) => id === key) : undefined;
  const cell = chart.cells.get(subject === "cell" ? key : (named?.position ?? ""));
  const place = named ?? cell?.places[0];
  const cluster = subject === "cluster" ? chart.clusters.find(({ number }) => String(number) === key) : undefined;
  useLayoutEffect(() => {
    if (cell) stage.camera.show(cell, SCALES.names);
    if (cluster) stage.camera.fit(cluster.box);
  }, [cell?.position, cluster?.number]);

  const open = ({ places: [first], position }: Cell) =>
    go(first ? map.to("place", first.id) : map.to("cell", position));
  const closeOnEscape = ({ key, target }: KeyboardEvent) => {
    const isTyping = target instanceof Element && target.matches("input, select, textarea");
    if (key === "Escape" && !isTyping) go(map.to());
  };
  const panel = () => {
    if (place || cell) return <PlacePanel key={place?.id ?? key} {...props} place={place} cell={cell} job={job} />;
    if (cluster) return <ClusterPanel key={key} {...props} cluster={cluster} />;
    if (subject === "mark" && mayEdit) return <MarkMany {...props} />;
    return <AboutMap {...props} isOpen={subject === "about"} />;
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears Escape from the controls inside it.
    <div class="map-stage" onKeyDown={closeOnEscape}>
      <div class="map-window">
        <Search {...props} />
        <StarChart {...props} selected={cell} onTap={(tapped) => (stage.onTap ?? open)(tapped)} />
        <div class="map-status">
          <Problem error={error} />
          {asPlayers && <p>This is what players see.</p>}
          {props.showsSecrets && chart.isHidden && <a href={map.to("about")}>Hidden from players</a>}
        </div>
      </div>
      {panel()}
    </div>
  );
}
