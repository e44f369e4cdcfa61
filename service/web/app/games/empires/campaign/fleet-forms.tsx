// The dialogs that act on a whole fleet.
import { useState } from "preact/hooks";
import type { empires } from "/client/starkeeper.js";
import { Choice, Choices, Select } from "../../../../kit/choices.tsx";
import { Dialog } from "../../../../kit/dialog.tsx";
import { NumberField, TextField } from "../../../../kit/fields.tsx";
import { TYPING_PAUSE, useLoad } from "../../../../kit/load.tsx";
import { notify, showOutcome, type Undo } from "../../../../kit/notify.ts";
import { undoneTogether } from "../../../../kit/undoing.ts";
import { counted } from "../../../../kit/words.ts";
import { namesById } from "../../../club/members.ts";
import { type Desk, ref } from "../../../desk/desk.ts";
import type { TableDesk } from "../../../desk/table-desk.ts";
import { type Change, idOf, type Power, type Realm, saveAll } from "../realm.tsx";
import { Answer } from "./rolling.tsx";

interface FleetProps<D = Desk> {
  desk: D;
  title: string;
  ships: empires.Ship[];
  onClose(): void;
}

/** Form a fleet, or change one's name or its ships. */
export function Organise(props: { realm: Realm; power: Power; fleet: string; onClose(): void }) {
  const { realm, power, fleet, onClose } = props;
  const members = fleet ? power.ships.filter((ship) => ship.fleet === fleet) : [];
  const [typed, setTyped] = useState(fleet);
  const [ids, setIds] = useState(members.map(idOf));
  const name = typed.trim();
  const options = [...new Set([...members, ...power.ships, ...realm.ships])].map((ship) => ({
    value: idOf(ship),
    label: ship.name ?? "",
    help: [ship.hull, ship.empire === power.name ? ship.fleet : ship.empire || "No empire"].filter(Boolean).join(" · "),
  }));
  const changesTo = (ship: empires.Ship): Change[] => {
    if (!ids.includes(idOf(ship))) return members.includes(ship) ? [{ ship, to: { fleet: undefined } }] : [];
    return ship.empire === power.name && ship.fleet === name ? [] : [{ ship, to: { empire: power.name, fleet: name } }];
  };
  const save = async () => {
    const outcome = await saveAll(realm.desk, realm.ships.flatMap(changesTo));
    notify(ids.length ? `Saved ${name}.` : `Broke up ${fleet}.`, outcome);
  };
  return (
    <Dialog
      title={fleet || `A fleet for ${power.name}`}
      verb="Save"
      aside={counted(ids.length, "ship")}
      isIncomplete={!name || !(fleet || ids.length)}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField label="Name" autofocus longest={100} value={typed} onChange={setTyped} />
      <Choices
        label="Ships"
        help={`Any that you tick go to ${power.name}.`}
        options={options}
        values={ids}
        onChange={setIds}
      />
    </Dialog>
  );
}

export function Journey({ desk, title, ships, onClose }: FleetProps) {
  const [distance, setDistance] = useState<number>();
  const plan = async (signal: AbortSignal) =>
    distance ? desk.tryOut("empires/journeys:plan", { ships, distance }, signal) : undefined;
  return (
    <Dialog title={`A journey for ${title}`} onClose={onClose}>
      <NumberField
        label="How far"
        help="In your map's units. The fleet keeps to the pace of its slowest ship."
        min={1}
        max={10000}
        value={distance}
        onChange={setDistance}
      />
      <Answer from={useLoad(plan, [distance], TYPING_PAUSE)} />
    </Dialog>
  );
}

const YARDS = [
  { value: "base", label: "At a base", help: "It mends everything, and finds new crews." },
  {
    value: "field",
    label: "In the field",
    help: "One ship's Repair Module mends most critical hits, but no lost boxes.",
  },
];

export function Repair({ desk, title, ships, onClose }: FleetProps) {
  const [yard, setYard] = useState("base");
  const repair = async (signal: AbortSignal) => {
    const request = { ships: ships.map((ship) => ref(idOf(ship))), atPort: yard === "base" };
    showOutcome(await desk.call("empires/fleets:repair", request, signal));
  };
  return (
    <Dialog title={`Repair ${title}`} verb="Repair" onSubmit={repair} onClose={onClose}>
      <Choice label="Where" options={YARDS} value={yard} onChange={setYard} />
    </Dialog>
  );
}

const AS_IT_IS = { value: "same", label: "Leave as it is" };
const SIGHTS = {
  same: {},
  hidden: { visibility: "VISIBILITY_GAMEKEEPER" },
  named: { secrecy: { revealedFields: ["name"] } },
  shown: { visibility: "VISIBILITY_PUBLIC" },
} as const;

export function Share({ desk, title, ships, onClose }: FleetProps<TableDesk>) {
  const [player, setPlayer] = useState("same");
  const [sight, setSight] = useState<keyof typeof SIGHTS>("same");
  const players = [...namesById(desk.members.value.filter(({ role }) => role === "ROLE_PLAYER"))];
  const save = async (signal: AbortSignal) => {
    const controllers = player === "same" ? undefined : { memberIds: player ? [player] : [] };
    const undos: Undo[] = [];
    for (const ship of ships) {
      const change = { recordId: idOf(ship), controllers, ...SIGHTS[sight] };
      undos.push(desk.undoOf(await desk.client.update("tables/{tableId}/records/{recordId}", change, { signal })));
    }
    notify(`Changed ${counted(ships.length, "ship")}.`, { undo: undoneTogether(undos) });
  };
  return (
    <Dialog
      title={`The players and ${title}`}
      verb="Save"
      isIncomplete={player === "same" && sight === "same"}
      onSubmit={save}
      onClose={onClose}
    >
      <Select
        label="Who commands these ships"
        help="That player sees the ships' whole sheets, even while they are hidden from everyone else."
        options={[AS_IT_IS, { value: "", label: "No player" }, ...players.map(([value, label]) => ({ value, label }))]}
        value={player}
        onChange={setPlayer}
      />
      <Choice
        label="What the other players see"
        options={[
          { value: "same", label: AS_IT_IS.label },
          { value: "hidden", label: "Hidden" },
          { value: "named", label: "Name only" },
          { value: "shown", label: "Shown" },
        ]}
        value={sight}
        onChange={setSight}
      />
    </Dialog>
  );
}
