// Finding notes: a table searches its own, and a game in the browser is searched here.
import type { common } from "/client/starkeeper.js";
import { matches } from "../../kit/words.ts";
import { type Desk, type Kind, nameOf } from "../desk/desk.ts";
import { isMapKind } from "../desk/map-parts.ts";
import { TableDesk } from "../desk/table-desk.ts";

const SNIPPET = 200;

export interface Search {
  query?: string | undefined;
  about?: string | undefined;
  place?: string | undefined;
  night?: number | undefined;
}

export interface Found {
  notes: common.FoundNote[];
  totalSize: number;
}

/** A sheet, a map or a place on a map, each of which has a name and notes of its own. */
interface Noted {
  id?: string;
  name?: string;
  notes?: string;
  gamekeeperNotes?: string;
  clusters?: Noted[];
  systems?: Noted[];
  specialLocations?: Noted[];
}

function placesIn({ clusters = [], systems = [], specialLocations = [] }: Noted): Noted[] {
  return [...clusters.flatMap(placesIn), ...systems, ...specialLocations].filter(({ id }) => id);
}

const readNoted = (desk: Desk, view: common.View, signal?: AbortSignal) =>
  desk.read(view.kind as Kind, view.recordId, signal) as Promise<Noted>;

/** Return the places that the user knows of on a map. If `id` is not a map's, there are none. */
export async function placesOn(desk: Desk, id: string, signal?: AbortSignal): Promise<{ id: string; name: string }[]> {
  const view = desk.views.value.get(id);
  const places = view && isMapKind(view.kind) ? placesIn(await readNoted(desk, view, signal)) : [];
  return places.map(({ id = "", name }) => ({ id, name: name || "An unnamed place" }));
}

/** Return what a note's subject is called. */
export async function subjectOf(desk: Desk, { about = "", place }: common.Note, signal?: AbortSignal): Promise<string> {
  const view = desk.views.value.get(about);
  const places = place ? await placesOn(desk, about, signal) : [];
  return places.find(({ id }) => id === place)?.name ?? (view ? nameOf(view) : "");
}

export async function findNotes(desk: Desk, search: Search, pageSize: number, signal: AbortSignal): Promise<Found> {
  if (!(desk instanceof TableDesk)) {
    const notes = await findHere(desk, search);
    return { notes: notes.slice(0, pageSize), totalSize: notes.length };
  }
  const found: Found = { notes: [], totalSize: 0 };
  let pageToken = "";
  do {
    const page = await desk.client.get("tables/{tableId}/notes", { ...search, pageToken }, { signal });
    found.notes.push(...page.notes);
    found.totalSize = page.totalSize;
    pageToken = page.nextPageToken;
  } while (pageToken && found.notes.length < pageSize);
  return found;
}

async function findHere(desk: Desk, { query = "", about, place }: Search): Promise<common.FoundNote[]> {
  const found: common.FoundNote[] = [];
  const offer = (
    entry: Omit<common.FoundNote, "snippet" | "snippetIsPrivate" | "author" | "hidden">,
    text = "",
    secret = "",
  ) => {
    if (!matches(query, entry.title, entry.aboutName, text, secret)) return;
    const snippetIsPrivate = secret !== "" && !(text && matches(query, entry.title, entry.aboutName, text));
    const whole = snippetIsPrivate ? secret : text;
    const snippet = whole.length > SNIPPET ? `${whole.slice(0, SNIPPET)}…` : whole;
    found.push({ ...entry, snippet, snippetIsPrivate, author: "", hidden: false });
  };
  for (const view of desk.all("Note").reverse()) {
    const note = await desk.read("Note", view.recordId);
    if ((about && note.about !== about) || (place && note.place !== place)) continue;
    const subject = { about: note.about ?? "", place: note.place ?? "", aboutName: await subjectOf(desk, note) };
    offer({ recordId: view.recordId, kind: view.kind, title: nameOf(view), ...subject }, note.text, note.privateNotes);
  }
  for (const view of query.trim() ? desk.views.value.values() : []) {
    if (!view.piece || view.kind === "Note") continue;
    const { recordId, kind } = view;
    const sheet = await readNoted(desk, view);
    for (const { id = "", name, notes, gamekeeperNotes } of [sheet, ...placesIn(sheet)]) {
      const title = name || nameOf(view);
      if (notes || gamekeeperNotes)
        offer({ recordId, kind, title, about: recordId, place: id, aboutName: title }, notes, gamekeeperNotes);
    }
  }
  return found;
}
