import { X } from "lucide";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./button.tsx";
import { type Notice, notice, notify } from "./notify.ts";
import { Result } from "./result.tsx";

const BRIEF_NOTICE = 6000;

function dismiss(): void {
  notice.value = undefined;
}

/** Close the notice when the user follows a link. Otherwise its Undo would seem to belong to the next screen. */
function dismissOnLink({ target, defaultPrevented }: MouseEvent): void {
  if (!defaultPrevented && target instanceof Element && target.closest("a[href^='#']")) dismiss();
}

/** Tell the styles how much room the notice takes, so that no screen keeps a button under it. */
function reserveRoom(box: HTMLElement): () => void {
  const observer = new ResizeObserver(() => {
    document.documentElement.style.setProperty("--notice", `${box.offsetHeight}px`);
  });
  observer.observe(box);
  return () => observer.disconnect();
}

/**
 * Draws the notice. A plain one closes by itself. A result, an alarm or one with an Undo stays until the user closes
 * it, follows a link or causes another.
 */
export function Notices() {
  const shown = notice.value;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (box.current ? reserveRoom(box.current) : undefined), []);
  useEffect(() => {
    addEventListener("click", dismissOnLink, { capture: true });
    return () => removeEventListener("click", dismissOnLink, { capture: true });
  }, []);
  // A plain effect is cleaned up a frame late, when the last notice's timer may already have closed the new one.
  useLayoutEffect(() => {
    if (!shown || shown.trace || shown.undo || shown.isAlarm) return;
    const timer = setTimeout(dismiss, BRIEF_NOTICE);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="notices" role="status" ref={box}>
      {shown && <Shown notice={shown} />}
    </div>
  );
}

function Shown({ notice: { text, trace, undo, isAlarm, summary } }: { notice: Notice }) {
  const takeBack = async () => {
    await undo?.run();
    notify("Taken back.");
  };
  return (
    <div class={isAlarm ? "notice alarm" : "notice"}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long result scrolls, so the keyboard must reach it. */}
      <div class="notice-body stack" tabIndex={0}>
        {text && <p>{text}</p>}
        {trace && <Result key={trace} trace={trace} summary={summary?.()} isBrief />}
      </div>
      <div class="row">
        {undo?.isOpen() && (
          <Button look="quiet" onPress={takeBack}>
            Undo
          </Button>
        )}
        <Button look="quiet" icon={X} label="Close the notice" onPress={dismiss} />
      </div>
    </div>
  );
}
