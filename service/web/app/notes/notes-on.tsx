import { Plus } from "lucide";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Card, Panel, Tag } from "../../kit/layout.tsx";
import { useLoad } from "../../kit/load.tsx";
import { Problem } from "../../kit/problems.tsx";
import type { Desk } from "../desk/desk.ts";
import { writeNote } from "./editor.tsx";
import { findNotes, type Search } from "./finding.ts";
import "./notes.css";
import { isMapKind } from "../desk/map-parts.ts";

const MOST_LISTED = 200;

/** The notes on a sheet, on a map's `place` or on a `night`, and the button that adds one. `about` is the sheet's or the map's id. */
export function NotesOn({ desk, title = "Notes", ...subject }: { desk: Desk; title?: string } & Omit<Search, "query">) {
  const { about, place, night } = subject;
  const load = async (signal: AbortSignal) => ({
    ...(await findNotes(desk, subject, MOST_LISTED, signal)),
    ...subject,
  });
  const { value, error } = useLoad(load, [desk, desk.version.value, desk.views.value, about, place, night]);
  const isOfThis = value?.about === about && value?.place === place && value?.night === night;
  const notes = isOfThis ? (value?.notes ?? []) : [];
  if (!notes.length && !desk.mayAct) return null;
  return (
    <Panel title={title}>
      <Problem error={error} />
      {notes.length > 0 && (
        <div class="note-list">
          {notes.map((note) => (
            <NoteCard
              key={note.recordId}
              desk={desk}
              note={about && (place || !note.place) ? { ...note, aboutName: "" } : note}
            />
          ))}
        </div>
      )}
      {desk.mayAct && (
        <div>
          <Button look="quiet" icon={Plus} onPress={() => writeNote(desk, subject)}>
            Write a note
          </Button>
        </div>
      )}
    </Panel>
  );
}

/** Return the address of the sheet, the map or the place that a note is about. */
export function addressOfSubject(desk: Desk, id: string, place?: string): string {
  const view = desk.views.value.get(id);
  if (place) return desk.to("map", id, "place", place);
  if (isMapKind(view?.kind)) return desk.to("map", id);
  return desk.to(view?.scene ? "scenes" : "cast", id);
}

export function NoteCard({ desk, note }: { desk: Desk; note: common.FoundNote }) {
  const { recordId, kind, title, snippet, snippetIsPrivate, aboutName, night, author, hidden } = note;
  const isNote = kind === "Note";
  const whereWritten = note.place ? "On the map" : "On the sheet";
  const details = [aboutName && `About ${aboutName}`, night && `Night ${night}`, author && `By ${author}`];
  return (
    <Card
      title={title}
      about={isNote ? details.filter(Boolean).join(" · ") : whereWritten}
      to={isNote ? desk.to("notes", recordId) : addressOfSubject(desk, recordId, note.place)}
    >
      {(snippet || hidden) && (
        <p>
          {hidden && <Tag>Hidden</Tag>} {snippetIsPrivate && <Tag>Private</Tag>} {snippet}
        </p>
      )}
    </Card>
  );
}
