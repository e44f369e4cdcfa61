import type { common } from "/client/starkeeper.js";
import type { ShapeProps } from "./stage.ts";
import { spaceLooks, tapSpace, toneOf } from "./stage.ts";

/** Rows that are used up go to the foot, so that those still open stay in sight. */
export function MarkedTable({ stage, board: { columns, spaces } }: ShapeProps) {
  const isSpent = (space: common.Space) => Number(space.tone === "TONE_SPENT");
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
        <tbody>
          {spaces
            .toSorted((one, other) => isSpent(one) - isSpent(other))
            .map((space) => (
              <tr key={space.id} {...spaceLooks(stage, space)}>
                <th scope="row">
                  <button type="button" onClick={() => tapSpace(stage, space)}>
                    {space.label}
                  </button>
                </th>
                {columns.map((column) => (
                  <td key={column.id} data-tone={toneOf(column)}>
                    {space.neighbours.includes(column.id) && <span class="mark" role="img" aria-label="Yes" />}
                  </td>
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
