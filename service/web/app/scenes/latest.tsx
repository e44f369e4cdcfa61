import { Dices, Undo2 } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { ask, confirm, Dialog } from "../../kit/dialog.tsx";
import { Result } from "../../kit/result.tsx";
import type { Beat } from "./story.ts";

const MOST_DRAWN = 40;

function showDice({ trace = {} }: Beat): void {
  ask((close) => (
    <Dialog title="Dice and arithmetic" onClose={close}>
      <Result trace={trace} />
    </Dialog>
  ));
}

async function takeBack({ summary, undo }: Beat): Promise<void> {
  if (await confirm("Take this back?", summary, "Take it back")) await undo?.();
}

/**
 * Lists what has happened, under the scene's goal. It scrolls to the newest result, but a new scene opens at the goal.
 */
export function Latest({ beats, scene }: { beats: Beat[]; scene: common.Scene }) {
  const list = useRef<HTMLDivElement>(null);
  const last = beats.at(-1);
  useLayoutEffect(() => {
    const hasJustBegun = beats.length <= 1 && (scene.turn?.round ?? 0) <= 1 && !scene.turn?.over;
    list.current?.scrollTo({ top: hasJustBegun ? 0 : list.current.scrollHeight });
  }, [last?.key]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <div class="latest" role="log" aria-label="What has happened" tabIndex={0} ref={list}>
      <p class="beat goal">
        <strong>{scene.goal}</strong> {scene.help}
      </p>
      {beats.slice(-MOST_DRAWN).map((beat) => (
        <div key={beat.key} class="beat">
          <div class="beat-buttons">
            {Boolean(beat.trace?.lines?.length) && (
              <Button look="quiet" icon={Dices} label="Dice and arithmetic" onPress={() => showDice(beat)} />
            )}
            {beat.undo && <Button look="quiet" icon={Undo2} label="Undo" onPress={() => takeBack(beat)} />}
          </div>
          <p>{beat.summary}</p>
        </div>
      ))}
    </div>
  );
}
