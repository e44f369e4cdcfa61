import { TextField } from "../../../../kit/fields.tsx";
import { Panel } from "../../../../kit/layout.tsx";
import type { Editing } from "../../../cast/editor.tsx";
import type { Desk } from "../../../desk/desk.ts";
import { PrivateNotes } from "../../shared/fields.tsx";

interface Noted {
  notes?: string;
  gamekeeperNotes?: string;
}

export function Notes<T extends Noted>({ desk, editing }: { desk: Desk; editing: Editing<T> }) {
  const { value } = editing;
  const change = (part: Noted) => editing.change(part as Partial<T>);
  return (
    <Panel title="Notes">
      <TextField
        label="On the sheet"
        help="Anyone who can see the sheet can read these."
        rows={7}
        longest={20000}
        value={value.notes ?? ""}
        onChange={(notes) => change({ notes })}
      />
      <PrivateNotes
        desk={desk}
        rows={7}
        value={value.gamekeeperNotes}
        onChange={(gamekeeperNotes) => change({ gamekeeperNotes })}
      />
    </Panel>
  );
}
