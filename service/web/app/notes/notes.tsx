import { NotebookPen, Plus } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../kit/button.tsx";
import { SearchField } from "../../kit/fields.tsx";
import { Empty, Screen, Tabs } from "../../kit/layout.tsx";
import { Loaded, TYPING_PAUSE, useLoad } from "../../kit/load.tsx";
import { Problem } from "../../kit/problems.tsx";
import type { Desk } from "../desk/desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import type { SectionProps } from "../sections.ts";
import { writeNote } from "./editor.tsx";
import { type Found, findNotes } from "./finding.ts";
import { NoteScreen } from "./note.tsx";
import { NoteCard } from "./notes-on.tsx";
import { Recaps } from "./recaps.tsx";

const PAGE = 50;

export default function Notes({ desk, path: [id, night] }: SectionProps) {
  // The search is kept here, so that Back from a note returns to the same results.
  const [query, setQuery] = useState("");
  const isRecaps = id === "recaps" && desk instanceof TableDesk;
  if (id && !isRecaps) return <NoteScreen key={id} desk={desk} id={id} />;
  const tabs = [
    { to: desk.to("notes"), label: "Notes", isCurrent: !isRecaps },
    { to: desk.to("notes", "recaps"), label: "Recaps", isCurrent: isRecaps },
  ];
  const write = desk.mayAct && !isRecaps && (
    <Button look="primary" icon={Plus} onPress={() => writeNote(desk, {})}>
      Write a note
    </Button>
  );
  return (
    <Screen title="Notes" actions={write}>
      {desk instanceof TableDesk && <Tabs label="Notes and recaps" tabs={tabs} />}
      {isRecaps ? <Recaps desk={desk} night={Number(night)} /> : <List desk={desk} query={query} onSearch={setQuery} />}
    </Screen>
  );
}

function List({ desk, query, onSearch }: { desk: Desk; query: string; onSearch(query: string): void }) {
  const [most, setMost] = useState(PAGE);
  const load = (signal: AbortSignal) => findNotes(desk, { query }, most, signal);
  const loading = useLoad(load, [desk, desk.version.value, desk.views.value, query, most], query ? TYPING_PAUSE : 0);
  const draw = ({ notes, totalSize }: Found) => {
    if (!notes.length && query) return <p class="muted">Nothing matches that search.</p>;
    if (!notes.length) {
      const advice = "Write down a lead, a debt or a secret. A note can be about a person, a ship or a place.";
      return (
        <Empty
          icon={NotebookPen}
          title="There are no notes yet"
          advice={desk.mayAct ? advice : "Those that are shown to you will be here."}
        />
      );
    }
    return (
      <>
        <h2 class="unseen">{query ? "What was found" : "All notes"}</h2>
        <div class="grid">
          {notes.map((note) => (
            <NoteCard key={`${note.recordId}/${note.place}`} desk={desk} note={note} />
          ))}
        </div>
        {totalSize > notes.length && <Button onPress={() => setMost(most + PAGE)}>Show more</Button>}
      </>
    );
  };
  return (
    <>
      <SearchField label="Search notes, sheets and places" value={query} onChange={onSearch} />
      {loading.value && <Problem error={loading.error} />}
      <Loaded from={loading}>{draw}</Loaded>
    </>
  );
}
