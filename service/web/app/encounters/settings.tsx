// A scene's settings, described as data. A request holds only the settings that the user has touched.
import { Plus, X } from "lucide";
import { Button } from "../../kit/button.tsx";
import { Choice, Choices, Select } from "../../kit/choices.tsx";
import { NumberField, Stepper, TextField, Toggle } from "../../kit/fields.tsx";
import type { Value } from "../desk/references.ts";

const MOST_CHIPS = 6;
const LONGEST_CHIP = 19;

export type Answer = readonly [value: string | number | boolean | undefined, label: string, help?: string];

interface Labelled {
  /** The field, such as `outfit.food`. */
  key: string;
  label: string;
  help?: string | undefined;
}

export type Setting = Labelled &
  (
    | { type: "choice"; answers: readonly Answer[]; usual?: Answer[0] }
    | { type: "some"; answers: readonly Answer[]; most?: number }
    /** A setting with `unset` may be left empty, and `unset` is the placeholder that says what empty means. */
    | { type: "number"; min: number; max: number; usual?: number; unset?: string }
    | { type: "toggle" }
    | { type: "text"; longest: number; unset?: string }
    | { type: "lines"; most: number; longest: number; unset: string; each?: { pattern: RegExp; advice: string } }
    | { type: "list"; most: number; verb: string; blank(place: number): Value; parts: Setting[] }
  );

export const choice = (key: string, label: string, answers: readonly Answer[], usual?: Answer[0]): Setting => ({
  type: "choice",
  key,
  label,
  answers,
  usual,
});

export const number = (key: string, label: string, min: number, max: number, help?: string): Setting => ({
  type: "number",
  key,
  label,
  help,
  min,
  max,
});

export const optionalNumber = (key: string, label: string, min: number, max: number, unset: string): Setting => ({
  type: "number",
  key,
  label,
  min,
  max,
  unset,
});

export const toggle = (key: string, label: string, help?: string): Setting => ({ type: "toggle", key, label, help });

/**
 * Return the value at a dotted key. The server writes an unset value as an empty text or `_UNSPECIFIED`, and both read
 * as `undefined`.
 */
export function valueAt(holder: unknown, key: string): unknown {
  const found = key.split(".").reduce((part, name) => (part as Value | undefined)?.[name], holder);
  return found === "" || (typeof found === "string" && found.endsWith("_UNSPECIFIED")) ? undefined : found;
}

export function withValue<T>(holder: T, key: string, value: unknown): T {
  const [name = "", ...rest] = key.split(".");
  const part = rest.length ? withValue((holder as Value | undefined)?.[name], rest.join("."), value) : value;
  if (Array.isArray(holder)) return holder.with(Number(name), part) as T;
  return { ...holder, [name]: part };
}

const linesAt = (holder: unknown, key: string) => (valueAt(holder, key) ?? []) as string[];
const filledLines = (lines: string[]) => lines.map((line) => line.trim()).filter(Boolean);

/** Return what is wrong with a setting's value, where the field itself cannot prevent it. */
export function faultOf(setting: Setting, holder: unknown): string | undefined {
  if (setting.type !== "lines") return undefined;
  const { label, most, longest, each } = setting;
  const lines = filledLines(linesAt(holder, setting.key));
  if (lines.length > most) return `${label}: give at most ${most} lines.`;
  if (each && !lines.every((line) => each.pattern.test(line))) return each.advice;
  return lines.some((line) => line.length > longest) ? `${label}: keep each line to ${longest} letters.` : undefined;
}

/** Return the settings' values without the blank lines that were typed in them. */
export function tidied(settings: Setting[], holder: Value): Value {
  const typed = settings.filter(({ type, key }) => type === "lines" && valueAt(holder, key));
  return typed.reduce((value, { key }) => withValue(value, key, filledLines(linesAt(value, key))), holder);
}

interface FieldsProps<T> {
  settings: Setting[];
  value: T;
  /** The same fields, as the server has filled them in. */
  usual?: unknown;
  onChange(value: T): void;
}

export function SettingFields<T>({ settings, value, usual, onChange }: FieldsProps<T>) {
  return (
    <>
      {settings.map((setting) => (
        <SettingField
          key={`${setting.key}/${setting.type}`}
          setting={setting}
          value={valueAt(value, setting.key)}
          usual={valueAt(usual, setting.key)}
          problem={faultOf(setting, value)}
          set={(part) => onChange(withValue(value, setting.key, part))}
        />
      ))}
    </>
  );
}

/** Rarely used settings, folded away. */
export function MoreSettings<T>(props: FieldsProps<T>) {
  if (!props.settings.length) return null;
  return (
    <details>
      <summary>More settings</summary>
      <div class="stack">
        <SettingFields {...props} />
      </div>
    </details>
  );
}

interface FieldProps<Type = Setting["type"]> {
  setting: Extract<Setting, { type: Type }>;
  value: unknown;
  usual: unknown;
  problem: string | undefined;
  set(value: unknown): void;
}

function SettingField(props: FieldProps) {
  const { setting, value, usual, problem, set } = props;
  const labelled = { label: setting.label, help: setting.help, problem };
  switch (setting.type) {
    case "choice":
      return <OneOf {...props} setting={setting} />;
    case "list":
      return <List {...props} setting={setting} />;
    case "some": {
      const options = setting.answers.map(([value, label, help]) => ({ value: String(value), label, help }));
      const values = (value ?? []) as string[];
      return <Choices {...labelled} options={options} most={setting.most} values={values} onChange={set} />;
    }
    case "number": {
      const { min, max, unset } = setting;
      if (unset) {
        return (
          <NumberField
            {...labelled}
            min={min}
            max={max}
            placeholder={unset}
            value={value as number | undefined}
            onChange={set}
          />
        );
      }
      return (
        <Stepper
          {...labelled}
          min={min}
          max={max}
          value={Number(value ?? usual ?? setting.usual ?? min)}
          onChange={set}
        />
      );
    }
    case "toggle":
      return <Toggle {...labelled} value={Boolean(value)} onChange={set} />;
    case "text": {
      const onChange = (text: string) => set(text || undefined);
      return (
        <TextField
          {...labelled}
          longest={setting.longest}
          placeholder={setting.unset}
          value={String(value ?? "")}
          onChange={onChange}
        />
      );
    }
    case "lines": {
      const text = ((value ?? []) as string[]).join("\n");
      return (
        <TextField
          {...labelled}
          rows={3}
          placeholder={setting.unset}
          value={text}
          onChange={(typed) => set(typed.split("\n"))}
        />
      );
    }
  }
}

/** A few short answers are radio buttons, with the chosen one's help under them. Longer lists are a drop-down. */
function OneOf({ setting, value, set }: FieldProps<"choice">) {
  const { label, answers } = setting;
  const place = answers.findIndex(([answer]) => answer === (value ?? setting.usual));
  const options = answers.map(([, words], at) => ({ value: String(at), label: words }));
  const help = answers[place]?.[2] ?? setting.help;
  const shared = { label, options, value: String(place), onChange: (at: string) => set(answers[Number(at)]?.[0]) };
  const areChips = options.length <= MOST_CHIPS && options.every((option) => option.label.length <= LONGEST_CHIP);
  if (!areChips) return <Select {...shared} help={help} />;
  return (
    <div class="field">
      <Choice {...shared} />
      {help && <p class="help">{help}</p>}
    </div>
  );
}

function List({ setting, value, set }: FieldProps<"list">) {
  const { label, help, most, verb, blank, parts } = setting;
  const items = (value ?? []) as Value[];
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      {help && <p class="help">{help}</p>}
      {items.map((item, place) => (
        <div key={place} class="setting-item">
          <div class="stack">
            <SettingFields settings={parts} value={item} onChange={(changed) => set(items.with(place, changed))} />
          </div>
          <Button
            look="quiet"
            icon={X}
            label={`${label}: take out number ${place + 1}`}
            onPress={() => set(items.toSpliced(place, 1))}
          />
        </div>
      ))}
      <div>
        <Button icon={Plus} disabled={items.length >= most} onPress={() => set([...items, blank(items.length)])}>
          {verb}
        </Button>
      </div>
    </fieldset>
  );
}
