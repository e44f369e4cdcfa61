// The parts of a form for weapons, armour and belongings.
import { Pencil, Plus, Trash2 } from "lucide";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { serenity } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { Select } from "../../../kit/choices.tsx";
import { Dialog } from "../../../kit/dialog.tsx";
import { NumberField, Stepper, TextField, Toggle } from "../../../kit/fields.tsx";
import { Picker } from "../../../kit/picker.tsx";
import { nameClash, type PartProps } from "./edit-dice.tsx";
import { CreditsField, DieStepper, LinesField } from "./fields.tsx";
import { armourWords, DAMAGE_TYPES, weaponWords } from "./words.ts";

const SIZES = [
  { value: "WEAPON_SIZE_SMALL", label: "Small, like a pistol or a knife" },
  { value: "WEAPON_SIZE_MEDIUM", label: "Medium, like a rifle or a sword" },
  { value: "WEAPON_SIZE_LARGE", label: "Large" },
] as const;

export function Kit({ editing: { value, revised, change, fault }, catalogue }: PartProps) {
  return (
    <>
      <Carried<serenity.WeaponInput>
        title="Weapons"
        noun="a weapon"
        help="The first is in hand when a fight starts."
        listed={catalogue.weapons}
        blank={{ name: "", damage: "d6", skill: "Guns", range: 50 }}
        entries={value.weapons ?? []}
        revised={revised?.weapons ?? []}
        words={weaponWords}
        fault={(place) => fault(`weapons[${place}]`)}
        onChange={(weapons) => change({ weapons })}
      >
        {(weapon, set) => <WeaponFigures weapon={weapon} set={set} skills={catalogue.skills} />}
      </Carried>
      <Carried<serenity.ArmourInput>
        title="Armour"
        noun="armour"
        help="Only the best for the body, and the best helmet, stop damage."
        listed={catalogue.armour}
        blank={{ name: "", rating: 1 }}
        entries={value.armour ?? []}
        revised={revised?.armour ?? []}
        words={armourWords}
        fault={(place) => fault(`armour[${place}]`)}
        onChange={(armour) => change({ armour })}
      >
        {(armour, set) => <ArmourFigures armour={armour} set={set} />}
      </Carried>
      <LinesField
        label="Other gear"
        help="One thing to a line."
        problem={fault("gear")}
        value={value.gear}
        onChange={(gear) => change({ gear })}
      />
      <CreditsField label="Credits" value={value.credits} onChange={(credits) => change({ credits })} />
    </>
  );
}

interface CarriedProps<Thing> {
  title: string;
  noun: string;
  help: string;
  listed: readonly Thing[];
  /** The starting values for an item that the user makes up. */
  blank: Thing;
  entries: readonly Thing[];
  /** The same entries, with their figures worked out by the server. */
  revised: readonly Thing[];
  words(thing: Thing): string;
  fault(place: number): string | undefined;
  onChange(entries: Thing[]): void;
  children(thing: Thing, set: (part: Partial<Thing>) => void): ComponentChildren;
}

function Carried<Thing extends { name: string }>(props: CarriedProps<Thing>) {
  const { title, noun, help, listed, blank, entries, revised, words, fault, onChange, children } = props;
  const [isPicking, setPicking] = useState(false);
  const [open, setOpen] = useState<{ place: number; thing: Thing }>();
  const filled = (thing: Thing) => ({ ...[...revised, ...listed].find(({ name }) => name === thing.name), ...thing });
  const pick = ({ name }: Thing) => {
    onChange([...entries, { name } as Thing]);
    setPicking(false);
  };
  const makeOwn = () => {
    setPicking(false);
    setOpen({ place: entries.length, thing: blank });
  };
  const figures = ({ place, thing }: NonNullable<typeof open>) => {
    const clash = nameClash(thing.name, entries.toSpliced(place, 1));
    const set = (part: Partial<Thing>) => setOpen({ place, thing: { ...thing, ...part } });
    return (
      <Dialog
        title={entries[place]?.name ?? "One of your own"}
        verb="Done"
        isIncomplete={!thing.name.trim() || Boolean(clash)}
        onSubmit={() => onChange(entries.toSpliced(place, 1, thing))}
        onClose={() => setOpen(undefined)}
      >
        <TextField
          label="Its name"
          longest={100}
          problem={clash}
          value={thing.name}
          onChange={(name) => set({ name } as Partial<Thing>)}
        />
        {children(thing, set)}
      </Dialog>
    );
  };
  return (
    <div class="field">
      <h3>{title}</h3>
      <p class="help">{help}</p>
      {entries.map((thing, place) => (
        <div key={thing.name} class="entry">
          <div>
            <strong>{thing.name}</strong>
            <p class="help">{words(filled(thing))}</p>
            {fault(place) && <p class="problem">{fault(place)}</p>}
          </div>
          <Button
            look="quiet"
            icon={Pencil}
            label={`Change ${thing.name}`}
            onPress={() => setOpen({ place, thing: filled(thing) })}
          />
          <Button
            look="quiet"
            icon={Trash2}
            label={`Remove ${thing.name}`}
            onPress={() => onChange(entries.toSpliced(place, 1))}
          />
        </div>
      ))}
      <div>
        <Button icon={Plus} onPress={() => setPicking(true)}>
          Add {noun}
        </Button>
      </div>
      {isPicking && (
        <Dialog title={`Add ${noun}`} onClose={() => setPicking(false)}>
          <Picker
            of={title.toLowerCase()}
            entries={listed}
            listing={(thing) => ({ name: thing.name, effect: words(thing), whyNot: nameClash(thing.name, entries) })}
            onPick={pick}
          />
          <div>
            <Button onPress={makeOwn}>Make one of your own</Button>
          </div>
        </Dialog>
      )}
      {open && figures(open)}
    </div>
  );
}

function WeaponFigures(props: {
  weapon: serenity.WeaponInput;
  skills: string[];
  set(part: Partial<serenity.WeaponInput>): void;
}) {
  const { weapon, skills, set } = props;
  return (
    <>
      <DieStepper label="Damage" value={weapon.damage} onChange={(damage) => set({ damage })} />
      <Select<serenity.DamageType>
        label="It does"
        options={DAMAGE_TYPES}
        value={weapon.damageType ?? "DAMAGE_TYPE_WOUND"}
        onChange={(damageType) => set({ damageType })}
      />
      <Select
        label="Skill"
        options={skills.map((name) => ({ value: name, label: name }))}
        value={weapon.skill}
        onChange={(skill) => set({ skill })}
      />
      <Select<serenity.WeaponSize>
        label="Size"
        options={SIZES}
        value={weapon.size ?? "WEAPON_SIZE_MEDIUM"}
        onChange={(size) => set({ size })}
      />
      <div class="pairs">
        <NumberField
          label="Range, in feet"
          help="0 for hand to hand."
          min={0}
          max={10_000}
          value={weapon.range}
          onChange={(range) => set({ range })}
        />
        <NumberField
          label="Shots that it holds"
          help="Empty if not counted."
          min={1}
          max={1000}
          value={weapon.magazine}
          onChange={(magazine) => set({ magazine, loaded: undefined })}
        />
        {weapon.magazine && (
          <NumberField
            label="Shots left"
            placeholder="Full"
            min={0}
            max={weapon.magazine}
            value={weapon.loaded}
            onChange={(loaded) => set({ loaded })}
          />
        )}
      </div>
    </>
  );
}

function ArmourFigures({
  armour,
  set,
}: {
  armour: serenity.ArmourInput;
  set(part: Partial<serenity.ArmourInput>): void;
}) {
  return (
    <>
      <Stepper
        label="Damage that it stops"
        max={50}
        value={armour.rating ?? 0}
        onChange={(rating) => set({ rating })}
      />
      <Stepper
        label="Die sizes off Agility"
        max={12}
        value={Math.abs(armour.agilitySteps ?? 0)}
        onChange={(sizes) => set({ agilitySteps: -sizes })}
      />
      <Stepper
        label="Die sizes off Alertness"
        max={12}
        value={Math.abs(armour.alertnessSteps ?? 0)}
        onChange={(sizes) => set({ alertnessSteps: -sizes })}
      />
      <Toggle label="It is a helmet" value={armour.helmet ?? false} onChange={(helmet) => set({ helmet })} />
      <Toggle
        label="It turns wounds to stun, as mesh does"
        value={armour.mesh ?? false}
        onChange={(mesh) => set({ mesh })}
      />
    </>
  );
}
