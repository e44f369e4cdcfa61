import { Plus, Swords, Tv } from "lucide";
import { LinkButton } from "../../kit/button.tsx";
import { Card, Empty, Panel, Screen, Tag } from "../../kit/layout.tsx";
import type { SceneView } from "../../kit/turns.ts";
import { isInPlay } from "../../kit/turns.ts";
import { counted } from "../../kit/words.ts";
import type { Desk } from "../desk/desk.ts";
import { PreparedEncounters } from "../encounters/prepared.tsx";
import { GAMES, gameOf } from "../games/games.ts";
import { useAwaiting } from "./turn-cue.tsx";
import { allScenes } from "./turns.ts";

export function SceneList({ desk }: { desk: Desk }) {
  const awaiting = useAwaiting(desk) ?? [];
  const scenes = allScenes(desk);
  const live = scenes.filter(isInPlay);
  const paused = scenes.filter(({ scene, setAside }) => setAside && !scene.turn?.over);
  const finished = scenes.filter(({ scene }) => scene.turn?.over);
  const mayStart = desk.mayManage;
  const start = mayStart && (
    <LinkButton look="primary" icon={Plus} to={desk.to("scenes", "prepare")}>
      Set up a scene
    </LinkButton>
  );
  const cards = (views: SceneView[]) => (
    <div class="grid">
      {views.map((view) => (
        <SceneCard key={view.recordId} desk={desk} view={view} isAwaited={awaiting.includes(view.recordId)} />
      ))}
    </div>
  );
  const actions = (
    <>
      <LinkButton icon={Tv} to={desk.to("tv")}>
        Big screen
      </LinkButton>
      {live.length > 0 && start}
    </>
  );
  const advice = mayStart
    ? "Set up a fight, a battle or a challenge. You see its odds first, and can keep it for later."
    : "When the Gamekeeper starts a fight, a battle or a challenge, it appears here.";
  return (
    <Screen title="Scenes" actions={actions}>
      {live.length ? (
        cards(live)
      ) : (
        <Empty icon={Swords} title="Nothing is in play" advice={advice}>
          {start}
        </Empty>
      )}
      {paused.length > 0 && <Panel title="Paused">{cards(paused)}</Panel>}
      {desk.isGamekeeper && <PreparedEncounters desk={desk} />}
      {finished.length > 0 && (
        <details>
          <summary>{counted(finished.length, "finished scene")}</summary>
          {cards(finished)}
        </details>
      )}
    </Screen>
  );
}

function SceneCard({ desk, view, isAwaited }: { desk: Desk; view: SceneView; isAwaited: boolean }) {
  const { title, turn } = view.scene;
  const game = gameOf(view.kind);
  return (
    <Card title={title} about={game && GAMES[game].name} to={desk.to("scenes", view.recordId)}>
      <p>{turn?.summary}</p>
      {isAwaited && (
        <div>
          <Tag tone="accent">Your turn</Tag>
        </div>
      )}
    </Card>
  );
}
