// Naming an empire, and saying which one a ship belongs to.
import { Flag } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../../kit/button.tsx";
import { Choice, Select } from "../../../kit/choices.tsx";
import { Dialog } from "../../../kit/dialog.tsx";
import { TextField, Toggle } from "../../../kit/fields.tsx";
import { notify } from "../../../kit/notify.ts";
import { TableDesk } from "../../desk/table-desk.ts";
import { governmentOptions } from "./chart.ts";
import { EMPIRE, fleetsOf, type Power, powerNamed, type Realm, saveAll } from "./realm.tsx";

interface EmpireFormProps {
  realm: Realm;
  /** The empire to change. It is absent when founding a new one. */
  power?: Power | undefined;
  onSaved?(name: string): void;
  onClose(): void;
}

/** The dialog for an empire's name and government. A new name is written to its ships too. */
export function EmpireForm({ realm, power, onSaved, onClose }: EmpireFormProps) {
  const { desk, chart, powers } = realm;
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
      <Choice label="Government" options={governmentOptions(chart)} value={government} onChange={setGovernment} />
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

interface Allegiance {
  empire?: string | undefined;
  fleet?: string | undefined;
}

export function AllegianceFields(props: { realm: Realm; value: Allegiance; onChange(value: Allegiance): void }) {
  const { realm, value, onChange } = props;
  const [isFounding, setFounding] = useState(false);
  const names = new Set([...realm.powers.map(({ name }) => name), value.empire || []].flat());
  const join = (empire: string) => onChange({ empire: empire || undefined, fleet: undefined });
  return (
    <>
      <div class="pairs">
        <Select
          label="Empire"
          options={[{ value: "", label: "None" }, ...[...names].map((name) => ({ value: name, label: name }))]}
          value={value.empire ?? ""}
          onChange={join}
        />
        {value.empire && (
          <TextField
            label="Fleet"
            placeholder="None"
            help="A new name starts one."
            longest={100}
            suggestions={fleetsOf(powerNamed(realm, value.empire))}
            value={value.fleet ?? ""}
            onChange={(fleet) => onChange({ empire: value.empire, fleet: fleet || undefined })}
          />
        )}
      </div>
      {realm.desk.isGamekeeper && (
        <div>
          <Button look="quiet" icon={Flag} onPress={() => setFounding(true)}>
            Found an empire
          </Button>
        </div>
      )}
      {isFounding && <EmpireForm realm={realm} onSaved={join} onClose={() => setFounding(false)} />}
    </>
  );
}
