// Serenity's own fields: step dice, credits, and lists of words.
import { Minus, Plus } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../../kit/button.tsx";
import { Field, type Labelled, TextField } from "../../../kit/fields.tsx";
import "../shared/shared.css";
import { linesIn } from "../shared/fields.tsx";

export const NO_DIE = "none";
export const SINGLE_DICE = ["d2", "d4", "d6", "d8", "d10", "d12"];
/** Every size of die, smallest first. */
const DICE = [NO_DIE, ...SINGLE_DICE, ...SINGLE_DICE.map((die) => `d12+${die}`)];

export const stepOf = (die: string | undefined): number => Math.max(DICE.indexOf(die ?? NO_DIE), 0);

interface DieProps extends Labelled {
  value: string | undefined;
  /** The smallest die that it may be. */
  least?: string | undefined;
  onChange(die: string): void;
}

export function DieStepper({ value, least = "d2", onChange, ...labelled }: DieProps) {
  const step = stepOf(value);
  const move = (by: number) => onChange(DICE[step + by] ?? least);
  return (
    <Field {...labelled} kind={step ? "stepper die-stepper" : "stepper die-stepper unset"}>
      {(control) => (
        <div class="stepper-controls">
          <Button
            icon={Minus}
            label={`Less: ${labelled.label}`}
            disabled={step <= stepOf(least)}
            onPress={() => move(-1)}
          />
          <select
            {...control}
            class="input"
            value={DICE[step]}
            onChange={(event) => onChange(event.currentTarget.value)}
          >
            {DICE.slice(Math.min(stepOf(least), step)).map((die) => (
              <option key={die} value={die}>
                {die}
              </option>
            ))}
          </select>
          <Button
            icon={Plus}
            label={`More: ${labelled.label}`}
            disabled={step === DICE.length - 1}
            onPress={() => move(1)}
          />
        </div>
      )}
    </Field>
  );
}

const CREDITS = /^\d{1,9}(\.\d{1,2})?$/;

/** Return typed credits as the API takes them, or nothing if they cannot be read. `1,200` is read as 1200. */
export function creditsIn(text: string): string | undefined {
  const sum = text
    .trim()
    .replace(/,(?=\d{3})/g, "")
    .replace(/\.$/, "")
    .replace(/^\./, "0.");
  return CREDITS.test(sum) ? sum : undefined;
}

export const creditsFault = (text: string): string | undefined =>
  text.trim() && !creditsIn(text) ? "Give a sum such as 12 or 12.50." : undefined;

/** A field for credits. While its text cannot be read, the value stays as it was. */
export function CreditsField(props: Labelled & { value: string | undefined; onChange(sum: string | undefined): void }) {
  const { value, onChange, ...labelled } = props;
  const [typed, setTyped] = useState({ text: "", gives: undefined as string | undefined });
  const text = typed.gives === value ? typed.text : (value ?? "");
  const read = (text: string) => {
    const gives = creditsFault(text) ? value : creditsIn(text);
    setTyped({ text, gives });
    onChange(gives);
  };
  return <TextField {...labelled} problem={creditsFault(text)} placeholder="0" value={text} onChange={read} />;
}

/** A field for a list, with one item on each line. */
export function LinesField(
  props: Labelled & { value: readonly string[] | undefined; onChange(lines: string[]): void },
) {
  const { value = [], onChange, ...labelled } = props;
  const [typed, setTyped] = useState("");
  const kept = value.join("\n");
  const read = (text: string) => {
    setTyped(text);
    onChange(linesIn(text));
  };
  return <TextField {...labelled} rows={4} value={linesIn(typed).join("\n") === kept ? typed : kept} onChange={read} />;
}
