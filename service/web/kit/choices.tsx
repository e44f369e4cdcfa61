import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { Field, type Labelled, SearchField } from "./fields.tsx";
import { Alert } from "./problems.tsx";
import { matches } from "./words.ts";

const LONG_LIST = 8;
const MOST_DRAWN = 60;

export interface Option<Value extends string = string> {
  value: Value;
  label: string;
  help?: string | undefined;
  /** Something to draw at the option's right, such as a price or a chance. */
  aside?: ComponentChildren;
}

interface OneOf<Value extends string> extends Labelled {
  options: readonly Option<Value>[];
  value: Value | undefined;
  onChange(value: NoInfer<Value>): void;
}

interface SomeOf<Value extends string> extends Labelled {
  options: readonly Option<Value>[];
  values: readonly Value[];
  onChange(values: NoInfer<Value>[]): void;
  most?: number | undefined;
}

/** Radio buttons, each with its help. A long list scrolls, and can be searched. */
export function Choice<Value extends string>({ value, onChange, ...shared }: OneOf<Value>) {
  return <OptionList {...shared} type="radio" chosen={value === undefined ? [] : [value]} onPick={onChange} />;
}

/** Checkboxes, of which up to `most` can be ticked. */
export function Choices<Value extends string>({ values, onChange, most = Infinity, ...shared }: SomeOf<Value>) {
  const toggle = (value: Value) =>
    onChange(values.includes(value) ? values.filter((other) => other !== value) : [...values, value]);
  return <OptionList {...shared} type="checkbox" chosen={values} onPick={toggle} isFull={values.length >= most} />;
}

interface ListProps<Value extends string> extends Labelled {
  options: readonly Option<Value>[];
  type: "radio" | "checkbox";
  chosen: readonly Value[];
  onPick(value: Value): void;
  isFull?: boolean;
}

function OptionList<Value extends string>(props: ListProps<Value>) {
  const { label, help, problem, options, type, chosen, onPick, isFull } = props;
  const name = useId();
  const [search, setSearch] = useState("");
  const isLong = options.length > LONG_LIST;
  const areLabelsShort = options.every((option) => !option.help && option.label.length < 20);
  const usualLook = areLabelsShort ? "short" : "";
  const found = options.filter((option) => matches(search, option.label, option.help));
  const drawn = found.filter((option, place) => place < MOST_DRAWN || chosen.includes(option.value));
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      {help && <p class="help">{help}</p>}
      {isLong && <SearchField label={`Search: ${label}`} placeholder="Search" value={search} onChange={setSearch} />}
      <div class={`options ${isLong ? "long" : usualLook}`}>
        {drawn.map((option) => (
          <label key={option.value} class="option">
            <input
              type={type as "radio"}
              name={name}
              checked={chosen.includes(option.value)}
              disabled={isFull && !chosen.includes(option.value)}
              onChange={() => onPick(option.value)}
            />
            <span class="option-words">
              {option.label}
              {option.help && <span class="help">{option.help}</span>}
            </span>
            {option.aside}
          </label>
        ))}
        {found.length > drawn.length && <p class="help">Search to find {found.length - drawn.length} more.</p>}
        {search && !found.length && <p class="help">Nothing matches that search.</p>}
      </div>
      <Alert text={problem} />
    </fieldset>
  );
}

/** A drop-down list, with the chosen option's help under it. */
export function Select<Value extends string>({ options, value, onChange, help, ...labelled }: OneOf<Value>) {
  const chosen = options.find((option) => option.value === value);
  return (
    <Field {...labelled} help={chosen?.help || help}>
      {(control) => (
        <select
          {...control}
          class="input"
          value={value}
          onChange={(event) => onChange(event.currentTarget.value as Value)}
        >
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
