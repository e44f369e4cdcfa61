import { Pencil } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../../kit/button.tsx";
import { ask, Dialog } from "../../../kit/dialog.tsx";
import { TextField } from "../../../kit/fields.tsx";
import type { KeptMap } from "../kept-map.ts";

interface RelabelProps {
  map: KeptMap;
  /** The cluster's name in an edit. Without it, the edit is to the whole map. */
  id?: string;
  of: { name: string; notes: string };
}

export function NotesField({ value, onChange }: { value: string; onChange(notes: string): void }) {
  const help = "Players never see these.";
  return <TextField label="Private notes" help={help} rows={3} longest={4000} value={value} onChange={onChange} />;
}

export function PrivateNotes({ notes }: { notes: string }) {
  if (!notes) return null;
  return (
    <div class="private-notes">
      <h3 class="caption">Private notes</h3>
      <p class="prose">{notes}</p>
    </div>
  );
}

export function Relabel(props: RelabelProps) {
  return (
    <Button icon={Pencil} onPress={() => void ask((close) => <RelabelDialog {...props} onClose={close} />)}>
      Name and notes
    </Button>
  );
}

function RelabelDialog({ map, id, of, onClose }: RelabelProps & { onClose(): void }) {
  const [changes, setChanges] = useState<{ name?: string; notes?: string }>({});
  const { name, notes } = { ...of, ...changes };
  const save = (signal: AbortSignal) => map.edit({ id, ...changes }, `Saved ${name}.`, signal);
  return (
    <Dialog title="Name and notes" verb="Save" isIncomplete={!name.trim()} onSubmit={save} onClose={onClose}>
      <TextField label="Name" longest={100} value={name} onChange={(name) => setChanges({ ...changes, name })} />
      <NotesField value={notes} onChange={(notes) => setChanges({ ...changes, notes })} />
    </Dialog>
  );
}
