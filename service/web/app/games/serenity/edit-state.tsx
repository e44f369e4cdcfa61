// The parts of a form for a character's identity, notes and health.
import type { serenity } from "/client/starkeeper.js";
import { Choices, Select } from "../../../kit/choices.tsx";
import { NumberField, Stepper, TextField, Toggle } from "../../../kit/fields.tsx";
import { Panel } from "../../../kit/layout.tsx";
import { enumWords } from "../../../kit/words.ts";
import type { Editing } from "../../cast/editor.tsx";
import type { Desk } from "../../desk/desk.ts";
import { PrivateNotes } from "../shared/fields.tsx";
import type { PartProps } from "./edit-dice.tsx";
import { LEVELS, levelWords } from "./words.ts";
import "../shared/shared.css";

const SIDES = [
  { value: "crew", label: "One of the crew", help: "They hold and earn plot points." },
  { value: "foe", label: "The Gamekeeper's", help: "They earn no plot points." },
  { value: "minion", label: "A minion", help: "The Gamekeeper's, and dies where others would bleed." },
] as const;
const CONDITIONS = ["ACTIVE", "INCAPACITATED", "UNCONSCIOUS", "DYING", "DEAD"] as const;
const PARTS = ["ARM", "HAND", "LEG", "KNEECAP", "EYE", "EAR"] as const;
const INJURIES = [
  { field: "bleeding", label: "Bleeding" },
  { field: "onTheMend", label: "On the mend" },
  { field: "lingeringPenalty", label: "Badly hurt until their wounds heal" },
  { field: "battered", label: "Badly hurt until all damage heals" },
] as const;

type Named = Pick<serenity.ShipInput, "name" | "notes" | "gamekeeperNotes">;

export function NameField({ value, change }: { value: Named; change(part: Named): void }) {
  return <TextField label="Name" longest={200} value={value.name ?? ""} onChange={(name) => change({ name })} />;
}

export function NotesFields({ desk, value, change }: { desk: Desk; value: Named; change(part: Named): void }) {
  return (
    <>
      <TextField
        label="Notes"
        rows={5}
        longest={20_000}
        value={value.notes ?? ""}
        onChange={(notes) => change({ notes })}
      />
      <PrivateNotes
        desk={desk}
        value={value.gamekeeperNotes}
        onChange={(notes) => change({ gamekeeperNotes: notes || undefined })}
      />
    </>
  );
}

function sideOf({ minion, npc }: serenity.CharacterInput): (typeof SIDES)[number]["value"] {
  if (minion) return "minion";
  return npc ? "foe" : "crew";
}

export function Identity({ desk, editing: { value, change } }: { desk: Desk; editing: PartProps["editing"] }) {
  const side = sideOf(value);
  const changeSides = (to: typeof side) => {
    // Joining or leaving the crew resets the plot points to the new side's usual number.
    const joinsOrLeaves = (to === "crew") !== (side === "crew");
    const points = joinsOrLeaves ? { plotPoints: undefined, startingPlotPoints: undefined } : {};
    change({ npc: to !== "crew", minion: to === "minion", ...points });
  };
  const levels = [
    { value: "LEVEL_UNSPECIFIED" as const, label: "None" },
    ...LEVELS.map((level) => ({ value: level, label: levelWords(level) })),
  ];
  return (
    <Panel title="Who they are">
      <NameField value={value} change={change} />
      <div class="grid">
        <Select<serenity.Level>
          label="Level"
          options={levels}
          value={value.level ?? "LEVEL_UNSPECIFIED"}
          onChange={(level) => change({ level })}
        />
        {desk.isGamekeeper && <Select label="Whose they are" options={SIDES} value={side} onChange={changeSides} />}
      </div>
    </Panel>
  );
}

type Damaged = Pick<serenity.ShipInput, "lifePoints" | "stun" | "wounds">;

/** The fields for Stun, Wounds and Life Points, of a character or a ship. */
export function Damage({
  value,
  shown,
  change,
}: {
  value: Damaged;
  shown: number | undefined;
  change(part: Damaged): void;
}) {
  return (
    <>
      <div class="steppers">
        <Stepper label="Stun" max={1000} value={value.stun ?? 0} onChange={(stun) => change({ stun })} />
        <Stepper label="Wounds" max={1000} value={value.wounds ?? 0} onChange={(wounds) => change({ wounds })} />
      </div>
      <NumberField
        label="Life Points"
        help="Clear this to make it follow Vitality and Willpower."
        min={1}
        max={200}
        value={shown}
        onChange={(lifePoints) => change({ lifePoints })}
      />
    </>
  );
}

export function Health({ editing: { value, change, shown } }: { editing: Editing<serenity.CharacterInput> }) {
  const injuries = value.injuries ?? {};
  const hurt = (part: serenity.InjuriesInput) => change({ injuries: { ...injuries, ...part } });
  return (
    <>
      <Panel title="Damage">
        <Damage value={value} shown={shown("lifePoints")} change={change} />
        <div class="steppers">
          <Stepper label="Shock" max={1000} value={value.shock ?? 0} onChange={(shock) => change({ shock })} />
        </div>
        <Select<serenity.Condition>
          label="Condition"
          options={CONDITIONS.map((one) => ({ value: `CONDITION_${one}` as const, label: enumWords(one, "") }))}
          value={shown("condition")}
          onChange={(condition) => change({ condition })}
        />
      </Panel>
      <Panel title="Injuries">
        <p class="muted">Except for bleeding, an injury lasts only while the character has some damage.</p>
        <div>
          {INJURIES.map(({ field, label }) => (
            <Toggle
              key={field}
              label={label}
              value={injuries[field] ?? false}
              onChange={(isOn) => hurt({ [field]: isOn })}
            />
          ))}
        </div>
        <Choices<serenity.BodyPart>
          label="Useless"
          options={PARTS.map((part) => ({ value: `BODY_PART_${part}` as const, label: enumWords(part, "") }))}
          values={injuries.disabled ?? []}
          onChange={(disabled) => hurt({ disabled })}
        />
      </Panel>
      <Panel title="Plot points">
        <div class="steppers">
          <Stepper
            label="Held now"
            max={12}
            value={shown("plotPoints") ?? 0}
            onChange={(plotPoints) => change({ plotPoints })}
          />
          <Stepper
            label="Each episode"
            max={12}
            value={shown("startingPlotPoints") ?? 0}
            onChange={(startingPlotPoints) => change({ startingPlotPoints })}
          />
        </div>
      </Panel>
    </>
  );
}
