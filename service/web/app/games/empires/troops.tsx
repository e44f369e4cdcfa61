import type { empires } from "/client/starkeeper.js";
import { Stepper } from "../../../kit/fields.tsx";
import { listing } from "../../../kit/words.ts";
import "../shared/shared.css";

const MOST_UNITS = 1000;

type Troops = readonly empires.TroopsInput[];

export function troopsInWords(troops: Troops): string {
  const words = troops.map(
    ({ name, count = 1, lost }) => `${count} × ${name}${lost ? ` (${lost} strength lost)` : ""}`,
  );
  return listing(words) || "No troops";
}

export const strengthOf = ({ strength }: empires.Unit) => `Strength ${strength}`;

interface CountsProps<Entry> {
  entries: readonly Entry[];
  about(entry: Entry): string;
  most?: number;
  value: Troops;
  onChange(value: empires.TroopsInput[]): void;
}

/** A stepper for the count of each entry of a catalogue, such as each kind of ground unit. */
export function Counts<Entry extends { name: string }>(props: CountsProps<Entry>) {
  const { entries, about, most = MOST_UNITS, value, onChange } = props;
  return (
    <div class="steppers">
      {entries.map((entry) => {
        const { name } = entry;
        const place = value.findIndex((one) => one.name === name);
        const held = value[place];
        const set = (count: number) => {
          if (!count) onChange(value.filter((one) => one !== held));
          else if (held) onChange(value.with(place, { ...held, count }));
          else onChange([...value, { name, count }]);
        };
        return (
          <Stepper
            key={name}
            label={name}
            help={about(entry)}
            max={most}
            value={held ? (held.count ?? 1) : 0}
            onChange={set}
          />
        );
      })}
    </div>
  );
}
