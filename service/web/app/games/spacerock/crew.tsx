import { Pencil, UserPlus, X } from "lucide";
import { useState } from "preact/hooks";
import type { spacerock } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { Choices, type Option, Select } from "../../../kit/choices.tsx";
import { Dialog } from "../../../kit/dialog.tsx";
import { NumberField, TextField, Toggle } from "../../../kit/fields.tsx";
import { Alert } from "../../../kit/problems.tsx";
import { counted, figure } from "../../../kit/words.ts";
import { DEPARTMENTS, departmentName, type PartProps, SCORES } from "./shipyard.ts";

type Member = spacerock.CrewMemberInput;

export const ABOUT_CREW =
  "A department acts in battle only if someone is in it. Add the players' characters by name, and hire mates for the other seats.";

const SEATS: Option<spacerock.Department>[] = [
  ...DEPARTMENTS,
  { value: "DEPARTMENT_UNSPECIFIED", label: "Any empty seat" },
];
const ABILITIES = { strength: "Strength", dexterity: "Dexterity", willpower: "Willpower" } as const;

export function Crew({ ship, choices, change, fault }: PartProps) {
  const crew = ship.crew ?? [];
  const [open, setOpen] = useState<number>();
  // `choices` lags behind the form, so leave out any hires who are already aboard.
  const hires = choices.hires.filter(({ name }) => !crew.some((member) => member.name === name));
  const problem = fault("crew");
  return (
    <>
      <p aria-live="polite">
        <strong>{crew.length} aboard.</strong> It needs {choices.minCrew}, and has room for {choices.maxCrew}.
        {choices.weeklyWages > 0 && ` Wages are ${figure(choices.weeklyWages)} a week.`}
      </p>
      {crew.length > 0 && (
        <ul class="field" aria-label="Crew">
          {crew.map(({ name, department, hired }, place) => (
            <li key={place} class="entry">
              <span class="option-words">
                <strong>{name}</strong>
                <span class="help">{departmentName(department) + (hired ? ", hired" : "")}</span>
              </span>
              <Button look="quiet" icon={Pencil} label={`Change ${name}`} onPress={() => setOpen(place)} />
              <Button
                look="quiet"
                icon={X}
                label={`Remove ${name}`}
                onPress={() => change({ crew: crew.toSpliced(place, 1) })}
              />
            </li>
          ))}
        </ul>
      )}
      <Alert text={problem} />
      <div class="row">
        <Button icon={UserPlus} disabled={crew.length >= choices.maxCrew} onPress={() => setOpen(crew.length)}>
          Add someone
        </Button>
        <Button disabled={!hires.length} onPress={() => change({ crew: [...crew, ...hires] })}>
          {hires.length > 1 ? `Hire ${counted(hires.length, "crew mate")}` : "Hire a crew mate"}
        </Button>
      </div>
      {open !== undefined && (
        <MemberForm
          first={crew[open] ?? { department: hires[0]?.department }}
          onDone={(member) => change({ crew: crew.toSpliced(open, 1, member) })}
          onClose={() => setOpen(undefined)}
        />
      )}
    </>
  );
}

function MemberForm({ first, onDone, onClose }: { first: Member; onDone(member: Member): void; onClose(): void }) {
  const [member, setMember] = useState(first);
  const change = (part: Member) => setMember({ ...member, ...part });
  return (
    <Dialog
      title={first.name || "Someone new"}
      verb="Done"
      isIncomplete={!member.name?.trim()}
      onSubmit={() => onDone(member)}
      onClose={onClose}
    >
      <TextField label="Name" autofocus longest={100} value={member.name ?? ""} onChange={(name) => change({ name })} />
      <Select
        label="Department"
        options={SEATS}
        value={member.department ?? "DEPARTMENT_UNSPECIFIED"}
        onChange={(department) => change({ department, weapon: "" })}
      />
      <div class="pairs">
        {(Object.keys(ABILITIES) as (keyof typeof ABILITIES)[]).map((ability) => (
          <NumberField
            key={ability}
            label={ABILITIES[ability]}
            placeholder="Average"
            min={0}
            max={100}
            value={member[ability]}
            onChange={(score) => change({ [ability]: score })}
          />
        ))}
      </div>
      <p class="help">A save is a d20 at or under one of these. Pilots need Dexterity most.</p>
      <Choices
        label="Trained to repair"
        options={SCORES}
        values={member.repairSkills ?? []}
        onChange={(repairSkills) => change({ repairSkills })}
      />
      <Toggle label="Hired, for a weekly wage" value={member.hired ?? false} onChange={(hired) => change({ hired })} />
    </Dialog>
  );
}
