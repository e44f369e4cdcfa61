import { Pencil, Trash2 } from "lucide";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Commands } from "../../kit/commands.tsx";
import { confirm } from "../../kit/dialog.tsx";
import { Panel, Screen, Tag } from "../../kit/layout.tsx";
import { NotLoaded, useLoad } from "../../kit/load.tsx";
import { notify } from "../../kit/notify.ts";
import { listing } from "../../kit/words.ts";
import { goInstead } from "../address.ts";
import { type Desk, nameOf } from "../desk/desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { PrintHandout } from "../print/links.tsx";
import { writeNote } from "./editor.tsx";
import { subjectOf } from "./finding.ts";
import { addressOfSubject } from "./notes-on.tsx";

const SHARING = ["note-show", "note-hide", "note-pass"];

export function NoteScreen({ desk, id }: { desk: Desk; id: string }) {
  const load = async (signal: AbortSignal) => {
    const [note, view] = await Promise.all([desk.read("Note", id, signal), desk.view(id, undefined, signal)]);
    return { note, view, subject: await subjectOf(desk, note, signal) };
  };
  const loading = useLoad(load, [desk, id, desk.version.value]);
  const back = { to: desk.to("notes"), label: "Notes" };
  if (!loading.value || !desk.views.value.has(id)) {
    return (
      <Screen title="Note" back={back}>
        <NotLoaded from={loading} />
      </Screen>
    );
  }
  const { note, view, subject } = loading.value;
  const atTable = desk instanceof TableDesk;
  const remove = async () => {
    if (atTable && !(await confirm("Delete this note?", "It is gone for everyone, with no Undo.", "Delete"))) return;
    const outcome = await desk.remove(id);
    notify("Deleted the note.", atTable ? {} : outcome);
    goInstead(back.to);
  };
  const actions = (!atTable || view.piece?.commands.some((command) => command.id === "note-edit")) && (
    <>
      <Button icon={Pencil} onPress={() => writeNote(desk, note)}>
        Edit
      </Button>
      <Button icon={Trash2} label="Delete the note" onPress={remove} />
    </>
  );
  const details = [note.author && `By ${note.author}`, note.night && `Night ${note.night}`];
  return (
    <Screen title={nameOf(view)} about={details.filter(Boolean).join(" · ")} back={back} actions={actions}>
      <div class="stack narrow">
        {subject && (
          <p>
            About <a href={addressOfSubject(desk, note.about ?? "", note.place)}>{subject}</a>
          </p>
        )}
        {note.text && <p class="card prose">{note.text}</p>}
        {note.privateNotes && (
          <Panel title="Private part">
            <p class="prose">{note.privateNotes}</p>
          </Panel>
        )}
        {note.text && (
          <div>
            <PrintHandout desk={desk} name={nameOf(view)} path={[id]} />
          </div>
        )}
        {desk instanceof TableDesk && <Readers desk={desk} note={note} view={view} />}
      </div>
    </Screen>
  );
}

function Readers({ desk, note, view }: { desk: TableDesk; note: common.Note; view: common.View }) {
  const commands = view.piece?.commands.filter(({ id }) => SHARING.includes(id)) ?? [];
  const readers = desk.members.value.filter(({ id }) => view.piece?.controllers.includes(id)).map(({ name }) => name);
  const waiting = view.piece?.facts.flatMap(({ facts }) => facts).find(({ key }) => key === "subject-hidden")?.text;
  const run = async (...given: [common.Command, object, string]) => {
    await desk.run(view, ...given);
  };
  return (
    <Panel title="Who reads it">
      <p role="status">
        {note.secrecy?.hidden ? (
          <>
            <Tag>Hidden</Tag> Only {listing(["the Gamekeeper", ...readers])}.
          </>
        ) : (
          (waiting ?? "Everyone at the table.")
        )}
      </p>
      {commands.length > 0 && <Commands commands={commands} run={run} />}
    </Panel>
  );
}
