// Notes, worlds and stations, each on a sheet to hand over.
import { useLoad } from "../../kit/load.tsx";
import { type Desk, pack } from "../desk/desk.ts";
import { GameDesk } from "../desk/game-desk.ts";
import { job } from "./job.ts";
import { MapChoice, PaperChoices, packedRef, usePapers } from "./papers.tsx";
import { Press, useEdition } from "./press.tsx";

interface HandoutsProps {
  desk: Desk;
  /** The note, or the map, that the user came from. */
  from?: string | undefined;
  /** The place on that map. */
  place?: string | undefined;
}

export function Handouts({ desk, from, place }: HandoutsProps) {
  const edition = useEdition(desk);
  const wanted = place ?? from;
  const papers = usePapers(desk, edition, true, {
    ...(place && from && { map: from }),
    ticked: wanted ? [wanted] : [],
  });
  const { chosen, map } = papers;
  const notes = papers.noteViews.filter(({ recordId }) => chosen.includes(recordId));
  const words = useLoad(() => wordsOfNotes(desk), [desk.version.value]).value;
  const values = notes.map((view) => words?.get(view.recordId) ?? packedRef(view));
  if (map && chosen.length > notes.length) values.push(packedRef(map));
  const handouts = job("handouts:print", { values, handouts: chosen, withHidden: edition.hasSecrets });
  const isWithheld = wanted !== undefined && !edition.hasSecrets && desk.isGamekeeper;
  const advice = isWithheld
    ? "Tick a note or a place. One that players do not know yet is in the Gamekeeper's edition."
    : "Tick a note or a place.";
  return (
    <Press desk={desk} edition={edition} job={chosen.length && words ? handouts : undefined} advice={advice}>
      <MapChoice papers={papers} />
      <PaperChoices papers={papers} />
      <p class="help">A handout never has the private part of a note, or the Gamekeeper's notes on a place.</p>
    </Press>
  );
}

/**
 * Return a browser's game's notes with only their titles and texts. A note about something secret would otherwise be
 * left out.
 */
async function wordsOfNotes(desk: Desk) {
  const read = async ({ recordId }: { recordId: string }) => {
    const { title, text } = await desk.read("Note", recordId);
    return [recordId, pack("Note", { externalId: recordId, title, text })] as const;
  };
  return new Map(desk instanceof GameDesk ? await Promise.all(desk.all("Note").map(read)) : []);
}
