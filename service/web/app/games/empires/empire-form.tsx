import { useState } from "preact/hooks";
import { Choice } from "../../../kit/choices.tsx";
import { Dialog } from "../../../kit/dialog.tsx";
import { TextField, Toggle } from "../../../kit/fields.tsx";
import { notify } from "../../../kit/notify.ts";
import { TableDesk } from "../../desk/table-desk.ts";
import { governmentOptions } from "./catalogue.ts";
import { EMPIRE, type Power, type Realm, saveAll } from "./realm.tsx";

interface EmpireFormProps {
  realm: Realm;
  /** The empire to change. It is absent when founding a new one. */
  power?: Power | undefined;
  onSaved?(name: string): void;
  onClose(): void;
}

/** The dialog for an empire's name and government. A new name is written to its ships too. */
export function EmpireForm({ realm, power, onSaved, onClose }: EmpireFormProps) {
  const { desk, catalogue, powers } = realm;
  const [typed, setTyped] = useState(power?.name ?? "");
  const [government, setGovernment] = useState(power?.empire?.government ?? "");
  const [isShown, setShown] = useState(false);
  const [others] = useState(powers.filter((one) => one.name !== power?.name));
  const name = typed.trim();
  const isTaken = others.some((one) => one.name.toLowerCase() === name.toLowerCase());
  const empire = power?.empire;
  const save = async () => {
    const renamed = name === power?.name ? [] : (power?.ships ?? []).map((ship) => ({ ship, to: { empire: name } }));
    if (empire) {
      notify(`Saved ${name}.`, await saveAll(desk, [{ empire, to: { name, government } }, ...renamed]));
    } else {
      await saveAll(desk, renamed);
      notify(`Founded ${name}.`, await desk.add([{ kind: EMPIRE, value: { name, government }, isShown }]));
    }
    onSaved?.(name);
  };
  return (
    <Dialog
      title={power?.name ?? "Found an empire"}
      verb={empire ? "Save" : "Found it"}
      isIncomplete={!name || isTaken}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField
        label="Name"
        autofocus
        longest={100}
        problem={isTaken ? "Another empire has that name." : undefined}
        value={typed}
        onChange={setTyped}
      />
      <Choice label="Government" options={governmentOptions(catalogue)} value={government} onChange={setGovernment} />
      {desk instanceof TableDesk && !empire && (
        <Toggle
          label="Show to players"
          help="They would all see its income, technology and armies."
          value={isShown}
          onChange={setShown}
        />
      )}
    </Dialog>
  );
}
