import "./turn-cue.css";
import { useEffect } from "preact/hooks";
import { useLoad, Waiting } from "../../kit/load.tsx";
import { titleCue } from "../../kit/title.ts";
import { goInstead, path } from "../address.ts";
import type { Desk } from "../desk/desk.ts";
import { liveScenes, scenesAwaiting } from "./turns.ts";

export function useAwaiting(desk: Desk): string[] | undefined {
  return useLoad(() => scenesAwaiting(desk), [desk, desk.version.value]).value;
}

/** Says in the masthead, and in the tab's title, that play is waiting for the user. It links to the scene. */
export function TurnCue({ desk }: { desk: Desk }) {
  const awaiting = useAwaiting(desk) ?? [];
  useEffect(() => {
    titleCue.value = awaiting.length ? "Your turn" : "";
    return () => {
      titleCue.value = "";
    };
  }, [awaiting.length]);
  const isInAScene = liveScenes(desk).some(({ recordId }) => path.value.includes(recordId));
  return <Cue desk={desk} awaiting={awaiting[0]} live={isInAScene ? undefined : liveScenes(desk)[0]?.recordId} />;
}

/** A link to the scene that is waiting for the user, or else to one that is in play. */
export function Cue({ desk, awaiting, live }: { desk: Desk; awaiting: string | undefined; live: string | undefined }) {
  return (
    <span class="turn-cue" role="status">
      {awaiting && <a href={desk.to("scenes", awaiting)}>Your turn</a>}
      {!awaiting && live && (
        <a class="calm" href={desk.to("scenes", live)}>
          In play
        </a>
      )}
    </span>
  );
}

/** Redirects to the scene that is waiting for the user, or else to the newest in play. */
export function ToScene({ desk }: { desk: Desk }) {
  const awaiting = useAwaiting(desk);
  useEffect(() => {
    if (awaiting) goInstead(desk.to("scenes", awaiting[0] ?? liveScenes(desk)[0]?.recordId ?? ""));
  }, [awaiting]);
  return <Waiting />;
}
