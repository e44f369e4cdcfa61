import { useState } from "preact/hooks";
import { LinkButton } from "../../kit/button.tsx";
import { Choice, Choices, type Option, Select } from "../../kit/choices.tsx";
import { ask, Dialog } from "../../kit/dialog.tsx";
import { notify } from "../../kit/notify.ts";
import { counted } from "../../kit/words.ts";
import { addressOf, go } from "../address.ts";
import type { GameDesk } from "../desk/game-desk.ts";
import { isMapKind } from "../desk/map-parts.ts";
import { nameIn } from "../desk/stand-ins.ts";
import { seats } from "../seats.ts";
import { type Copied, canBeHidden, copyGame, type Precedence } from "./copying.ts";

const TITLE = "Copy to a table";
const RULES: Option<Precedence>[] = [
  { value: "table", label: "Add them", help: "Where the table has the same rule or name, its own stays." },
  { value: "game", label: "Add them, and prefer this game's", help: "Where both have one, this game's is used." },
  { value: "none", label: "Leave them out" },
];
const MAP_HELP = "A map. The party can fly on it only once it is shown.";
const SCENE_HELP = "A scene that you have started.";

export function CopyToTable({ desk, onClose }: { desk: GameDesk; onClose(): void }) {
  const own = seats.value.filter(({ role }) => role === "ROLE_GAMEKEEPER");
  const [memberId, setMemberId] = useState(own[0]?.memberId);
  const [chosen, setChosen] = useState<string[]>();
  const [rules, setRules] = useState<Precedence>("table");
  const seat = own.find((one) => one.memberId === memberId);
  const game = desk.saved.value;
  if (!seat) {
    return (
      <Dialog title={TITLE} onClose={onClose}>
        <p>This device does not run a table yet. Ask the club's volunteer for one, or make one if that is you.</p>
        <LinkButton to="#/admin">Run the club</LinkButton>
      </Dialog>
    );
  }
  const party = desk.everything
    .filter(({ piece, setAside }) => piece?.party && !piece.hidden && !setAside)
    .map(({ recordId }) => recordId);
  const shown = chosen ?? party;
  const copy = async (signal: AbortSignal) => {
    const copied = await copyGame(game, seat, shown, rules, signal);
    const skipped = copied.skipped
      ? ` It already had ${counted(copied.skipped, "thing")}, which stay as they are.`
      : "";
    const told = `Copied ${counted(copied.added, "thing")} to ${seat.tableName}.${skipped}`;
    if (copied.refused.length) await ask((answer) => <Refused told={told} copied={copied} onClose={() => answer()} />);
    else notify(told);
    go(addressOf("play", seat.memberId));
  };
  const titleOf = (id: string) => desk.views.value.get(id)?.scene?.title;
  const about = (id: string) => (titleOf(id) ? SCENE_HELP : desk.views.value.get(id)?.piece?.subtitle);
  const tables = own.map(({ memberId, tableName }) => ({ value: memberId, label: tableName }));
  const showable = game.things.filter((thing) => canBeHidden(thing) && thing.kind !== "Encounter");
  const things = showable.map(({ id, kind, value }) => ({
    value: id,
    label: titleOf(id) || nameIn(value),
    help: isMapKind(kind) ? MAP_HELP : about(id),
  }));
  const hasRules = Object.values(game.options).some((options) => Object.keys(options).length > 0);
  return (
    <Dialog title={TITLE} verb="Copy" onSubmit={copy} onClose={onClose}>
      <Select label="Table" options={tables} value={memberId} onChange={setMemberId} />
      {things.length > 0 && (
        <Choices
          label="Show to players now"
          help="The rest go in hidden. Hidden places and private notes stay secret either way."
          options={things}
          values={shown}
          onChange={setChosen}
        />
      )}
      {hasRules && <Choice label="House rules and homebrew" options={RULES} value={rules} onChange={setRules} />}
    </Dialog>
  );
}

function Refused({ told, copied, onClose }: { told: string; copied: Copied; onClose(): void }) {
  return (
    <Dialog title="Not everything was copied" onClose={onClose}>
      <p>{told} Mend these in the game, and copy again.</p>
      <ul class="entries">
        {copied.refused.map(({ name, why }, place) => (
          <li key={place}>
            <p>
              <strong>{name}:</strong> {why}
            </p>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
