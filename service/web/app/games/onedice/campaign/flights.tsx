// Buttons that fly to a given place, such as a buyer's world or a job's destination.
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { CommandForm } from "../../../../kit/commands.tsx";
import type { Desk } from "../../../desk/desk.ts";
import { sheetRunner } from "../../../desk/viewing.ts";
import { positionOf } from "../../../map/grid.ts";
import { commandsOf } from "../../shared/sheets.ts";

/** The flying commands, best first. Ships at one place should fly together, so that the days pass only once. */
export const FLYING = ["fly-together", "fly", "fly-far"];

/** Return the first flying command that can reach a position, with that position as its only target. */
function flightTo(ship: common.View, position: string): common.Command | undefined {
  for (const command of commandsOf(ship, ...FLYING)) {
    const target = command.targets.find(({ id }) => id === position);
    if (target)
      return { ...command, label: `Fly to ${target.label}`, verb: "Fly there", targets: [target], inputs: [] };
  }
  return undefined;
}

/** Return a function that draws a Fly button if the viewer can fly to a place. The caller must also draw `form`. */
export function useFlights(desk: Desk, ship: common.View) {
  const [open, setOpen] = useState<{ position: string; opened: common.Command }>();
  const button = (place: { cluster?: number; cell?: number } | undefined, label: string) => {
    const position = positionOf(place ?? {});
    const opened = flightTo(ship, position);
    return (
      opened && (
        <Button label={label} onPress={async () => setOpen({ position, opened })}>
          Fly
        </Button>
      )
    );
  };
  const offered = open && flightTo(ship, open.position);
  const form = open && (
    <CommandForm
      {...sheetRunner(desk, ship)}
      opened={open.opened}
      commands={offered ? [offered] : []}
      onClose={() => setOpen(undefined)}
    />
  );
  return { button, form };
}
