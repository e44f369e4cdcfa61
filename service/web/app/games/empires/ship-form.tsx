// The parts of a ship's form, whether the ship is new or is being edited.
import { X } from "lucide";
import type { empires } from "/client/starkeeper.js";
import { Budget } from "../../../kit/bars.tsx";
import { Button } from "../../../kit/button.tsx";
import { Choice, Select } from "../../../kit/choices.tsx";
import { NumberField, Stepper, TextField, Toggle } from "../../../kit/fields.tsx";
import { Loaded, type Loading, useLoad } from "../../../kit/load.tsx";
import { Picker } from "../../../kit/picker.tsx";
import { counted, figure } from "../../../kit/words.ts";
import type { Editing } from "../../cast/editor.tsx";
import { driveOptions } from "./catalogue.ts";
import { powerNamed, type Realm } from "./realm.tsx";
import "./empires.css";
import { Alert } from "../../../kit/problems.tsx";

export const MOST_LEVELS = 30;

type Survey = Loading<empires.ListDesignChoicesResponse | undefined>;

export interface PartProps {
  realm: Realm;
  editing: Editing<empires.ShipInput>;
  /** The server's list of the design's faults, and of what could be fitted. */
  survey: Survey;
  /** Whether the referee has chosen to ignore the limits. */
  isFree: boolean;
}

export function useSurvey(realm: Realm, { revised: ship }: Editing<empires.ShipInput>): Survey {
  const technology = powerNamed(realm, ship?.empire)?.empire?.technology;
  const load = async (signal: AbortSignal) =>
    ship && realm.desk.tryOut("empires/designChoices:list", { ship, technology }, signal);
  return useLoad(load, [ship, JSON.stringify(technology)]);
}

export function faultsIn(survey: Survey, ...fields: string[]): string[] {
  const faults = survey.value?.faults.filter(({ field }) => fields.includes(field)) ?? [];
  return [...new Set(faults.map(({ description }) => description))];
}

export function Hull({ realm: { catalogue }, editing: { value, change }, survey }: PartProps) {
  const hulls = catalogue.hulls.map(({ name, slots, buildYears, upkeep }) => ({
    value: name,
    label: name,
    help: `${counted(slots, "slot")}. ${counted(buildYears, "year")} to build. Upkeep ${upkeep} a year.`,
  }));
  const drives = driveOptions(catalogue);
  return (
    <>
      <Choice label="Class" options={hulls} value={value.hull} onChange={(hull) => change({ hull })} />
      <Toggle
        label="An orbital base"
        help="It has one more slot, and cannot move."
        value={value.orbitalBase ?? false}
        onChange={(orbitalBase) => change({ orbitalBase, drive: orbitalBase ? "" : drives[0]?.value })}
      />
      {!value.orbitalBase && (
        <Select
          label="Drive"
          options={value.drive ? drives : [{ value: "", label: "None" }, ...drives]}
          problem={faultsIn(survey, "drive").join(" ")}
          value={value.drive ?? ""}
          onChange={(drive) => change({ drive })}
        />
      )}
      <Stepper
        label="Electronics"
        help="A ship with better electronics than its enemy hits more often, and is hit less."
        problem={faultsIn(survey, "electronics").join(" ")}
        max={MOST_LEVELS}
        value={value.electronics ?? 0}
        onChange={(electronics) => change({ electronics })}
      />
    </>
  );
}

/** Whether a fitting is the engines. They come with the drive, so the user cannot fit or remove them. */
function isEngines(technologies: empires.Technology[], { name }: empires.FittingInput): boolean {
  return technologies.some((one) => one.name === name && one.role === "ROLE_ENGINES");
}

const priceOf = ({ cost, slots }: empires.FittingChoice) => `${figure(cost)} · ${counted(slots, "slot")}`;

export function Fittings({ realm: { catalogue }, editing: { value, revised, change }, survey, isFree }: PartProps) {
  const fittings = value.fittings ?? [];
  const engines = revised?.fittings?.find((fitting) => isEngines(catalogue.technologies, fitting));
  const row = (fitting: empires.FittingInput, place: number) => {
    if (isEngines(catalogue.technologies, fitting)) return null;
    const isIt = (one: empires.FittingChoice) =>
      one.fitting?.name === fitting.name && (one.fitting?.weapon ?? "") === (fitting.weapon ?? "");
    const choice = survey.value?.choices.find(isIt);
    const label = choice?.label ?? fitting.name ?? "";
    return (
      <li key={place} class="entry">
        {choice?.hasLevels ? (
          <Stepper
            label={`${label} level`}
            help={priceOf(choice)}
            min={1}
            max={MOST_LEVELS}
            value={fitting.level ?? 1}
            onChange={(level) => change({ fittings: fittings.with(place, { ...fitting, level }) })}
          />
        ) : (
          <span class="option-words">
            <strong>{label}</strong>
            <span class="help">{choice && priceOf(choice)}</span>
          </span>
        )}
        <Button
          look="quiet"
          icon={X}
          label={`Remove ${label}`}
          onPress={() => change({ fittings: fittings.toSpliced(place, 1) })}
        />
      </li>
    );
  };
  return (
    <>
      <h3 class="caption">Fitted</h3>
      {engines && <p class="muted">The {engines.name} comes with the drive, and takes up room.</p>}
      {!fittings.length && <p class="muted">Nothing yet. Choose from the list below.</p>}
      <ul class="field fittings" aria-label="Fitted">
        {fittings.map(row)}
      </ul>
      {faultsIn(survey, "hull", "fittings", "technology").map((fault) => (
        <Alert key={fault} text={fault} />
      ))}
      <h3 class="caption">Fit another</h3>
      <Loaded from={survey}>
        {(reply) => (
          <Picker
            of="fittings"
            entries={reply?.choices ?? []}
            listing={(choice) => ({
              name: choice.label,
              effect: choice.effect,
              price: priceOf(choice),
              group: choice.group,
              whyNot: isFree ? undefined : choice.whyNot,
            })}
            onPick={({ fitting }) => fitting && change({ fittings: [...fittings, fitting] })}
          />
        )}
      </Loaded>
    </>
  );
}

export function Naming({ editing: { value, change } }: PartProps) {
  const { commander } = value;
  const command = (part: empires.CommanderInput) => {
    const changed = { ...commander, ...part };
    change({ commander: changed.name || changed.rating !== undefined ? changed : undefined });
  };
  return (
    <>
      <TextField
        label="Name"
        placeholder={value.hull}
        longest={190}
        value={value.name ?? ""}
        onChange={(name) => change({ name })}
      />
      <div class="pairs">
        <TextField
          label="Commander"
          placeholder="Nobody of note"
          longest={200}
          value={commander?.name ?? ""}
          onChange={(name) => command({ name })}
        />
        <NumberField
          label="Their rating"
          placeholder="None"
          min={0}
          max={10}
          value={commander?.rating}
          onChange={(rating) => command({ rating })}
        />
      </div>
      <p class="help">A rating is from 0 to 10. Between fleets of one speed, the better commander sets the range.</p>
      <TextField
        label="Notes"
        help="Anyone who can see the sheet can read these."
        rows={3}
        longest={2000}
        value={value.notes ?? ""}
        onChange={(notes) => change({ notes })}
      />
    </>
  );
}

export function Tally({ figures }: { figures: empires.ShipFiguresInput | undefined }) {
  if (!figures) return null;
  return (
    <>
      <Budget label="Slots" spent={figures.slotsUsed ?? 0} total={figures.slots ?? 0} />
      <p class="small" aria-live="polite">
        Cost <strong class="figure">{figure(figures.cost ?? 0)}</strong>
      </p>
    </>
  );
}

export function Waiver({ value, onChange }: { value: boolean; onChange(isFree: boolean): void }) {
  return (
    <Toggle
      label="Ignore the limits"
      help="As referee, fit more than the hull or the empire's technology allows."
      value={value}
      onChange={onChange}
    />
  );
}
