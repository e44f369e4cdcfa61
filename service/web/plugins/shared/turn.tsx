// The Turn tab for any game's scene: whose turn it is, the viewer's commands, the board and the pieces.
import { Swords } from "lucide";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Select } from "../../kit/choices.tsx";
import { type Run, useCommands } from "../../kit/commands.tsx";
import { withGlimpse } from "../../kit/glimpse.ts";
import { Empty, Tag } from "../../kit/layout.tsx";
import { useLoad, Waiting } from "../../kit/load.tsx";
import { notice, showOutcome } from "../../kit/notify.ts";
import { Problem } from "../../kit/problems.tsx";
import { isInPlay, type SceneView } from "../../kit/turns.ts";
import { Board } from "./board.tsx";
import type { Connection } from "./connection.ts";
import { Entry, isAbout, toldEvents } from "./log.tsx";
import { type Aiming, firstAnswers, Offers } from "./offers.tsx";
import { Picked } from "./picked.tsx";
import { PieceList } from "./piece-list.tsx";
import { Sections } from "./sheet.tsx";

interface TurnProps {
  connection: Connection;
  aim?: Aiming | undefined;
  /** The host's own buttons for a piece, such as one that opens its sheet. */
  beside?: ((piece: common.Piece, view: SceneView) => ComponentChildren) | undefined;
}

/** Shows the newest scene in play, with a choice of any others. */
export function Turn({ connection, ...rest }: TurnProps) {
  const [chosen, setChosen] = useState<string>();
  const scenes = connection.scenes.value;
  const inPlay = scenes.filter(isInPlay);
  const view = inPlay.find(({ recordId }) => recordId === chosen) ?? inPlay[0] ?? scenes[0];
  if (!view) {
    if (connection.status.value === "connecting") return <Waiting />;
    const advice = "The Gamekeeper starts a fight, a battle or a challenge on Starkeeper's own page.";
    return <Empty icon={Swords} title="No scene is in play" advice={advice} />;
  }
  const options = inPlay.map((one) => {
    const cue = connection.awaiting.value.includes(one) ? " (your turn)" : "";
    return { value: one.recordId, label: `${one.scene.title}${cue}` };
  });
  return (
    <div class="turn stack">
      {inPlay.length > 1 && <Select label="Scene" options={options} value={view.recordId} onChange={setChosen} />}
      <Playing key={view.recordId} connection={connection} view={view} {...rest} />
    </div>
  );
}

/**
 * Return the view with the viewer's commands. It is for the piece that they chose, or else the piece whose turn it is,
 * or else their own piece.
 */
function useOffered(connection: Connection, view: SceneView, chosen: string | undefined) {
  const [ranAt, setRanAt] = useState(0);
  const usual = connection.opened.value.get(view.recordId);
  const own = connection.isGamekeeper ? undefined : view.scene.pieces.find((piece) => connection.controls(piece));
  const focus = chosen ?? (usual?.scene?.focus || own?.id);
  const isUsual = !usual || !focus || focus === usual.scene?.focus;
  const load = async (signal: AbortSignal) => (isUsual ? undefined : connection.view(view.recordId, focus, signal));
  const loading = useLoad(load, [isUsual, focus, connection.version.value]);
  const isBehind = (connection.events.value.at(-1)?.number ?? 0) < ranAt;
  return {
    offered: isUsual ? usual : (loading.value ?? usual),
    error: loading.error,
    isStale: isBehind || !(isUsual || loading.isCurrent),
    setRanAt,
  };
}

function Playing({ connection, view, aim, beside }: TurnProps & { view: SceneView }) {
  const { scene } = view;
  // The viewer's picks last until the turn passes.
  const [picks, setPicks] = useState<{ moment?: string; focus?: string | undefined; target?: string | undefined }>({});
  const { focus, target } = picks.moment === scene.moment ? picks : ({} as typeof picks);
  const { offered, error, isStale, setRanAt } = useOffered(connection, view, focus);
  const commands = offered?.scene?.commands ?? [];
  const actor = offered?.scene?.pieces[0];

  const run: Run = async (command, answers, requestId) => {
    notice.value = undefined;
    const { trace } = await connection.run(offered ?? view, command, answers, requestId);
    // A command that changes nothing is not logged, so its result is shown as a notice.
    if (trace.event === undefined) showOutcome({ trace });
    else setRanAt(trace.event);
  };
  const { press, form } = useCommands({ commands, run });
  const given = (command: common.Command) => ({
    ...firstAnswers(command, aim?.(view, command)),
    ...firstAnswers(command, { targets: target ? [target] : [] }),
  });
  const offering = { given, press, disabled: isStale || connection.status.value !== "live" };
  const own = commands.filter((command) => command.actor);
  const gamekeepers = commands.filter((command) => !command.actor);

  const picking = {
    scene: withGlimpse(scene, offered?.scene),
    picked: target,
    onPick: (id: string) => setPicks({ moment: scene.moment, focus, target: id === target ? undefined : id }),
  };
  const besidePiece = (piece: common.Piece) => (
    <>
      {isInPlay(view) && connection.controls(piece) && piece.id !== actor?.id && !piece.down && (
        <Button
          look="quiet"
          label={`Act for ${piece.name}`}
          onPress={() => setPicks({ moment: scene.moment, focus: piece.id })}
        >
          Act
        </Button>
      )}
      {beside?.(piece, view)}
    </>
  );
  const latest = toldEvents(connection).findLast((event) => isAbout(event, view.recordId) && !event.undone);
  const isAwaited = connection.awaiting.value.includes(view);
  return (
    <>
      <header class="turn-head" data-awaited={isAwaited}>
        <div class="row spread">
          <h2>{scene.title}</h2>
          {isAwaited && <Tag tone="accent">Your turn</Tag>}
          {scene.turn?.over && <Tag>Over</Tag>}
        </div>
        <p>{view.notice || scene.turn?.summary}</p>
      </header>
      <Problem error={error} />
      {own.length > 0 && (
        <section class="field" aria-label="Your commands">
          <h3>{actor?.name}</h3>
          <Offers commands={own} {...offering} />
        </section>
      )}
      {gamekeepers.length > 0 && (
        <section aria-label="The Gamekeeper's commands">
          <Offers commands={gamekeepers} {...offering} isFolded={own.length > 0} />
        </section>
      )}
      {latest && (
        <section class="latest" aria-label="Last result" aria-live="polite">
          <Entry key={latest.number} connection={connection} event={latest} />
        </section>
      )}
      <Board {...picking} />
      <PieceList {...picking} beside={besidePiece} />
      <p class="small">{scene.goal}</p>
      <details>
        <summary>How to play</summary>
        <div class="stack small">
          <p class="prose">{scene.help}</p>
          <Sections sections={scene.board?.facts.filter(({ reference }) => reference) ?? []} />
        </div>
      </details>
      {target && <Picked scene={scene} id={target} commands={commands} {...offering} onDrop={picking.onPick} />}
      {form}
    </>
  );
}
