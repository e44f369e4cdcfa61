// The Gamekeeper's Map tab: linking tokens, and making scenes from star maps.
import type { Image } from "@owlbear-rodeo/sdk";
import { Link2, Ruler } from "lucide";
import { newRequestId } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Select } from "../../kit/choices.tsx";
import { Panel } from "../../kit/layout.tsx";
import { notify, report } from "../../kit/notify.ts";
import { byName, counted, figure, listing } from "../../kit/words.ts";
import type { Connection } from "../shared/connection.ts";
import { groundOf, unitsInACell } from "../shared/scale.ts";
import { starMapsIn } from "../shared/star-map.tsx";
import { measuredScenes, positionsFor } from "./distances.ts";
import { keyOf, linkedTokens, matchesByName, setLinks, subjectsIn } from "./links.ts";
import { map, nameOf, tokens } from "./room.ts";
import { StarMaps } from "./star-maps.tsx";

const MOST_NAMED = 4;

export function MapTab({ connection }: { connection: Connection }) {
  const matches = matchesByName(connection);
  const sorted = tokens.value.toSorted((one, other) => byName(nameOf(one), nameOf(other)));
  return (
    <>
      <Panel title="Tokens">
        {!sorted.length && <p class="muted">Open a scene in Owlbear Rodeo, and put a token on it for each piece.</p>}
        {matches.size > 0 && (
          <div>
            <Button look="primary" icon={Link2} onPress={() => setLinks(matches)}>
              Link {counted(matches.size, "token")} by name
            </Button>
          </div>
        )}
        <div class="token-list">
          {sorted.map((token) => (
            <LinkField key={token.id} connection={connection} token={token} />
          ))}
        </div>
      </Panel>
      <Distances connection={connection} />
      <StarMaps connection={connection} />
    </>
  );
}

export function LinkField({ connection, token }: { connection: Connection; token: Image }) {
  const subjects = subjectsIn(connection.views.value);
  const linked = linkedTokens(connection).find((one) => one.token === token);
  const starMaps = starMapsIn(connection.views.value).map(({ recordId }) => recordId);
  const options = [...subjects]
    .filter(([, { link }]) => !starMaps.includes(link.recordId))
    .map(([value, { piece }]) => ({ value, label: piece.side ? `${piece.name} (${piece.side})` : piece.name }));
  return (
    <Select
      label={`${nameOf(token)} stands for`}
      options={[{ value: "", label: "Nothing" }, ...options]}
      value={linked ? keyOf(linked.link) : ""}
      onChange={(key) => setLinks(new Map([[token.id, subjects.get(key)?.link]])).catch(report)}
    />
  );
}

function Distances({ connection }: { connection: Connection }) {
  const sceneIds = measuredScenes(connection);
  const scene = connection.views.value.get(sceneIds[0] ?? "")?.scene;
  const ground = scene && groundOf(scene);
  if (!ground || !map.value) return null;
  const measure = async () => {
    for (const sceneId of sceneIds) await positionsFor(connection).measure(sceneId, newRequestId());
    notify("Every linked piece is where its token is.");
  };
  const cell = Math.round(100 * unitsInACell(map.value.grid, ground)) / 100;
  return (
    <Panel title="Distances">
      <p>
        One cell of this map is {figure(cell)} {ground.unit}. Drag a token, and its piece goes with it.
      </p>
      <div>
        <Button icon={Ruler} onPress={measure}>
          Put every piece at its token
        </Button>
      </div>
    </Panel>
  );
}

/** Warns of the pieces in a fight that have no token, whose distances therefore cannot come from the map. */
export function Unmeasured({ connection, onLink }: { connection: Connection; onLink(): void }) {
  const sceneIds = measuredScenes(connection);
  const linked = linkedTokens(connection).map(({ link }) => keyOf(link));
  const names = [...subjectsIn(connection.views.value)]
    .filter(([key, { view, piece }]) => sceneIds.includes(view?.recordId ?? "") && !piece.down && !linked.includes(key))
    .map(([, { piece }]) => piece.name);
  if (!names.length || !tokens.value.length) return null;
  const who = names.length > MOST_NAMED ? counted(names.length, "piece") : listing(names);
  return (
    <div class="advice help">
      <p>With no token, {who} cannot be measured on the map.</p>
      <Button look="quiet" icon={Link2} onPress={onLink}>
        Link
      </Button>
    </div>
  );
}
