// Form fields. The caller keeps each field's value, and `onChange` gives it the new one.
import { Minus, Plus } from "lucide";
import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { figure } from "./words.ts";

export interface Labelled {
  label: string;
  help?: string | undefined;
  /** What is wrong with the value, from `faultIn` or the screen's own check. */
  problem?: string | undefined;
}

interface ControlProps {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

interface FieldProps extends Labelled {
  kind?: string;
  children(control: ControlProps): ComponentChildren;
}

export function Field({ label, help, problem, kind = "", children }: FieldProps) {
  const id = useId();
  return (
    <div class={`field ${kind}`}>
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": `${id}-help ${id}-problem`, "aria-invalid": Boolean(problem) })}
      {help && (
        <p class="help" id={`${id}-help`}>
          {help}
        </p>
      )}
      {problem && (
        <p class="problem" id={`${id}-problem`} role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

interface TextProps extends Labelled {
  value: string;
  onChange(value: string): void;
  longest?: number | undefined;
  placeholder?: string | undefined;
  /** The height in lines, for a text area. */
  rows?: number | undefined;
  autofocus?: boolean;
  /** Answers to suggest. The user may still type any other. */
  suggestions?: readonly string[] | undefined;
}

export function TextField(props: TextProps) {
  const { value, onChange, longest, placeholder, rows, autofocus, suggestions, ...labelled } = props;
  const list = useId();
  const shared = { class: "input", value, maxLength: longest, placeholder, autofocus, autocomplete: "off" };
  return (
    <Field {...labelled}>
      {(control) =>
        rows ? (
          <textarea {...control} {...shared} rows={rows} onInput={(event) => onChange(event.currentTarget.value)} />
        ) : (
          <>
            <input
              {...control}
              {...shared}
              list={suggestions && list}
              onInput={(event) => onChange(event.currentTarget.value)}
            />
            {suggestions && (
              <datalist id={list}>
                {suggestions.map((one) => (
                  <option key={one} value={one} />
                ))}
              </datalist>
            )}
          </>
        )
      }
    </Field>
  );
}

type SearchProps = Pick<TextProps, "label" | "placeholder" | "value" | "onChange">;

export function SearchField({ label, placeholder = label, value, onChange }: SearchProps) {
  return (
    <input
      class="input"
      type="search"
      aria-label={label}
      placeholder={placeholder}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
    />
  );
}

interface Range {
  min?: number | undefined;
  max?: number | undefined;
}

interface NumberProps extends Labelled, Range {
  /** Undefined while the box is empty. */
  value: number | undefined;
  onChange(value: number | undefined): void;
  placeholder?: string | undefined;
}

const WHOLE_NUMBER = /^[-+]?(\d+|\d{1,3}([, ]\d{3})+)$/;

/**
 * Keep the text that is being typed, and pass on only whole numbers that are in range. `1,000` is read as 1000. While
 * the text cannot be read, the browser refuses to submit the form.
 */
function useTypedNumber({ value, onChange, min = -Infinity, max = Infinity }: NumberProps) {
  const [typed, setTyped] = useState<{ text: string; fault?: string | undefined }>();
  const read = (text: string) => {
    const number = Number(text.replace(/[, ]/g, ""));
    let fault: string | undefined;
    if (!text.trim()) onChange(undefined);
    else if (!WHOLE_NUMBER.test(text.trim())) fault = "Give a whole number.";
    else if (number < min) fault = `The least is ${figure(min)}.`;
    else if (number > max) fault = `The most is ${figure(max)}.`;
    else onChange(number);
    setTyped({ text, fault });
    return fault ?? "";
  };
  const element = useRef<HTMLInputElement>(null);
  const forget = () => {
    element.current?.setCustomValidity("");
    setTyped(undefined);
  };
  const input = {
    ref: element,
    class: "input",
    inputMode: min < 0 ? ("text" as const) : ("numeric" as const),
    autocomplete: "off",
    value: typed?.text ?? value ?? "",
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      currentTarget.setCustomValidity(read(currentTarget.value)),
    onBlur: () => typed?.fault || setTyped(undefined),
  };
  return { input, fault: typed?.fault, forget };
}

export function NumberField(props: NumberProps) {
  const { input, fault } = useTypedNumber(props);
  return (
    <Field label={props.label} help={props.help} problem={fault ?? props.problem}>
      {(control) => <input {...control} {...input} placeholder={props.placeholder} />}
    </Field>
  );
}

interface StepperProps extends Labelled, Range {
  value: number;
  onChange(value: number): void;
}

/** A small number, between minus and plus buttons. To hold it to a budget, set `max` from what is left. */
export function Stepper({ label, help, problem, value, onChange, min = 0, max = Infinity }: StepperProps) {
  const whenTyped = (number: number | undefined) => number === undefined || onChange(number);
  const { input, fault, forget } = useTypedNumber({ label, value, onChange: whenTyped, min, max });
  const step = (by: number) => {
    forget();
    onChange(value + by);
  };
  return (
    <Field label={label} help={help} problem={fault ?? problem} kind="stepper">
      {(control) => (
        <div class="stepper-controls">
          <Button icon={Minus} label={`Less: ${label}`} disabled={value <= min} onPress={() => step(-1)} />
          <input {...control} {...input} />
          <Button icon={Plus} label={`More: ${label}`} disabled={value >= max} onPress={() => step(1)} />
        </div>
      )}
    </Field>
  );
}

export function Toggle({ label, help, value, onChange }: Labelled & { value: boolean; onChange(on: boolean): void }) {
  return (
    <label class="option">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span class="option-words">
        {label}
        {help && <span class="help">{help}</span>}
      </span>
    </label>
  );
}

interface TogglesProps<Key extends string> {
  labels: Record<Key, string>;
  values: Partial<Record<Key, boolean>>;
  onChange(values: Partial<Record<Key, boolean>>): void;
}

/** A checkbox for each of the `labels`, whose values are kept together in one object. */
export function Toggles<Key extends string>({ labels, values, onChange }: TogglesProps<Key>) {
  return (
    <div>
      {(Object.keys(labels) as Key[]).map((key) => (
        <Toggle
          key={key}
          label={labels[key]}
          value={values[key] ?? false}
          onChange={(isOn) => onChange({ ...values, [key]: isOn })}
        />
      ))}
    </div>
  );
}
