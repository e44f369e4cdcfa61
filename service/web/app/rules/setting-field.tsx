// The control for a setting of any kind.
import { useState } from "preact/hooks";
import { Select } from "../../kit/choices.tsx";
import { Field, NumberField, TextField, Toggle } from "../../kit/fields.tsx";
import { Alert } from "../../kit/problems.tsx";
import { NamesField, NumbersField, RowsField } from "./list-fields.tsx";
import { choicesFor, type SettingProps } from "./settings.ts";

const LONGEST_LINE = 200;

export function SettingField(props: SettingProps) {
  const { setting, value, onChange, problem } = props;
  const { label, help, min, max, unset } = setting;
  const labelled = { label, help, problem };
  switch (setting.kind) {
    case "SETTING_KIND_FLAG":
      return <FlagField {...props} />;
    case "SETTING_KIND_NUMBER":
      return (
        <NumberField
          {...labelled}
          value={value as number}
          onChange={onChange}
          min={min}
          max={max}
          placeholder={unset}
        />
      );
    case "SETTING_KIND_DECIMAL":
      return <DecimalField {...props} />;
    case "SETTING_KIND_TEXT": {
      const rows = (max ?? 0) > LONGEST_LINE ? 3 : undefined;
      const text = String(value ?? "");
      return <TextField {...labelled} value={text} onChange={onChange} longest={max} rows={rows} placeholder={unset} />;
    }
    case "SETTING_KIND_CHOICE": {
      const none = { value: "", label: unset || (setting.required ? "Choose one" : "None") };
      const options = [none, ...choicesFor(props, value ? [String(value)] : [])];
      return (
        <Select
          {...labelled}
          options={options}
          value={String(value ?? "")}
          onChange={(to) => onChange(to || undefined)}
        />
      );
    }
    case "SETTING_KIND_NUMBERS":
      return <NumbersField {...props} />;
    case "SETTING_KIND_ROWS":
      return <RowsField {...props} Part={SettingField} />;
    default:
      return <NamesField {...props} />;
  }
}

/** A checkbox, or a choice of three if leaving the setting out means neither yes nor no. */
function FlagField({ setting: { label, help, unset }, value, onChange, problem }: SettingProps) {
  if (!unset) {
    return (
      <div class="field">
        <Toggle label={label} help={help} value={value === true} onChange={onChange} />
        <Alert text={problem} />
      </div>
    );
  }
  const options = [
    { value: "", label: unset },
    { value: "true", label: "Yes" },
    { value: "false", label: "No" },
  ];
  const choose = (to: string) => onChange(to ? to === "true" : undefined);
  return (
    <Select
      label={label}
      help={help}
      problem={problem}
      options={options}
      value={String(value ?? "")}
      onChange={choose}
    />
  );
}

function DecimalField({ setting: { label, help, min = 0, max = Infinity }, value, onChange, problem }: SettingProps) {
  const [typed, setTyped] = useState<{ text: string; fault?: string | undefined }>();
  const read = (input: HTMLInputElement) => {
    const text = input.value;
    const number = text.trim() ? Number(text.replace(",", ".")) : undefined;
    const isSound = number === undefined || (number >= min && number <= max);
    const fault = isSound ? undefined : `Give a number from ${min} to ${max}.`;
    input.setCustomValidity(fault ?? "");
    setTyped({ text, fault });
    if (isSound) onChange(number);
  };
  return (
    <Field label={label} help={help} problem={typed?.fault ?? problem}>
      {(control) => (
        <input
          {...control}
          class="input"
          inputMode="decimal"
          autocomplete="off"
          value={typed?.text ?? String(value ?? "")}
          onInput={(event) => read(event.currentTarget)}
          onBlur={() => typed?.fault || setTyped(undefined)}
        />
      )}
    </Field>
  );
}
