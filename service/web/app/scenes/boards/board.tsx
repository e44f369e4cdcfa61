// Draws a board of any shape. It knows no game.
import "./boards.css";
import "./tracks.css";
import "./bands.css";
import "./ground.css";
import "./tokens.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { MarkedTable } from "../../../kit/marked-table.tsx";
import { Bands } from "./bands.tsx";
import { Cards } from "./cards.tsx";
import { Ground } from "./ground.tsx";
import { type ShapeProps, type Stage, tapSpace } from "./stage.ts";
import { Token } from "./token.tsx";
import { Tracks } from "./tracks.tsx";

const SHAPES = {
  BOARD_SHAPE_PLANE: Ground,
  BOARD_SHAPE_SPACES: Ground,
  BOARD_SHAPE_BANDS: Bands,
  BOARD_SHAPE_GRID: Cards,
  BOARD_SHAPE_TABLE: Table,
  BOARD_SHAPE_TRACKS: undefined,
  BOARD_SHAPE_UNSPECIFIED: undefined,
};

export function Board({ stage }: { stage: Stage }) {
  const { board, pieces } = stage.scene;
  if (!board) return <div class="board" />;
  const Shape = SHAPES[board.shape];
  const facts = factsOn(board);
  const isPlane = board.shape === "BOARD_SHAPE_PLANE";
  return (
    <section class={Shape ? "board" : "board only-tracks"} aria-label="The board">
      {(isPlane || !Shape) && pieces.length > 0 && <Queue stage={stage} />}
      {board.tracks.length > 0 && <Tracks tracks={board.tracks} />}
      {Shape && <Shape stage={stage} board={board} />}
      {facts.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
        <p class="board-facts" tabIndex={0}>
          {facts.map(({ label, text }, place) => (
            <span key={place}>
              <strong>{label}</strong> {text}{" "}
            </span>
          ))}
        </p>
      )}
    </section>
  );
}

function Table({ stage, board }: ShapeProps) {
  return <MarkedTable board={board} chosen={stage.chosen} onTap={(row) => tapSpace(stage, row)} />;
}

/**
 * Return the facts to show under a board. If two share a label, as two empires' governments do, each takes its
 * section's title.
 */
function factsOn(board: common.Board): common.Fact[] {
  const sections = board.facts.filter(({ reference }) => !reference);
  const isShared = (label: string) =>
    sections.filter(({ facts }) => facts.some((one) => one.label === label)).length > 1;
  return sections.flatMap(({ title, facts }) =>
    facts.map((fact) => (isShared(fact.label) ? { ...fact, label: title } : fact)),
  );
}

/** The pieces in acting order, with the one who is acting kept in sight. */
function Queue({ stage }: { stage: Stage }) {
  const list = useRef<HTMLOListElement>(null);
  const actors = stage.scene.turn?.actors ?? [];
  const next = actors.find((id) => id === stage.focus) ?? actors[0];
  useLayoutEffect(() => {
    const token = list.current?.querySelector<HTMLElement>(`[data-piece="${CSS.escape(next ?? "")}"]`);
    if (token && !stage.isAiming) list.current?.scrollTo({ left: token.offsetLeft - token.offsetWidth / 2 });
  }, [next]);
  return (
    <ol class="queue" aria-label="The order of turns" ref={list}>
      {stage.scene.pieces.map((piece) => (
        <li key={piece.id}>
          <Token stage={stage} piece={piece} />
        </li>
      ))}
    </ol>
  );
}
