import "./encounters.css";
import { Lock } from "lucide";
import { LinkButton } from "../../kit/button.tsx";
import { Card, Empty, Screen } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import type { Desk } from "../desk/desk.ts";
import { GAMES } from "../games/games.ts";
import { Lazy } from "../lazy.tsx";
import type { SectionProps } from "../sections.ts";
import { readPrepared } from "./keeping.ts";
import { SCENE_KINDS, type SceneKind } from "./kinds.ts";

/** Everything under `scenes/prepare`: a kind of scene by its key, or a prepared encounter at `kept/ID`. */
export default function Encounters({ desk, path: [key, ...path] }: SectionProps) {
  if (!desk.mayManage) return <NotYours desk={desk} />;
  if (key === "kept" && path[0]) return <Kept key={path[0]} desk={desk} id={path[0]} />;
  const scene = SCENE_KINDS.find((one) => one.key === key);
  if (scene) return <Lazy key={key} load={scene.load} props={{ desk, scene, path }} />;
  const own = SCENE_KINDS.filter(({ game }) => game === desk.game);
  const others = SCENE_KINDS.filter(({ game }) => game !== desk.game);
  return (
    <Screen
      title="Set up a scene"
      about="See how it is likely to go. Then start it, or keep it for later."
      back={{ to: desk.to("scenes"), label: "Scenes" }}
    >
      <Kinds desk={desk} heading={GAMES[desk.game].name} kinds={own} />
      <Kinds desk={desk} heading="From the other games" kinds={others} />
    </Screen>
  );
}

function Kinds({ desk, heading, kinds }: { desk: Desk; heading: string; kinds: SceneKind[] }) {
  return (
    <section class="stack">
      <h2 class="caption">{heading}</h2>
      <div class="grid">
        {kinds.map(({ key, game, title, about, icon }) => (
          <Card key={key} title={title} about={about} icon={icon} to={desk.to("scenes", "prepare", key)}>
            {game !== desk.game && <p class="caption">{GAMES[game].name}</p>}
          </Card>
        ))}
      </div>
    </section>
  );
}

function Kept({ desk, id }: { desk: Desk; id: string }) {
  const loading = useLoad((signal) => readPrepared(desk, id, signal), [desk, desk.versionOf(id)]);
  return (
    <Loaded from={loading}>
      {(prepared) => (
        <Lazy
          key={prepared.etag}
          load={prepared.scene.load}
          props={{ desk, scene: prepared.scene, path: [], prepared }}
        />
      )}
    </Loaded>
  );
}

function NotYours({ desk }: { desk: Desk }) {
  const advice = desk.isGamekeeper
    ? "This table is archived."
    : "The Gamekeeper does that. It shows under Scenes once it starts.";
  return (
    <Screen title="Set up a scene">
      <Empty icon={Lock} title="You cannot set up a scene" advice={advice}>
        <LinkButton to={desk.to("scenes")}>Go to Scenes</LinkButton>
      </Empty>
    </Screen>
  );
}
