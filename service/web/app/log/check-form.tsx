import { Dices } from "lucide";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/button.tsx";
import { type Option, Select } from "../../kit/choices.tsx";
import { Stepper, Toggle } from "../../kit/fields.tsx";
import { type Loading, TYPING_PAUSE, useLoad } from "../../kit/load.tsx";
import { Problem } from "../../kit/problems.tsx";
import { percent } from "../../kit/words.ts";

type Of<Figures, Type> = { [Name in keyof Figures]: Figures[Name] extends Type ? Name : never }[keyof Figures];

/** A check's figures, and the fields that change them. */
export function useFigures<Figures extends object>(start: Figures) {
  const [figures, setFigures] = useState(start);
  const field = <Type,>(name: keyof Figures, label: string) => ({
    label,
    value: figures[name] as Type,
    onChange: (value: Type) => setFigures((before) => ({ ...before, [name]: value })),
  });
  return {
    figures,
    number: (name: Of<Figures, number>, label: string, min: number, max: number) => (
      <Stepper {...field<number>(name, label)} min={min} max={max} />
    ),
    choice: (name: Of<Figures, string>, label: string, options: Option[]) => (
      <Select {...field<string>(name, label)} options={options} />
    ),
    flag: (name: Of<Figures, boolean>, label: string) => <Toggle {...field<boolean>(name, label)} />,
  };
}

/** Fetch the odds for some figures, and again whenever they change. */
export function useOdds<Odds>(figures: object, load: (signal: AbortSignal) => Promise<Odds>): Loading<Odds> {
  return useLoad(load, [figures], TYPING_PAUSE);
}

interface CheckProps {
  odds: Loading<unknown>;
  chance: number | undefined;
  /** What follows the chance, such as `to hit`. */
  words: string;
  roll(): Promise<void>;
  children: ComponentChildren;
  /** The fields that are seldom needed. */
  more?: ComponentChildren;
}

export function Check({ odds, chance, words, roll, children, more }: CheckProps) {
  return (
    <>
      <div class="check-figures">{children}</div>
      {more && (
        <details>
          <summary>More options</summary>
          <div class="check-figures">{more}</div>
        </details>
      )}
      <Problem error={odds.error} />
      <div class="row">
        <p class="check-odds" aria-live="polite" aria-busy={!odds.isCurrent}>
          {!odds.error && chance !== undefined && (
            <>
              <strong>{percent(chance)}</strong> {words}
            </>
          )}
        </p>
        <Button look="primary" icon={Dices} onPress={roll}>
          Roll
        </Button>
      </div>
    </>
  );
}
