import OBR, { buildImageUpload, buildSceneUpload } from "@owlbear-rodeo/sdk";
import { useState } from "preact/hooks";
import { Select } from "../../kit/choices.tsx";
import { Form } from "../../kit/form.tsx";
import { Panel } from "../../kit/layout.tsx";
import { notify } from "../../kit/notify.ts";
import type { Connection } from "../shared/connection.ts";
import { ClustersField, fetchStarMap, type StarMap, starMapsIn } from "../shared/star-map.tsx";
import { owlbear } from "./room.ts";

export function StarMaps({ connection }: { connection: Connection }) {
  const [chosen, setChosen] = useState<string>();
  const [clusters, setClusters] = useState("");
  const maps = starMapsIn(connection.views.value);
  const view = maps.find(({ recordId }) => recordId === chosen) ?? maps.at(-1);
  if (!view) return null;
  const make = async () => {
    const starMap = await fetchStarMap(connection, view, clusters);
    await owlbear(OBR.assets.uploadScenes([sceneOf(starMap)]));
    notify(`${starMap.name} has been sent to your scenes in Owlbear Rodeo.`);
  };
  const options = maps.map(({ recordId, piece }) => ({ value: recordId, label: piece?.name || "Star map" }));
  return (
    <Panel title="Star maps">
      <Form verb="Make a scene" onSubmit={make}>
        <Select
          label="Star map"
          help="The scene shows only what the players know."
          options={options}
          value={view.recordId}
          onChange={setChosen}
        />
        <ClustersField view={view} value={clusters} onChange={setClusters} />
      </Form>
    </Panel>
  );
}

function sceneOf({ name, picture, layout, isHexes }: StarMap) {
  const image = buildImageUpload(picture)
    .name(name)
    .dpi(layout.cellSize)
    .offset({ x: layout.offsetX, y: layout.offsetY });
  return (
    buildSceneUpload()
      .name(name)
      .gridType(isHexes ? "HEX_HORIZONTAL" : "SQUARE")
      .gridScale("1cell")
      // The picture has its own cells.
      .gridOpacity(0)
      .baseMap(image.locked(true).build())
      .build()
  );
}
