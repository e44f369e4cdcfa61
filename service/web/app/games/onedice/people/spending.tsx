// Spending Ability Points and Skill Points, both for a new Adventurer and for a new level.
import { useState } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { Select } from "../../../../kit/choices.tsx";
import { Dialog } from "../../../../kit/dialog.tsx";
import { SearchField, Stepper, TextField } from "../../../../kit/fields.tsx";
import { faultIn } from "../../../../kit/problems.tsx";
import { matches } from "../../../../kit/words.ts";
import { abilityWords, sentences } from "./words.ts";
import "../../shared/shared.css";

export type Points = Record<string, number>;

const KNOWN = "Already known";
const LONG_LIST = 15;

export const totalOf = (points: Partial<Points>): number =>
  Object.values(points).reduce<number>((sum, one) => sum + (one ?? 0), 0);

export const spentOnly = (points: Points): Points =>
  Object.fromEntries(Object.entries(points).filter(([, one]) => one));

export const specialitiesIn = (points: Points): string[] => Object.keys(points).filter((name) => name.includes("("));

export const isPower = ({ ability }: { ability: onedice.Ability }): boolean => ability === "ABILITY_PSI";

interface SkillsProps {
  skills: readonly onedice.SkillChoice[];
  /** The points added to each skill. */
  points: Points;
  left: number;
  /** The refusal of these points, if there is one. */
  error: unknown;
  onChange(points: Points): void;
}

/** A stepper for every skill. The order stays the same as points are spent, so that the user keeps their place. */
export function SkillSteppers({ skills, points, left, error, onChange }: SkillsProps) {
  const [search, setSearch] = useState("");
  const [isSpecialising, setSpecialising] = useState(false);
  const groupOf = (skill: onedice.SkillChoice) => (skill.rank ? KNOWN : `Rolled with ${abilityWords(skill.ability)}`);
  const found = skills.filter(({ name, description }) => matches(search, name, description));
  const broad = skills.filter((skill) => !isPower(skill) && !skill.whyNot && !skill.name.includes("("));
  const row = ({ name, ability, description, rank, most, whyNot }: onedice.SkillChoice) => {
    const now = rank + (points[name] ?? 0);
    const problem = faultIn(error, `skills["${name}"]`);
    return (
      <Stepper
        key={name}
        label={name}
        help={(!problem && whyNot) || sentences(description, rank > 0 && `Rolled with ${abilityWords(ability)}.`)}
        problem={problem}
        value={now}
        min={rank}
        max={whyNot ? now : Math.max(now, Math.min(most, now + left))}
        onChange={(value) => onChange({ ...points, [name]: value - rank })}
      />
    );
  };
  return (
    <>
      {skills.length > LONG_LIST && <SearchField label="Search skills" value={search} onChange={setSearch} />}
      {[...new Set(found.map(groupOf))].map((group) => (
        <section key={group} class="stack">
          <h3 class="caption">{group}</h3>
          <div class="steppers">{found.filter((skill) => groupOf(skill) === group).map(row)}</div>
        </section>
      ))}
      {!found.length && <p class="muted">No skills match that search.</p>}
      {broad.length > 0 && (
        <div>
          <Button disabled={left <= 0} onPress={() => setSpecialising(true)}>
            Add a speciality
          </Button>
        </div>
      )}
      {isSpecialising && (
        <Speciality
          skills={broad}
          onAdd={(name) => {
            onChange({ ...points, [name]: (points[name] ?? 0) + 1 });
            setSearch(name);
          }}
          onClose={() => setSpecialising(false)}
        />
      )}
    </>
  );
}

export function Speciality(props: { skills: readonly { name: string }[]; onAdd(name: string): void; onClose(): void }) {
  const options = props.skills.map(({ name }) => ({ value: name, label: name }));
  const [skill, setSkill] = useState((options.find(({ value }) => value === "Language") ?? options[0])?.value);
  const [typed, setTyped] = useState("");
  const subject = typed.replace(/[()"\s]+/g, " ").trim();
  return (
    <Dialog
      title="Add a speciality"
      verb="Add"
      isIncomplete={!subject}
      onSubmit={() => props.onAdd(`${skill} (${subject})`)}
      onClose={props.onClose}
    >
      <p class="muted">A speciality is one branch of a skill, such as one language or one craft.</p>
      <Select label="Skill" options={options} value={skill} onChange={setSkill} />
      <TextField label="Speciality" longest={40} value={typed} onChange={setTyped} />
    </Dialog>
  );
}
