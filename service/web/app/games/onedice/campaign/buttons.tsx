import type { common } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { useCommands } from "../../../../kit/commands.tsx";
import type { Desk } from "../../../desk/desk.ts";
import { sheetRunner } from "../../../desk/viewing.ts";
import { commandsOf } from "../../shared/sheets.ts";

interface ButtonsProps {
  desk: Desk;
  view: common.View;
  ids: string[];
  /** Whether to highlight the first button, as the one that the user most likely wants. */
  leads?: boolean;
}

/** Buttons for the commands with these ids that the sheet offers now. An open form stays even if its button goes. */
export function Buttons({ desk, view, ids, leads }: ButtonsProps) {
  const commands = commandsOf(view, ...ids);
  const { press, form } = useCommands({ commands, ...sheetRunner(desk, view) });
  return (
    <>
      <div class="row offered">
        {commands.map((command, place) => (
          <Button
            key={command.id}
            look={leads && place === 0 ? "primary" : undefined}
            hint={command.help}
            onPress={() => press(command)}
          >
            {command.label}
          </Button>
        ))}
      </div>
      {form}
    </>
  );
}
