import { Plus } from "lucide";
import { useState } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { Choice } from "../../../../kit/choices.tsx";
import { Dialog } from "../../../../kit/dialog.tsx";
import { Stepper, TextField } from "../../../../kit/fields.tsx";
import { Panel } from "../../../../kit/layout.tsx";
import { Picker } from "../../../../kit/picker.tsx";
import { byName } from "../../../../kit/words.ts";
import { useCatalogue } from "./catalogue.ts";
import type { PartProps } from "./edit.tsx";
import { isPower, Speciality, spentOnly } from "./spending.tsx";
import { abilityWords, sentences } from "./words.ts";
import "../../shared/shared.css";

const ROLLED_WITH: onedice.Ability[] = ["ABILITY_STRONG", "ABILITY_CLEVER", "ABILITY_QUICK", "ABILITY_PSI"];

export function Skills({ desk, editing: { value, change, fault } }: PartProps) {
  const known = useCatalogue(desk, true).value?.skills ?? [];
  const [adding, setAdding] = useState<"book" | "speciality" | "own">();
  /** A skill that is lowered to 0 keeps its row, so that the next row does not slide under the user's finger. */
  const [touched, setTouched] = useState<string[]>([]);
  const { skills = {}, skillAbilities = {} } = value;
  const names = [...new Set([...Object.keys(skills), ...touched])].sort(byName);
  const withRank = (name: string, rank: number) => {
    setTouched([...touched, name]);
    return spentOnly({ ...skills, [name]: rank });
  };
  const close = () => setAdding(undefined);
  const add = (name: string, ability?: onedice.Ability) => {
    const abilities = ability ? { skillAbilities: { ...skillAbilities, [name]: ability } } : {};
    change({ skills: withRank(name, skills[name] ?? 1), ...abilities });
    close();
  };
  const about = (name: string) => {
    const entry = known.find((skill) => skill.name === name.replace(/ \(.*/, ""));
    const ability = skillAbilities[name] ?? entry?.ability;
    return sentences(entry?.description, ability && `Rolled with ${abilityWords(ability)}.`);
  };
  return (
    <Panel title="Skills">
      {!names.length && <p class="muted">They have no skills yet.</p>}
      <div class="steppers">
        {names.map((name) => (
          <Stepper
            key={name}
            label={name}
            help={skills[name] ? about(name) : "They no longer have it."}
            problem={fault(`skills["${name}"]`)}
            max={100}
            value={skills[name] ?? 0}
            onChange={(rank) => change({ skills: withRank(name, rank) })}
          />
        ))}
      </div>
      <div class="row">
        <Button icon={Plus} onPress={() => setAdding("book")}>
          Add a skill
        </Button>
        <Button onPress={() => setAdding("speciality")}>Add a speciality</Button>
        <Button onPress={() => setAdding("own")}>Make one up</Button>
      </div>
      {adding === "book" && (
        <Dialog title="Add a skill" onClose={close}>
          <Picker
            of="skills"
            entries={known.filter(({ name }) => !skills[name])}
            listing={(skill) => ({
              name: skill.name,
              effect: about(skill.name),
              group: isPower(skill) ? "Psionic powers" : "",
            })}
            onPick={({ name }) => add(name)}
          />
        </Dialog>
      )}
      {adding === "speciality" && (
        <Speciality skills={known.filter((skill) => !isPower(skill))} onAdd={add} onClose={close} />
      )}
      {adding === "own" && <OwnSkill onAdd={add} onClose={close} />}
    </Panel>
  );
}

function OwnSkill({ onAdd, onClose }: { onAdd(name: string, ability: onedice.Ability): void; onClose(): void }) {
  const [name, setName] = useState("");
  const [ability, setAbility] = useState<onedice.Ability>("ABILITY_CLEVER");
  const options = ROLLED_WITH.map((value) => ({ value, label: abilityWords(value) }));
  return (
    <Dialog
      title="A skill of your own"
      verb="Add"
      isIncomplete={!name.trim()}
      onSubmit={() => onAdd(name.trim(), ability)}
      onClose={onClose}
    >
      <TextField label="Its name" longest={100} value={name} onChange={setName} />
      <Choice label="Rolled with" options={options} value={ability} onChange={setAbility} />
    </Dialog>
  );
}
