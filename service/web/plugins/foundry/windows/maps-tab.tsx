// The Gamemaster's Maps tab: choosing the map for each scene, and making maps from star maps.
import { useState } from "preact/hooks";
import { type common, newRequestId } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { Form } from "../../../kit/form.tsx";
import { Panel } from "../../../kit/layout.tsx";
import { notify } from "../../../kit/notify.ts";
import type { SceneView } from "../../../kit/turns.ts";
import type { Connection } from "../../shared/connection.ts";
import { groundOf } from "../../shared/scale.ts";
import { ClustersField, fetchStarMap, starMapsIn } from "../../shared/star-map.tsx";
import { positionsIn } from "../map/distances.ts";
import { createStarMap } from "../map/maps.ts";
import { combatIdOf, stageOf } from "../map/stage.ts";
import { stageOn, stageOnNewMap } from "../map/staging.ts";
import { liveConnection, worldVersion } from "../session.ts";

/** Return the scenes in the combat tracker. These are the ones that everyone can see, so only they can have tokens. */
function trackedScenes(): SceneView[] {
  worldVersion.value;
  return liveConnection.value?.scenes.value.filter(({ recordId }) => game.combats.has(combatIdOf(recordId))) ?? [];
}

export function Unstaged() {
  const view = trackedScenes().find(({ recordId }) => !stageOf(recordId));
  const connection = liveConnection.value;
  return view && connection ? <Staging connection={connection} view={view} /> : null;
}

export function MapsTab({ connection }: { connection: Connection }) {
  const starMaps = starMapsIn(connection.views.value);
  return (
    <>
      {trackedScenes().map((view) => (
        <Staging key={view.recordId} connection={connection} view={view} />
      ))}
      {starMaps.map((view) => (
        <StarMap key={view.recordId} connection={connection} view={view} />
      ))}
      {!starMaps.length && <p class="help">Star maps that you make on Starkeeper's own page are listed here.</p>}
    </>
  );
}

function Staging({ connection, view: { recordId, scene } }: { connection: Connection; view: SceneView }) {
  worldVersion.value;
  const stage = stageOf(recordId);
  const viewed = canvas.scene;
  const measure = async () => {
    await positionsIn(connection, recordId).measure(recordId, newRequestId());
    notify("Everyone is where their token is.");
  };
  return (
    <section class="staging stack" aria-label={`Tokens for ${scene.title}`}>
      <p>
        {stage
          ? `${scene.title} has its tokens on the map “${stage.map.name}”.`
          : `${scene.title} is not on a map yet.`}
      </p>
      <div class="row">
        {viewed && <Button onPress={() => stageOn(connection, recordId, viewed)}>Put tokens on this map</Button>}
        <Button onPress={() => stageOnNewMap(connection, recordId)}>Make a new map</Button>
        {stage && groundOf(scene) && (
          <Button hint="Use this after changing the map's grid." onPress={measure}>
            Measure again
          </Button>
        )}
      </div>
    </section>
  );
}

function StarMap({ connection, view }: { connection: Connection; view: common.View }) {
  const [clusters, setClusters] = useState("");
  const make = async () => {
    const map = await createStarMap(await fetchStarMap(connection, view, clusters));
    await map.view();
    notify("It shows what the players know. Activate the scene to bring them to it.");
  };
  return (
    <Panel title={view.piece?.name || "Star map"}>
      <Form verb="Make a scene" onSubmit={make}>
        <ClustersField view={view} value={clusters} onChange={setClusters} />
      </Form>
    </Panel>
  );
}
