// The smaller parts of a ship's form: its size, stores, name and price.
import { Budget } from "../../../kit/bars.tsx";
import { Choice, Choices } from "../../../kit/choices.tsx";
import { Stepper, TextField } from "../../../kit/fields.tsx";
import { figure } from "../../../kit/words.ts";
import { NpcToggle } from "../shared/fields.tsx";
import { type PartProps, SCORES, type ShipChoices, useSizes } from "./shipyard.ts";

export const ABOUT_NPC = "It is an enemy or a stranger, and not the party's.";

const MOST_STORES = 200;
/** The figures that are cleared when the size changes, so that they follow the new size. */
const OF_THE_OLD_SIZE = {
  sizeClass: undefined,
  holds: undefined,
  movement: undefined,
  inertia: undefined,
  minCrew: undefined,
  maxCrew: undefined,
};

export function Size({ desk, ship, change, fault }: PartProps) {
  const options = useSizes(desk).map(({ name, holds, minCrew, maxCrew, movement, inertia }) => ({
    value: name,
    label: name,
    help: `${holds} holds. A crew of ${minCrew} to ${maxCrew}. Movement ${movement}, Inertia ${inertia}.`,
  }));
  return (
    <Choice
      label="Size of hull"
      options={options}
      value={ship.size}
      problem={fault("size")}
      onChange={(size) => change({ size, ...OF_THE_OLD_SIZE })}
    />
  );
}

export function Stores({ ship, choices, change }: PartProps) {
  const stepper = (field: "fuelRods" | "tradeGoods" | "podSeats" | "vacSuits", label: string, help: string) => (
    <Stepper
      label={label}
      help={help}
      max={MOST_STORES}
      value={ship[field] ?? 0}
      onChange={(count) => change({ [field]: count })}
    />
  );
  return (
    <>
      {stepper("fuelRods", "Fuel rods", "A hold each. A jump spends one.")}
      {stepper("tradeGoods", "Trade goods", "A hold each.")}
      {choices.holdsUsed > choices.holds && <p class="problem">The holds are overfull. Take something out.</p>}
      {stepper("podSeats", "Seats in escape pods", "Each saves someone if the ship is destroyed.")}
      {stepper("vacSuits", "Vac-suits", "Each gives someone else a chance.")}
      <Choices
        label="Repair kits"
        help="A kit lets the crew mend that score during a battle."
        options={SCORES}
        values={ship.repairKits ?? []}
        onChange={(repairKits) => change({ repairKits })}
      />
    </>
  );
}

export function Naming({ desk, ship, change }: Pick<PartProps, "desk" | "ship" | "change">) {
  return (
    <>
      <TextField label="Name" longest={200} value={ship.name ?? ""} onChange={(name) => change({ name })} />
      <NpcToggle desk={desk} help={ABOUT_NPC} value={ship.npc} onChange={(npc) => change({ npc })} />
      <TextField
        label="Notes"
        help="Anyone who can see the sheet can read these."
        rows={3}
        longest={20000}
        value={ship.notes ?? ""}
        onChange={(notes) => change({ notes })}
      />
    </>
  );
}

/** The holds and the price. `was` is the price before a refit. */
export function Tally({ choices, was }: { choices: ShipChoices; was?: number | undefined }) {
  const more = choices.cost - (was ?? choices.cost);
  return (
    <>
      <Budget label="Holds" spent={choices.holdsUsed} total={choices.holds} />
      <p class="small" aria-live="polite">
        Price <strong class="figure">{figure(choices.cost)}</strong>
        {more !== 0 && `, ${figure(Math.abs(more))} ${more > 0 ? "more" : "less"} than before`}
      </p>
    </>
  );
}
