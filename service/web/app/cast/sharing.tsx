// What the players know of a sheet, and who plays it.
import { UserRound } from "lucide";
import { useId } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { useCommands } from "../../kit/commands.tsx";
import { Panel } from "../../kit/layout.tsx";
import { report } from "../../kit/notify.ts";
import { listing } from "../../kit/words.ts";
import type { Desk } from "../desk/desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { runnerFor } from "../desk/viewing.ts";

const SIGHTS = {
  "table-hide": "Hidden",
  "table-show-name": "Name only",
  "table-show-portrait": "Name and portrait",
  "table-show": "Shown",
};
/** No player is ticked at first, so that nobody is handed a secret by mistake. */
const NOBODY_YET = { targets: [] };

/** Return `Played by Pia and you`, or nothing. */
export function playedBy(desk: Desk, piece: common.Piece): string {
  if (!(desk instanceof TableDesk)) return "";
  const players = desk.members.value.filter(({ id }) => piece.controllers.includes(id));
  const names = players.map(({ id, name }) => (id === desk.member.value.id ? "you" : name));
  return names.length ? `Played by ${listing(names)}` : "";
}

export function Sharing({ desk, view }: { desk: TableDesk; view: common.View }) {
  const name = useId();
  const commands = view.piece?.commands.filter(({ id }) => id.startsWith("table-")) ?? [];
  const { press, form } = useCommands({ commands, run: runnerFor(desk, view) });
  if (!view.piece || !commands.length) return null;
  const sights = Object.entries(SIGHTS).filter(([id]) => id !== "table-show-portrait" || view.piece?.portrait);
  const hand = commands.find(({ id }) => id === "table-hand");
  return (
    <Panel title="The players">
      <div class="segments" role="radiogroup" aria-label="What the players see">
        {sights.map(([id, label]) => {
          // The table has a command for every choice except the current one.
          const command = commands.find((one) => one.id === id);
          const choose = (tap: Event) => {
            tap.preventDefault();
            if (command) press(command).catch(report);
          };
          return (
            <label key={id} title={command?.help}>
              <span>{label}</span>
              <input type="radio" name={name} checked={!command} onClick={choose} />
            </label>
          );
        })}
      </div>
      <div class="row spread">
        <p>{playedBy(desk, view.piece) || "No player controls it."}</p>
        {hand && (
          <Button look="quiet" icon={UserRound} onPress={() => press(hand, NOBODY_YET)}>
            {hand.label}
          </Button>
        )}
      </div>
      {form}
    </Panel>
  );
}
