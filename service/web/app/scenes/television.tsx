// The screen for the whole table. It draws only what a spectator may see, whoever has opened it.
import { ChevronLeft } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { type common, followViews } from "/client/starkeeper.js";
import { LinkButton } from "../../kit/button.tsx";
import { Card } from "../../kit/layout.tsx";
import { report } from "../../kit/notify.ts";
import { Bars, Conditions } from "../../kit/pieces.tsx";
import { useTitle } from "../../kit/title.ts";
import type { SceneView } from "../../kit/turns.ts";
import { isInPlay } from "../../kit/turns.ts";
import type { Desk } from "../desk/desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { beatsIn, latestEvents } from "./story.ts";
import { allScenes } from "./turns.ts";
import { Watched } from "./watched.tsx";

const MOST_EVENTS = 25;

interface Broadcast {
  views: common.View[];
  events: common.Event[];
  isCutOff?: boolean;
}

async function followTable(desk: TableDesk, signal: AbortSignal, show: (now: Broadcast) => void): Promise<void> {
  let events = await latestEvents(desk, signal, true);
  for await (const { views, event, connected } of followViews(desk.client, { asSpectator: true, signal })) {
    if (event) events = [...events, event].slice(-MOST_EVENTS);
    show({ views: [...views.values()], events, isCutOff: !connected });
  }
}

/** A browser's game has only the Gamekeeper's log, so the big screen shows no results. */
async function lookAtGame(desk: Desk, signal: AbortSignal, show: (now: Broadcast) => void): Promise<void> {
  const scenes = allScenes(desk).filter(({ setAside }) => !setAside);
  const id = (scenes.find(isInPlay) ?? scenes[0])?.recordId;
  show({ views: id ? [await desk.viewAs(id, undefined, signal)] : [], events: [] });
}

export default function Television({ desk }: { desk: Desk }) {
  const [{ views, events, isCutOff }, show] = useState<Broadcast>({ views: [], events: [] });
  const table = desk instanceof TableDesk ? desk : undefined;
  useEffect(() => {
    const stop = new AbortController();
    (table ? followTable(table, stop.signal, show) : lookAtGame(desk, stop.signal, show)).catch(report);
    return () => stop.abort();
  }, [table ?? desk.version.value]);
  useTitle(desk.title.value);

  const scenes = views.filter((view): view is SceneView => view.scene !== undefined && !view.setAside);
  const isFresh = ({ recordId }: SceneView) => !table || beatsIn(events.slice(-1), recordId).length > 0;
  const shown = scenes.findLast(isFresh) ?? scenes.findLast(isInPlay);
  const leave = <LinkButton look="quiet" icon={ChevronLeft} label="Leave the big screen" to={desk.to("scenes")} />;
  const party = views.flatMap(({ piece, setAside }) => (piece?.party && !setAside && piece.bars.length ? piece : []));
  return (
    <main class="television">
      {isCutOff && <p class="problem">The connection is lost. This will catch up by itself.</p>}
      {shown ? (
        <Watched desk={desk} scene={shown.scene} beats={beatsIn(events, shown.recordId)} leave={leave} />
      ) : (
        <div class="stack">
          <header class="play-head">
            {leave}
            <div>
              <h1>{desk.title.value}</h1>
              <p>The next scene will appear here.</p>
            </div>
          </header>
          <div class="grid">
            {party.map((piece) => (
              <Card key={piece.id} title={piece.name} about={piece.subtitle}>
                <Bars piece={piece} most={2} />
                <Conditions piece={piece} />
              </Card>
            ))}
          </div>
        </div>
      )}
    </main>
  );
}
