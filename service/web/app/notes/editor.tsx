// Writing a note. What is typed is remembered until it is saved or thrown away.
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Choice, Select } from "../../kit/choices.tsx";
import { ask, Dialog } from "../../kit/dialog.tsx";
import { TextField, Toggle } from "../../kit/fields.tsx";
import { useLoad } from "../../kit/load.tsx";
import { notify } from "../../kit/notify.ts";
import { byName } from "../../kit/words.ts";
import { useDraft } from "../cast/draft.tsx";
import { type Desk, nameOf } from "../desk/desk.ts";
import { saveEdit } from "../desk/editing.tsx";
import { TableDesk } from "../desk/table-desk.ts";
import { placesOn } from "./finding.ts";

const LONGEST_TITLE = 200;
const LONGEST_TEXT = 20_000;

type Note = Partial<common.Note>;

interface Writing {
  /** The note as it was when the typing began. */
  before: Note;
  note: Note;
  isShown: boolean;
}

/** Open the form for a new note, or for one that `desk.read` gave. */
export async function writeNote(desk: Desk, note: Note): Promise<void> {
  ask((answer) => <Editor desk={desk} start={note} onClose={() => answer()} />);
}

function Editor({ desk, start, onClose }: { desk: Desk; start: Note; onClose(): void }) {
  const id = start.record?.id;
  const atTable = desk instanceof TableDesk;
  const name = `note/${id ?? [start.about, start.place, start.night].join("/")}`;
  // A Gamekeeper's note starts hidden, unless it is written for a night's recap.
  const fresh = { before: start, note: start, isShown: !desk.isGamekeeper || start.night !== undefined };
  const draft = useDraft<Writing>(desk, name, fresh);
  const [isResumed, setResumed] = useState(draft.isStarted);
  const { before, note, isShown } = draft.value;
  const keep = (part: Partial<Writing>) => draft.change({ ...draft.value, ...part });
  const change = (fields: Note) => keep({ note: { ...note, ...fields } });
  const discard = () => {
    draft.clear();
    setResumed(false);
  };
  const save = async () => {
    const value = atTable && !isShown ? { ...note, secrecy: { hidden: true } } : note;
    const outcome = await (id
      ? saveEdit(desk, "Note", id, before, note)
      : desk.add([{ kind: "Note", value, isShown }]));
    // A table cannot undo a change to a note.
    notify("Saved the note.", atTable ? {} : outcome);
    draft.clear();
  };
  const others = desk.isGamekeeper ? "the players" : "the other players";
  return (
    <Dialog
      title={id ? "Edit the note" : "Write a note"}
      verb="Save the note"
      isIncomplete={![note.title, note.text, note.privateNotes].join("").trim()}
      onSubmit={save}
      onClose={onClose}
    >
      {isResumed && (
        <div class="row spread">
          <p class="help">This is what you had typed, and not saved.</p>
          <Button look="quiet" onPress={discard}>
            Throw it away
          </Button>
        </div>
      )}
      <TextField
        label="Title"
        autofocus
        value={note.title ?? ""}
        longest={LONGEST_TITLE}
        onChange={(title) => change({ title })}
      />
      <TextField
        label="What it says"
        rows={5}
        value={note.text ?? ""}
        longest={LONGEST_TEXT}
        onChange={(text) => change({ text })}
      />
      <TextField
        label="Private part"
        help={atTable ? "Only its author and the Gamekeeper ever read this." : "Players never read this."}
        rows={2}
        value={note.privateNotes ?? ""}
        longest={LONGEST_TEXT}
        onChange={(privateNotes) => change({ privateNotes })}
      />
      {atTable && !id && (
        <Toggle label={`Show it to ${others}`} value={isShown} onChange={(on) => keep({ isShown: on })} />
      )}
      <Subject desk={desk} note={note} onChange={change} />
      {desk instanceof TableDesk && <Night desk={desk} note={note} onChange={change} />}
    </Dialog>
  );
}

function Subject({
  desk,
  note: { about = "", place = "" },
  onChange,
}: {
  desk: Desk;
  note: Note;
  onChange(fields: Note): void;
}) {
  const subjects = desk.everything.filter(({ kind, pending }) => kind !== "Note" && !pending);
  const options = subjects.map((view) => ({ value: view.recordId, label: nameOf(view) }));
  const loading = useLoad((signal) => placesOn(desk, about, signal), [about]);
  const places = (loading.isCurrent ? (loading.value ?? []) : []).map(({ id, name }) => ({ value: id, label: name }));
  for (const list of [options, places]) list.sort((one, other) => byName(one.label, other.label));
  return (
    <>
      <Select
        label="About"
        options={[{ value: "", label: "Nothing in particular" }, ...options]}
        value={about}
        onChange={(id) => onChange({ about: id, place: "" })}
      />
      {places.length > 0 && (
        <Choice
          label="Which place"
          options={[{ value: "", label: "The whole map" }, ...places]}
          value={place}
          onChange={(id) => onChange({ place: id })}
        />
      )}
    </>
  );
}

export function useNights(desk: TableDesk) {
  const load = async (signal: AbortSignal) => (await desk.client.get("tables/{tableId}/nights", {}, { signal })).nights;
  return useLoad(load, [desk, desk.latestEvent]);
}

function Night({ desk, note, onChange }: { desk: TableDesk; note: Note; onChange(fields: Note): void }) {
  const nights = (useNights(desk).value ?? []).map(({ number, startTime }) => ({
    value: String(number),
    label: startTime ? `Night ${number}` : `Night ${number}, which is next`,
    help: "It is in that night's recap, for those who can read it.",
  }));
  return (
    <Select
      label="Game night"
      options={[{ value: "", label: "None" }, ...nights.reverse()]}
      value={String(note.night ?? "")}
      onChange={(night) => onChange({ night: Number(night) || undefined })}
    />
  );
}
