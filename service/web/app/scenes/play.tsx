// Any game's scene, drawn from its view: the board, what has just happened, and what can be done.
import "./play.css";
import { ChevronLeft, Swords } from "lucide";
import type { common } from "/client/starkeeper.js";
import { completed, openChoices } from "../../kit/answers.ts";
import { LinkButton } from "../../kit/button.tsx";
import { withGlimpse } from "../../kit/glimpse.ts";
import { Empty, Screen } from "../../kit/layout.tsx";
import { placeInput, placeOf } from "../../kit/places.ts";
import { useTitle } from "../../kit/title.ts";
import type { SceneView } from "../../kit/turns.ts";
import { isInPlay } from "../../kit/turns.ts";
import type { Desk } from "../desk/desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { offeredBy, type Place, spaceAt } from "./aiming.ts";
import { Board } from "./boards/board.tsx";
import { type Stage, stageOf } from "./boards/stage.ts";
import { type Choosing, useChoosing } from "./choosing.ts";
import { Dock } from "./dock/dock.tsx";
import { Latest } from "./latest.tsx";
import { SecretScene } from "./secret-scene.tsx";
import { useStory } from "./story.ts";
import { Cue, useAwaiting } from "./turn-cue.tsx";
import { liveScenes } from "./turns.ts";

export default function Play({ desk, id }: { desk: Desk; id: string }) {
  const view = desk.views.value.get(id);
  if (view?.scene) {
    const mayShow = desk instanceof TableDesk && desk.isGamekeeper && desk.mayAct;
    return (
      <>
        {mayShow && <SecretScene key={id} desk={desk} view={view as SceneView} />}
        <Playing desk={desk} view={view as SceneView} />
      </>
    );
  }
  return (
    <Screen title="Scene" back={{ to: desk.to("scenes"), label: "Scenes" }}>
      <Empty icon={Swords} title="This scene is not here" advice="It may have been taken back, hidden or deleted.">
        <LinkButton to={desk.to("scenes")}>See the scenes</LinkButton>
      </Empty>
    </Screen>
  );
}

function Playing({ desk, view }: { desk: Desk; view: SceneView }) {
  const { scene, recordId } = view;
  const choosing = useChoosing(desk, recordId, scene);
  const beats = useStory(desk, recordId);
  const stage = { ...stageOf(desk, withGlimpse(scene, choosing.offers.view?.scene)), ...marksOf(choosing, scene) };
  const awaiting = useAwaiting(desk) ?? [];
  const elsewhere = awaiting.includes(recordId) ? undefined : awaiting[0];
  const next = isInPlay(view) ? undefined : liveScenes(desk)[0]?.recordId;
  useTitle(scene.title);
  return (
    <div class="play">
      <header class={choosing.offers.isAwaited ? "play-head awaited" : "play-head"}>
        <LinkButton look="quiet" icon={ChevronLeft} label="All scenes" to={desk.to("scenes")} />
        <div>
          <h1>{scene.title}</h1>
          <p>{view.notice || (scene.turn?.over ? "It is over." : scene.turn?.summary)}</p>
        </div>
        {desk instanceof TableDesk && <Cue desk={desk} awaiting={elsewhere} live={next} />}
      </header>
      <Board stage={stage} />
      <Latest beats={choosing.glimpse ? [...beats, choosing.glimpse] : beats} scene={scene} />
      <Dock desk={desk} view={view} choosing={choosing} stage={stage} />
    </div>
  );
}

/** Return the board's highlights for what the user is choosing, and its handlers for taps and drags. */
function marksOf(choosing: Choosing, { board }: common.Scene): Partial<Stage> {
  const { offers, form, command, tapped } = choosing;
  const hands = { focus: offers.piece?.id, onTap: choosing.tap, canDrag: choosing.canDrag, onDrag: choosing.drag };
  const reachIn = (commands: common.Command[]) => commands.map((one) => placeInput(one)?.reach).find(Boolean);
  if (!form || !command) {
    const chosen = tapped?.id ? [tapped.id] : [];
    // Among many spaces, marking all that any command could take would mark most of the board.
    const marked = board?.shape === "BOARD_SHAPE_SPACES" ? offers.own.slice(0, 1) : offers.own;
    return { ...hands, chosen, offered: offeredBy(marked, board), reach: reachIn(offers.own) };
  }
  const answers = completed(command, form.given);
  const spot = answers.inputs[placeInput(command)?.key ?? ""] as Place | undefined;
  const choices = command.inputs.map((input) =>
    openChoices(input, answers).find(({ value }) => value === answers.inputs[input.key]),
  );
  const spaces = [spot, ...choices.map(placeOf)].flatMap((place) => spaceAt(board, place)?.id ?? []);
  const chosen = [...answers.targets, ...spaces];
  return { ...hands, chosen, spot, offered: offeredBy([command], board), reach: reachIn([command]), isAiming: true };
}
