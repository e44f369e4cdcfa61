// The controls for settings that hold several things.
import { ListChecks, Minus, Plus, X } from "lucide";
import type { ComponentChildren, ComponentType } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/button.tsx";
import { Choices } from "../../kit/choices.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { NumberField, Stepper } from "../../kit/fields.tsx";
import { Tag } from "../../kit/layout.tsx";
import { Alert } from "../../kit/problems.tsx";
import type { Value } from "../desk/references.ts";
import {
  choiceLabel,
  choicesFor,
  itemLabel,
  namesIn,
  ranksIn,
  type SettingProps,
  valueIn,
  withValue,
} from "./settings.ts";

function Group({ setting, problem, children }: SettingProps & { children: ComponentChildren }) {
  return (
    <fieldset class="field setting-list">
      <legend>{setting.label}</legend>
      {setting.help && <p class="help">{setting.help}</p>}
      {children}
      <Alert text={problem} />
    </fieldset>
  );
}

export function NumbersField(props: SettingProps) {
  const { setting, onChange } = props;
  const { min, max, minItems, maxItems } = setting;
  const numbers = (props.value ?? []) as (number | null)[];
  const next = itemLabel(setting, numbers.length);
  return (
    <Group {...props}>
      <div class="setting-parts">
        {numbers.map((number, place) => (
          <NumberField
            key={place}
            label={itemLabel(setting, place)}
            min={min}
            max={max}
            value={number ?? undefined}
            onChange={(to) => onChange(numbers.with(place, to ?? null))}
          />
        ))}
      </div>
      <div class="row">
        {numbers.length < maxItems && (
          <Button look="quiet" icon={Plus} onPress={() => onChange([...numbers, numbers.at(-1) ?? null])}>
            Add: {next}
          </Button>
        )}
        {numbers.length > Math.max(minItems, 1) && (
          <Button look="quiet" icon={Minus} onPress={() => onChange(numbers.slice(0, -1))}>
            Take off: {itemLabel(setting, numbers.length - 1)}
          </Button>
        )}
      </div>
    </Group>
  );
}

export function RowsField({ Part, ...props }: SettingProps & { Part: ComponentType<SettingProps> }) {
  const { setting, onChange, names } = props;
  const rows = (props.value ?? []) as Value[];
  return (
    <Group {...props}>
      {rows.map((row, place) => {
        const label = itemLabel(setting, place);
        return (
          <fieldset key={`${place} of ${rows.length}`} class="setting-row" aria-label={label}>
            <div class="row spread">
              <span class="caption">{label}</span>
              <Button
                look="quiet"
                icon={X}
                label={`Take off: ${label}`}
                onPress={() => onChange(rows.toSpliced(place, 1))}
              />
            </div>
            <div class="setting-parts">
              {setting.parts.map((part) => (
                <Part
                  key={part.field}
                  setting={part}
                  names={names}
                  value={valueIn(row, part)}
                  onChange={(to) => onChange(rows.with(place, withValue(row, part.field, to)))}
                />
              ))}
            </div>
          </fieldset>
        );
      })}
      {rows.length < setting.maxItems && (
        <div>
          <Button look="quiet" icon={Plus} onPress={() => onChange([...rows, {}])}>
            Add: {itemLabel(setting, rows.length)}
          </Button>
        </div>
      )}
    </Group>
  );
}

function chosenIn({ setting: { kind }, value }: SettingProps): string[] {
  if (kind === "SETTING_KIND_RANKS") return ranksIn(value).map(([name]) => name);
  return kind === "SETTING_KIND_ENTRIES" ? namesIn(value) : ((value ?? []) as string[]);
}

/** Return the value for these names. One that was chosen before keeps its rank, or its own figures. */
function withChosen({ setting: { kind, min }, value }: SettingProps, names: string[]): unknown {
  if (kind === "SETTING_KIND_RANKS") {
    const ranks = new Map(ranksIn(value));
    return Object.fromEntries(names.map((name) => [name, ranks.get(name) ?? Math.max(min ?? 1, 1)]));
  }
  if (kind !== "SETTING_KIND_ENTRIES") return names;
  const kept = ((value ?? []) as Value[]).filter(({ name }) => names.includes(String(name)));
  return [...kept, ...names.filter((name) => !namesIn(kept).includes(name)).map((name) => ({ name }))];
}

/** Some of a catalogue's names, each perhaps with a rank. */
export function NamesField(props: SettingProps) {
  const { setting, value, onChange } = props;
  const { label, min, max } = setting;
  const [choosing, setChoosing] = useState<string[]>();
  const chosen = chosenIn(props);
  const hasRanks = setting.kind === "SETTING_KIND_RANKS";
  return (
    <Group {...props}>
      {hasRanks &&
        ranksIn(value).map(([name, rank]) => (
          <Stepper
            key={name}
            label={name}
            value={rank}
            min={min}
            max={max}
            onChange={(to) => onChange({ ...(value as Value), [name]: to })}
          />
        ))}
      <div class="row">
        {!chosen.length && <span class="muted">{setting.unset || "None"}</span>}
        {!hasRanks && chosen.map((name, place) => <Tag key={place}>{choiceLabel(setting, name)}</Tag>)}
        <Button look="quiet" icon={ListChecks} label={`Choose: ${label}`} onPress={() => setChoosing(chosen)}>
          Choose
        </Button>
      </div>
      {choosing && (
        <Dialog
          title={label}
          verb="Done"
          onSubmit={() => onChange(withChosen(props, choosing))}
          onClose={() => setChoosing(undefined)}
        >
          <Choices
            label={`Up to ${setting.maxItems}`}
            options={choicesFor(props, [...new Set(chosen)])}
            values={choosing}
            most={setting.maxItems}
            onChange={setChoosing}
          />
        </Dialog>
      )}
    </Group>
  );
}
