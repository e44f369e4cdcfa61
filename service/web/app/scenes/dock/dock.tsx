// The panel beside or under the board: what can be done, who is there, and how to play.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../../../kit/problems.tsx";
import type { SceneView } from "../../../kit/turns.ts";
import type { Desk } from "../../desk/desk.ts";
import type { Stage } from "../boards/stage.ts";
import type { Choosing } from "../choosing.ts";
import { Act } from "./act.tsx";
import { Ending } from "./ending.tsx";
import { Everyone } from "./everyone.tsx";
import { InlineForm } from "./form.tsx";
import { Gamekeeper } from "./gamekeeper.tsx";
import { Help } from "./help.tsx";
import { Tapped } from "./tapped.tsx";

export interface DockProps {
  desk: Desk;
  view: SceneView;
  choosing: Choosing;
  stage: Stage;
}

export function Dock(props: DockProps) {
  const { desk, view, choosing } = props;
  const { form, tapped, offers } = choosing;
  const isOver = Boolean(view.scene.turn?.over);
  const tabs = {
    Play: isOver ? Ending : Act,
    Pieces: Everyone,
    Help,
    ...(desk.runs(view.recordId) && desk.mayAct ? { Gamekeeper } : {}),
    ...(desk.playsAlone(view.recordId) ? { More: Gamekeeper } : {}),
  };
  const [tab, setTab] = useState<keyof typeof tabs>("Play");
  const body = useRef<HTMLDivElement>(null);
  const hadForm = useRef(false);
  useEffect(() => setTab("Play"), [isOver, desk.playsAlone(view.recordId)]);
  useLayoutEffect(() => {
    body.current?.scrollTo(0, 0);
  }, [tab, tapped, offers.piece?.id]);
  useLayoutEffect(() => {
    // The button that had the focus has gone with its form.
    if (hadForm.current && !form) body.current?.focus({ preventScroll: true });
    hadForm.current = form !== undefined;
  }, [form]);
  if (form) return <InlineForm key={form.requestId} {...props} form={form} />;

  const show = (wanted: keyof typeof tabs) => {
    choosing.cancel();
    setTab(wanted);
  };
  const actFor = (pieceId: string) => {
    choosing.actFor(pieceId);
    setTab("Play");
  };
  const Body = tabs[tab] ?? Act;
  return (
    <div class="dock">
      <div class="dock-tabs">
        {(Object.keys(tabs) as (keyof typeof tabs)[]).map((name) => (
          <button key={name} type="button" aria-pressed={name === tab && !tapped} onClick={() => show(name)}>
            {name}
          </button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div class="dock-body stack" tabIndex={0} ref={body} aria-busy={choosing.isBusy}>
        <Problem error={offers.error} />
        {tapped ? <Tapped {...props} aim={tapped} onActFor={actFor} /> : <Body {...props} />}
      </div>
    </div>
  );
}
