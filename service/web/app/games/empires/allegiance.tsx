// The fields for a ship's empire and fleet.
import { Flag } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../../kit/button.tsx";
import { Select } from "../../../kit/choices.tsx";
import { TextField } from "../../../kit/fields.tsx";
import { EmpireForm } from "./empire-form.tsx";
import { fleetsOf, powerNamed, type Realm } from "./realm.tsx";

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
