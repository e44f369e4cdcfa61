// Draws a scene's board in a narrow column. Open ground is not drawn, because the host's own map shows it.
import { ArrowDown, ArrowUp } from "lucide";
import type { common } from "/client/starkeeper.js";
import { Icon } from "../../kit/icon.tsx";
import { MarkedTable } from "../../kit/marked-table.tsx";
import { placeOf } from "../../kit/places.ts";
import { toneOf } from "../../kit/tones.ts";
import { figure } from "../../kit/words.ts";
import { Sections } from "./sheet.tsx";

interface BoardProps {
  scene: common.Scene;
  /** The id of the space or the piece that is picked as a target. */
  picked: string | undefined;
  onPick(id: string): void;
}

const LOOKS: Partial<Record<common.BoardShape, string>> = { BOARD_SHAPE_GRID: "cards", BOARD_SHAPE_BANDS: "ladder" };

export function Board(props: BoardProps) {
  const { board } = props.scene;
  if (!board) return null;
  const Shape = board.shape === "BOARD_SHAPE_TABLE" ? Table : Spaces;
  return (
    <>
      {board.tracks.length > 0 && <div class="tracks">{board.tracks.map(drawTrack)}</div>}
      {board.spaces.length > 0 && <Shape {...props} board={board} />}
      <Sections sections={board.facts.filter(({ reference }) => !reference)} />
    </>
  );
}

function drawTrack(track: common.Track) {
  const { key, label, value, min, max, detail } = track;
  const share = max === undefined || max === min ? 0 : Math.min(Math.max((value - min) / (max - min), 0), 1);
  return (
    <div key={key} class="bar" data-tone={toneOf(track)}>
      <span>{label}</span>
      <strong class="figure">{max === undefined ? figure(value) : `${figure(value)} of ${figure(max)}`}</strong>
      {max !== undefined && (
        <div class="bar-track">
          <div class="bar-fill" style={{ width: `${share * 100}%` }} />
        </div>
      )}
      {detail && <span class="help">{detail}</span>}
    </div>
  );
}

function Spaces({ scene, board, picked, onPick }: BoardProps & { board: common.Board }) {
  const isBands = board.shape === "BOARD_SHAPE_BANDS";
  const isGrid = board.shape === "BOARD_SHAPE_GRID";
  const labelOf = (id: string) => board.spaces.find((space) => space.id === id)?.label ?? [];
  const drawSpace = (space: common.Space) => {
    const { x = 0, y = 0 } = placeOf(space) ?? {};
    const here = scene.pieces.filter((piece) => placeOf(piece)?.x === x && (isBands || placeOf(piece)?.y === y));
    return (
      <button
        key={space.id}
        type="button"
        class="space"
        style={isGrid ? { gridArea: `${y + 1} / ${x + 1}` } : {}}
        data-tone={toneOf(space)}
        aria-pressed={picked === space.id}
        onClick={() => onPick(space.id)}
      >
        <strong>{space.label}</strong>
        {space.detail && <span>{space.detail}</span>}
        {space.neighbours.length > 0 && <span>Next to {space.neighbours.flatMap(labelOf).join(", ")}</span>}
        {here.map(({ id, name, facing }) => (
          <span key={id} class="tag accent">
            {name}
            {isBands && facing !== undefined && <Facing degrees={facing} />}
          </span>
        ))}
      </button>
    );
  };
  return <div class={`spaces ${LOOKS[board.shape] ?? ""}`}>{board.spaces.map(drawSpace)}</div>;
}

function Table({ board, picked, onPick }: BoardProps & { board: common.Board }) {
  return <MarkedTable board={board} chosen={[picked]} onTap={({ id }) => onPick(id)} />;
}

/** Shows which way a piece faces. The bands run down the column, so facing along x is drawn as facing down. */
function Facing({ degrees }: { degrees: number }) {
  const isDown = Math.cos((degrees * Math.PI) / 180) > 0;
  const words = isDown ? "Facing the last band" : "Facing the first band";
  return (
    <span class="facing" role="img" aria-label={words} title={words}>
      <Icon of={isDown ? ArrowDown : ArrowUp} />
    </span>
  );
}
