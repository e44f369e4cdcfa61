// Editing a place. Changes are kept in this browser until they are saved, and only the changed fields are sent.
import { Plus, X } from "lucide";
import { useState } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { Choices, type Option, Select } from "../../../kit/choices.tsx";
import { TextField, Toggle } from "../../../kit/fields.tsx";
import { Problem } from "../../../kit/problems.tsx";
import { capitalised, enumWords } from "../../../kit/words.ts";
import { goInstead } from "../../address.ts";
import { useDraft } from "../../cast/draft.tsx";
import type { Place } from "../chart.ts";
import { CODE_FIELDS, CODE_LABELS, type CodeField, type Codes, starCode } from "../codes.ts";
import { goAfter, type MapProps } from "../stage.ts";
import { locationKinds } from "./add-place.tsx";
import { orbitWords } from "./place-facts.ts";
import { NotesField } from "./relabel.tsx";
import { SidePanel } from "./side-panel.tsx";

/** A field that is `null` is to be emptied. */
type Values = { [Field in keyof Editable]?: Editable[Field] | null };
type Editable = onedice.StarSystem & Pick<onedice.SpecialLocation, "kind">;

const EXOTIC_AIR = 6;
const MOST = { stars: 3, orbits: 26, listed: 10 };
const UNKNOWN = { value: "", label: "Not known" };
const MAIN_WORLDS = ["PLANET", "MOON", "ASTEROID", "SPACE_STATION"].map((kind) => ({
  value: `MAIN_WORLD_KIND_${kind}`,
  label: enumWords(kind, ""),
}));
const CONTENTS = ["EMPTY", "PLANET", "GAS_GIANT", "ASTEROID_BELT"].map((content) => ({
  value: `ORBIT_CONTENT_${content}`,
  label: orbitWords(content),
}));

function editOf(id: string, { name, notes, kind, ...changes }: Values): onedice.SectorEditInput {
  if (changes.remarks) changes.remarks = changes.remarks.filter((remark) => remark.trim());
  const isEmpty = (value: unknown) => value === null || (Array.isArray(value) && !value.length);
  const clear = Object.keys(changes).filter((field) => isEmpty(changes[field as keyof typeof changes]));
  const set = Object.entries(changes).filter(([field]) => !clear.includes(field));
  const system = set.length ? Object.fromEntries(set) : undefined;
  return { id, name: name ?? undefined, notes: notes ?? undefined, kind: kind ?? undefined, system, clear };
}

export default function EditPlace({ map, codes, place, back }: MapProps & { place: Place; back: string }) {
  const { value: changes, change: set, clear: forget } = useDraft<Values>(map.desk, `place/${map.id}/${place.id}`, {});
  const values: Values = { ...place.system, ...place.location, ...changes };
  const [error, setError] = useState<unknown>();

  const [saving] = useState(() => new AbortController());

  const cancel = () => {
    saving.abort();
    forget();
    goInstead(back);
  };
  const save = () => {
    const edited = map.edit(editOf(place.id, changes), `Saved ${values.name || place.label}.`, saving.signal);
    return goAfter(edited.then(forget), back).catch(setError);
  };
  const foot = (
    <>
      <Problem error={error} />
      <Button onPress={cancel}>Cancel</Button>
      <Button look="primary" disabled={!Object.keys(changes).length} onPress={save}>
        Save
      </Button>
    </>
  );
  const part = { values, set, codes };
  const kinds = locationKinds(codes);
  return (
    <SidePanel title={`Edit ${place.label}`} closeTo={back} foot={foot} isTall>
      <TextField label="Name" longest={100} value={values.name ?? ""} onChange={(name) => set({ name })} />
      <NotesField value={values.notes ?? ""} onChange={(notes) => set({ notes })} />
      {place.system ? (
        <>
          <MainWorld {...part} />
          <Lists {...part} />
          <StarsAndOrbits {...part} />
        </>
      ) : (
        <Select
          label="What it is"
          options={kinds}
          value={values.kind ?? undefined}
          onChange={(kind) => set({ kind })}
        />
      )}
    </SidePanel>
  );
}

interface PartProps {
  values: Values;
  set(changes: Values): void;
  codes: Codes;
}

/** Return the book's options, followed by any other values that the place already has. */
function including(options: Option[], values: readonly string[]): Option[] {
  const own = values.filter((value) => value && !options.some((option) => option.value === value));
  return [...options, ...own.map((value) => ({ value, label: value }))];
}

function MainWorld({ values, set, codes }: PartProps) {
  const named = (label: string, field: "exoticAtmosphere" | "governmentNature") => (
    <Select
      label={label}
      options={including([UNKNOWN, ...codes.options(field)], [values[field] ?? ""])}
      value={values[field] ?? ""}
      onChange={(value) => set({ [field]: value || null })}
    />
  );
  const kind = (
    <Select
      label="Main world"
      options={[UNKNOWN, ...MAIN_WORLDS]}
      value={MAIN_WORLDS.find(({ value }) => value === values.mainWorld)?.value ?? ""}
      onChange={(value) => set(asMainWorld((value || null) as Values["mainWorld"], values))}
    />
  );
  if (values.mainWorld === "MAIN_WORLD_KIND_SPACE_STATION") return kind;
  return (
    <>
      {kind}
      {CODE_FIELDS.map((field) => (
        <div key={field} class="stack">
          <Select
            label={CODE_LABELS[field]}
            options={[UNKNOWN, ...numbered(codes.options(field))]}
            value={String(values[field] ?? "")}
            onChange={(code) => set(asCode(field, code ? Number(code) : null))}
          />
          {field === "atmosphere" &&
            values.atmosphere === EXOTIC_AIR &&
            named("Kind of exotic air", "exoticAtmosphere")}
          {field === "atmosphere" && (
            <Toggle
              label="The air is tainted"
              value={Boolean(values.tainted)}
              onChange={(tainted) => set({ tainted })}
            />
          )}
          {field === "government" && named("Nature of the government", "governmentNature")}
        </div>
      ))}
    </>
  );
}

const numbered = (options: Option[]) => options.map(({ value, label }) => ({ value, label: `${label} (${value})` }));

/** Return the change of one code. Air that is no longer exotic also loses its kind of exotic air. */
function asCode(field: CodeField, code: number | null): Values {
  return field === "atmosphere" && code !== EXOTIC_AIR
    ? { atmosphere: code, exoticAtmosphere: null }
    : { [field]: code };
}

/** Return a change of main world, which also clears or corrects the fields that the new kind does not allow. */
function asMainWorld(mainWorld: Values["mainWorld"], { size }: Values): Values {
  if (mainWorld === "MAIN_WORLD_KIND_SPACE_STATION") {
    const fields = [...CODE_FIELDS, "exoticAtmosphere", "tainted", "governmentNature"];
    return { ...Object.fromEntries(fields.map((field) => [field, null])), mainWorld };
  }
  if (mainWorld === "MAIN_WORLD_KIND_ASTEROID") return { mainWorld, size: 0 };
  return mainWorld && size === 0 ? { mainWorld, size: 1 } : { mainWorld };
}

function Lists({ values, set, codes }: PartProps) {
  const list = (label: string, field: "facilities" | "trade") => (
    <Choices
      label={label}
      options={including(codes.options(field), values[field] ?? [])}
      values={values[field] ?? []}
      most={MOST.listed}
      onChange={(chosen) => set({ [field]: chosen })}
    />
  );
  return (
    <details>
      <summary>Facilities, exports and remarks</summary>
      <div class="stack">
        {list("Facilities", "facilities")}
        {list("Exports", "trade")}
        <TextField
          label="Remarks"
          help="One to a line. Players can read these."
          rows={2}
          value={values.remarks?.join("\n") ?? ""}
          onChange={(text) => set({ remarks: text.split("\n") })}
        />
      </div>
    </details>
  );
}

function StarsAndOrbits({ values, set, codes }: PartProps) {
  const stars = (values.stars ?? []).map(starCode);
  const orbits = values.orbits ?? [];
  const starOf = (code: string) => {
    const [type = "", size = ""] = code.replaceAll("?", "").split("-");
    return { type, size };
  };
  const starKinds = including(numbered(codes.options("stars")), stars);
  const numbers = orbits.map((_, place) => ({ value: String(place + 1), label: `Orbit ${place + 1}` }));
  const setOrbits = (contents: string[]) => {
    const isOutside = (values.mainOrbit ?? 0) > contents.length;
    set({ orbits: contents as onedice.OrbitContent[], ...(isOutside && { mainOrbit: null }) });
  };
  return (
    <details>
      <summary>Stars and orbits</summary>
      <div class="stack">
        <Series
          noun="star"
          options={starKinds}
          values={stars}
          most={MOST.stars}
          onChange={(chosen) => set({ stars: chosen.map(starOf) })}
        />
        <Series noun="orbit" options={CONTENTS} values={orbits} most={MOST.orbits} onChange={setOrbits} />
        <Select
          label="The main world is in"
          options={[UNKNOWN, ...numbers]}
          value={String(values.mainOrbit ?? "")}
          onChange={(orbit) => set({ mainOrbit: orbit ? Number(orbit) : null })}
        />
      </div>
    </details>
  );
}

interface SeriesProps {
  noun: string;
  options: Option[];
  values: string[];
  most: number;
  onChange(values: string[]): void;
}

/** A numbered list of choices, which grows and shrinks at its end. */
function Series({ noun, options, values, most, onChange }: SeriesProps) {
  return (
    <>
      {values.map((value, place) => (
        <Select
          key={place}
          label={`${capitalised(noun)} ${place + 1}`}
          options={options}
          value={value}
          onChange={(chosen) => onChange(values.with(place, chosen))}
        />
      ))}
      <div class="row">
        <Button
          icon={Plus}
          disabled={values.length >= most}
          onPress={() => onChange([...values, options[0]?.value ?? ""])}
        >
          Another {noun}
        </Button>
        <Button icon={X} disabled={!values.length} onPress={() => onChange(values.slice(0, -1))}>
          Drop the last {noun}
        </Button>
      </div>
    </>
  );
}
