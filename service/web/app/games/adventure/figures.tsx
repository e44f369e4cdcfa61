// The parts of the forms for a character and a vehicle.
import { useState } from "preact/hooks";
import type { adventure } from "/client/starkeeper.js";
import { SearchField, Stepper, TextField } from "../../../kit/fields.tsx";
import { Waiting } from "../../../kit/load.tsx";
import { byName, capitalised, enumWords, matches } from "../../../kit/words.ts";
import type { Editing } from "../../cast/editor.tsx";
import type { Desk } from "../../desk/desk.ts";
import "../shared/shared.css";
import { NpcToggle } from "../shared/fields.tsx";

const HIGHEST_RANK = 20;

export interface Figure<T> {
  field: keyof T & string;
  label: string;
  help?: string;
  min?: number;
  max: number;
}

type Person = adventure.CharacterInput;

export const ATTRIBUTES: Figure<Person>[] = (
  [
    ["agility", "Running and sneaking"],
    ["strength", "Climbing and lifting"],
    ["deftness", "Piloting and repairs"],
    ["toughness", "Bearing hardship"],
    ["intelligence", "Science and medicine"],
    ["perception", "Noticing things"],
    ["confidence", "Winning people over"],
  ] as const
).map(([field, help]) => ({ field, label: capitalised(field), help, max: HIGHEST_RANK }));

export const LIMITS: Figure<Person>[] = [
  { field: "maxHitPoints", label: "Most Hit Points", help: "At 0 they fall", min: 1, max: 1000 },
  { field: "maxStunPoints", label: "Most Stun Points", help: "At 0 they pass out", min: 1, max: 1000 },
  { field: "stressLimit", label: "Stress limit", help: "More costs Hit Points", max: 100 },
];

export const IN_ACTION: Figure<Person>[] = [
  { field: "motivation", label: "Motivation", help: "Buys extra actions", max: 100 },
  { field: "movement", label: "Movement", help: "Their pace on foot", max: 20 },
  { field: "attack", label: "Attack", help: "Red dice", max: 20 },
  { field: "defence", label: "Defence", help: "Green dice", max: 20 },
];

export function Figures<T>({ editing, figures }: { editing: Editing<T>; figures: Figure<T>[] }) {
  // Wait for the server's figures, or else a stepper would count up from 0.
  const isUnknown = !editing.revised && figures.some(({ field }) => editing.shown(field) === undefined);
  if (isUnknown && !editing.error) return <Waiting />;
  return (
    <div class="steppers">
      {figures.map(({ field, ...about }) => (
        <Stepper
          key={field}
          {...about}
          problem={editing.fault(field)}
          value={Number(editing.shown(field) ?? 0)}
          onChange={(figure) => editing.change({ [field]: figure } as Partial<T>)}
        />
      ))}
    </div>
  );
}

interface SkillsProps {
  skills: adventure.Skill[];
  ranks: Record<string, number>;
  /** The lowest rank that each skill may be set to. */
  least?: Record<string, number>;
  onChange(ranks: Record<string, number>): void;
}

/**
 * A stepper for each skill. The skills that were trained at the start come first, and the rest are grouped by
 * attribute.
 */
export function Skills({ skills, ranks, least = {}, onChange }: SkillsProps) {
  const [search, setSearch] = useState("");
  const [trained] = useState(Object.keys(ranks));
  const set = (name: string, rank: number) => {
    const { [name]: _, ...others } = ranks;
    onChange(rank ? { ...others, [name]: rank } : others);
  };
  const groupOf = ({ name, attribute }: adventure.Skill) =>
    trained.includes(name) ? "Their skills" : `With ${enumWords(attribute, "ATTRIBUTE")}`;
  const found = skills.filter(({ name, use }) => matches(search, name, use));
  const groups = [...new Set(found.map(groupOf))].sort(byName);
  return (
    <>
      <SearchField label="Search the skills" value={search} onChange={setSearch} />
      {!found.length && <p class="muted">No skill matches that search.</p>}
      {groups.map((group) => (
        <div key={group} class="field">
          <h3 class="caption">{group}</h3>
          <div class="steppers">
            {found
              .filter((skill) => groupOf(skill) === group)
              .map(({ name, use }) => (
                <Stepper
                  key={name}
                  label={name}
                  help={use}
                  min={least[name]}
                  max={HIGHEST_RANK}
                  value={ranks[name] ?? 0}
                  onChange={(rank) => set(name, rank)}
                />
              ))}
          </div>
        </div>
      ))}
    </>
  );
}

export function Naming({ desk, editing: { value, change } }: { desk: Desk; editing: Editing<Person> }) {
  return (
    <>
      <TextField label="Name" longest={200} value={value.name ?? ""} onChange={(name) => change({ name })} />
      <NpcToggle desk={desk} help="They are not in the party." value={value.npc} onChange={(npc) => change({ npc })} />
    </>
  );
}
