// The character editor's panels for identity, figures, money and Experience.
import type { onedice } from "/client/starkeeper.js";
import { type Option, Select } from "../../../../kit/choices.tsx";
import { NumberField, Stepper, TextField, Toggle } from "../../../../kit/fields.tsx";
import { Panel } from "../../../../kit/layout.tsx";
import { useLoad } from "../../../../kit/load.tsx";
import { capitalised } from "../../../../kit/words.ts";
import { Figure } from "../../../cast/editor.tsx";
import { NpcToggle } from "../../shared/fields.tsx";
import { useCatalogue } from "./catalogue.ts";
import type { PartProps } from "./edit.tsx";
import { ABILITIES, namesOf } from "./words.ts";
import "../../shared/shared.css";

const FOLLOWING = [
  { field: "maxHealth", label: "Full Health", follows: "Strong and level", min: 1, max: 1000 },
  { field: "defence", label: "Defence", follows: "Strong or Quick", max: 1000 },
  { field: "move", label: "Move", follows: "Quick", max: 10000 },
  { field: "maxStuntPoints", label: "Full Stunt Points", follows: "their species", max: 100 },
] as const;
const CONDITIONS: Option<onedice.Condition>[] = [
  { value: "CONDITION_ACTIVE", label: "Up and about" },
  { value: "CONDITION_UNCONSCIOUS", label: "Unconscious" },
  { value: "CONDITION_DYING", label: "Dying" },
  { value: "CONDITION_DEAD", label: "Dead" },
];

export function Identity({ desk, editing: { value, change, fault } }: PartProps) {
  const { species = [], jobs = [] } = useCatalogue(desk, true).value ?? {};
  return (
    <Panel title="Who they are">
      <TextField label="Name" longest={200} value={value.name ?? ""} onChange={(name) => change({ name })} />
      <div class="grid">
        <Select
          label="Species"
          help="Its traits and natural weapons follow. Skills stay."
          options={namesOf(species, "Not said", value.species)}
          problem={fault("species")}
          value={value.species ?? ""}
          onChange={(species) => change({ species })}
        />
        <TextField
          label="Job"
          help="It is only a title now, so it can be anything."
          suggestions={jobs.map(({ name }) => name)}
          longest={100}
          value={value.job ?? ""}
          onChange={(job) => change({ job })}
        />
      </div>
      <Toggle
        label="Grew up in high gravity"
        value={value.highGravityNative ?? false}
        onChange={(highGravityNative) => change({ highGravityNative })}
      />
      <NpcToggle
        desk={desk}
        help="They lose ties to Adventurers, and die at 0 Health."
        value={value.npc}
        onChange={(npc) => change({ npc })}
      />
    </Panel>
  );
}

/** Load the figures that the rules would give this character if nothing had been set by hand. */
function useUsualFigures({ desk, editing: { revised } }: PartProps) {
  const load = async (signal: AbortSignal) => {
    if (!revised) return undefined;
    const { strong, clever, quick, level, species, traits, gear, npc } = revised;
    const character = { strong, clever, quick, level, species, traits, gear, npc };
    return { usual: (await desk.tryOut("onedice/gear:stow", { character }, signal)).character, revised };
  };
  return useLoad(load, [revised]).value;
}

export function Figures(props: PartProps) {
  const { value, change, shown, fault } = props.editing;
  const { usual, revised } = useUsualFigures(props) ?? {};
  const marks = value.setByHand ?? [];
  return (
    <Panel title="Figures">
      <div class="steppers">
        {ABILITIES.map((name) => (
          <Stepper
            key={name}
            label={capitalised(name)}
            max={100}
            problem={fault(name)}
            value={value[name] ?? 0}
            onChange={(score) => change({ [name]: score })}
          />
        ))}
      </div>
      <p class="help">These are without gear, which the sheet adds. Change one, and it stays as you set it.</p>
      <div class="pairs">
        {FOLLOWING.map(({ field, ...about }) => {
          const others = marks.filter((mark) => mark !== field);
          const isMarked = marks.includes(field);
          const differs = value[field] !== undefined && revised?.[field] !== usual?.[field];
          return (
            <Figure
              key={field}
              {...about}
              problem={fault(field)}
              usual={usual?.[field]}
              isByHand={isMarked || differs}
              value={isMarked ? value[field] : shown(field)}
              onChange={(figure) =>
                change({ [field]: figure, setByHand: figure === undefined ? others : [...others, field] })
              }
            />
          );
        })}
        <Count {...props} field="health" label="Health now" max={1000} />
        <Count {...props} field="stuntPoints" label="Stunt Points left" max={100} />
        <Select
          label="Condition"
          options={CONDITIONS}
          problem={fault("condition")}
          value={shown("condition")}
          onChange={(condition) => change({ condition })}
        />
      </div>
    </Panel>
  );
}

export function Progress(props: PartProps) {
  return (
    <Panel title="Money and Experience">
      <div class="pairs">
        <Count {...props} field="credits" label="Credits" max={2_000_000_000} />
        <Count
          {...props}
          field="experience"
          label="Experience"
          max={1_000_000_000}
          help="The level and its points follow."
        />
        <Count {...props} field="level" label="Level" min={1} max={100} help="One that you set gives no points." />
        <Count {...props} field="unspentAbilityPoints" label="Ability Points" max={10000} help="Still to spend." />
        <Count {...props} field="unspentSkillPoints" label="Skill Points" max={10000} help="Still to spend." />
        {props.editing.value.npc && (
          <Count
            {...props}
            field="experienceValue"
            label="Worth"
            max={1_000_000}
            help="The Experience for defeating them."
          />
        )}
      </div>
    </Panel>
  );
}

type Counted = "health" | "stuntPoints" | "credits" | "experience" | "level" | "experienceValue";

interface CountProps extends PartProps {
  field: Counted | "unspentAbilityPoints" | "unspentSkillPoints";
  label: string;
  help?: string;
  min?: number;
  max: number;
}

function Count({ editing: { shown, change, fault }, field, label, help, min = 0, max }: CountProps) {
  return (
    <NumberField
      label={label}
      help={help}
      min={min}
      max={max}
      placeholder="0"
      problem={fault(field)}
      value={shown(field)}
      onChange={(count) => change({ [field]: count })}
    />
  );
}
