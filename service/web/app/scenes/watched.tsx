import "./play.css";
import type { ComponentChildren } from "preact";
import type { common } from "/client/starkeeper.js";
import type { Desk } from "../desk/desk.ts";
import { Board } from "./boards/board.tsx";
import { stageOf } from "./boards/stage.ts";
import { Everyone } from "./dock/everyone.tsx";
import { Latest } from "./latest.tsx";
import type { Beat } from "./story.ts";

interface WatchedProps {
  desk: Desk;
  scene: common.Scene;
  beats: Beat[];
  /** The button that leaves. */
  leave: ComponentChildren;
  /** Something to draw above the list of pieces. */
  children?: ComponentChildren;
}

/** A scene that can be looked at, and not played. */
export function Watched({ desk, scene, beats, leave, children }: WatchedProps) {
  const stage = stageOf(desk, scene);
  return (
    <div class="play">
      <header class="play-head">
        {leave}
        <div>
          <h1>{scene.title}</h1>
          <p>{scene.turn?.summary}</p>
        </div>
      </header>
      <Board stage={stage} />
      <Latest beats={beats} scene={scene} />
      <div class="dock">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
        <div class="dock-body stack" tabIndex={0}>
          {children}
          <Everyone stage={stage} />
        </div>
      </div>
    </div>
  );
}
