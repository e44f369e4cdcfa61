import type { common } from "/client/starkeeper.js";
import { toneOf } from "./tones.ts";

interface MarkedTableProps {
  board: common.Board;
  /** The ids of the rows that are chosen. */
  chosen: readonly (string | undefined)[];
  onTap(row: common.Space): void;
}

/** A board that is a table. Rows that are used up go to the foot, so that those still open stay in sight. */
export function MarkedTable({ board: { columns, spaces }, chosen, onTap }: MarkedTableProps) {
  const isSpent = (row: common.Space) => Number(row.tone === "TONE_SPENT");
  const drawRow = (row: common.Space) => (
    <tr key={row.id} data-tone={toneOf(row)} data-chosen={chosen.includes(row.id) || undefined}>
      <th scope="row">
        <button type="button" aria-pressed={chosen.includes(row.id)} onClick={() => onTap(row)}>
          {row.label}
        </button>
      </th>
      {columns.map((column) => (
        <td key={column.id} data-tone={toneOf(column)}>
          {row.neighbours.includes(column.id) && <span class="mark" role="img" aria-label="Yes" />}
        </td>
      ))}
    </tr>
  );
  return (
    <div class="marked">
      <table>
        <thead>
          <tr>
            <td />
            {columns.map((column) => (
              <th key={column.id} scope="col" data-tone={toneOf(column)}>
                {column.label}
                <span>{column.detail}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{spaces.toSorted((one, other) => isSpent(one) - isSpent(other)).map(drawRow)}</tbody>
      </table>
    </div>
  );
}
