// The parts of a form that set dice: attributes, skills, martial arts and traits.
import { Plus, Trash2 } from "lucide";
import { useState } from "preact/hooks";
import type { serenity } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { Choice } from "../../../kit/choices.tsx";
import { Dialog } from "../../../kit/dialog.tsx";
import { TextField } from "../../../kit/fields.tsx";
import { capitalised } from "../../../kit/words.ts";
import type { Editing } from "../../cast/editor.tsx";
import type { Catalogue } from "./catalogue.ts";
import { DieStepper, NO_DIE } from "./fields.tsx";
import { ATTRIBUTE_HELP, ATTRIBUTES, type AttributeName } from "./words.ts";
import "../shared/shared.css";

export interface PartProps {
  editing: Editing<serenity.CharacterInput>;
  catalogue: Catalogue;
}

interface AttributesProps {
  value: { [Name in AttributeName]?: string | undefined };
  help?: Record<AttributeName, string>;
  change(part: { [Name in AttributeName]?: string }): void;
}

export function Attributes({ value, help = ATTRIBUTE_HELP, change }: AttributesProps) {
  return (
    <div class="steppers">
      {ATTRIBUTES.map((name) => (
        <DieStepper
          key={name}
          label={capitalised(name)}
          help={help[name]}
          value={value[name]}
          onChange={(die) => change({ [name]: die })}
        />
      ))}
    </div>
  );
}

export function Skills({ editing: { value, change, fault }, catalogue }: PartProps) {
  const skills = value.skills ?? {};
  const set = (name: string, die: string) => {
    const { [name]: _, ...others } = skills;
    change({ skills: die === NO_DIE ? others : { ...others, [name]: die } });
  };
  return (
    <div class="steppers">
      {[...new Set([...catalogue.skills, ...Object.keys(skills)])].map((name) => (
        <DieStepper
          key={name}
          label={name}
          least={NO_DIE}
          problem={fault(`skills["${name}"]`)}
          value={skills[name]}
          onChange={(die) => set(name, die)}
        />
      ))}
    </div>
  );
}

export function MartialArts({ editing: { value, change, fault } }: Pick<PartProps, "editing">) {
  return (
    <NamedDice
      noun="martial art"
      example="Wing Chun"
      sorts={["Unarmed", "With a weapon"]}
      entries={(value.styles ?? []).map(({ name, die, armed }) => ({ name, die, isSecondSort: Boolean(armed) }))}
      fault={(place) => fault(`styles[${place}]`)}
      onChange={(all) =>
        change({ styles: all.map(({ name, die, isSecondSort }) => ({ name, die, armed: isSecondSort })) })
      }
    />
  );
}

export function Traits({ editing: { value, change, fault } }: Pick<PartProps, "editing">) {
  const entries = (value.traits ?? []).map(({ name = "", die = "", penalty }) => ({
    name,
    die,
    isSecondSort: Boolean(penalty),
  }));
  return (
    <NamedDice
      noun="trait"
      example="Steady hands"
      sorts={["It helps", "It hinders"]}
      entries={entries}
      fault={(place) => fault(`traits[${place}]`)}
      onChange={(all) =>
        change({ traits: all.map(({ name, die, isSecondSort }) => ({ name, die, penalty: isSecondSort })) })
      }
    />
  );
}

interface NamedDie {
  name: string;
  die: string;
  isSecondSort: boolean;
}

interface NamedDiceProps {
  noun: string;
  example: string;
  sorts: [string, string];
  entries: NamedDie[];
  fault(place: number): string | undefined;
  onChange(entries: NamedDie[]): void;
}

/** A list of dice that the user names. Each is one of two sorts, such as a trait that helps or one that hinders. */
function NamedDice(props: NamedDiceProps) {
  const { noun, sorts, entries, fault, onChange } = props;
  const [isAdding, setAdding] = useState(false);
  return (
    <>
      {entries.map((entry, place) => (
        <div key={entry.name} class="entry">
          <DieStepper
            label={entry.name}
            help={sorts[Number(entry.isSecondSort)]}
            problem={fault(place)}
            value={entry.die}
            onChange={(die) => onChange(entries.with(place, { ...entry, die }))}
          />
          <Button
            look="quiet"
            icon={Trash2}
            label={`Remove ${entry.name}`}
            onPress={() => onChange(entries.toSpliced(place, 1))}
          />
        </div>
      ))}
      <div>
        <Button icon={Plus} onPress={() => setAdding(true)}>
          Add a {noun}
        </Button>
      </div>
      {isAdding && <NewNamedDie {...props} onClose={() => setAdding(false)} />}
    </>
  );
}

export function nameClash(name: string, others: readonly { name: string }[]): string | undefined {
  const isTaken = others.some((other) => other.name.toLowerCase() === name.trim().toLowerCase());
  return isTaken ? "They have one of that name already." : undefined;
}

function NewNamedDie({ noun, example, sorts, entries, onChange, onClose }: NamedDiceProps & { onClose(): void }) {
  const [entry, setEntry] = useState<NamedDie>({ name: "", die: "d4", isSecondSort: false });
  const clash = nameClash(entry.name, entries);
  return (
    <Dialog
      title={`Add a ${noun}`}
      verb="Add"
      isIncomplete={!entry.name.trim() || Boolean(clash)}
      onSubmit={() => onChange([...entries, { ...entry, name: entry.name.trim() }])}
      onClose={onClose}
    >
      <TextField
        label="Its name"
        placeholder={example}
        longest={100}
        autofocus
        problem={clash}
        value={entry.name}
        onChange={(name) => setEntry({ ...entry, name })}
      />
      <DieStepper label="Its die" value={entry.die} onChange={(die) => setEntry({ ...entry, die })} />
      <Choice
        label="Its sort"
        options={sorts.map((sort) => ({ value: sort, label: sort }))}
        value={sorts[Number(entry.isSecondSort)]}
        onChange={(sort) => setEntry({ ...entry, isSecondSort: sort === sorts[1] })}
      />
    </Dialog>
  );
}
