import { Flag, Trophy } from "lucide";
import { LinkButton } from "../../../kit/button.tsx";
import { Icon } from "../../../kit/icon.tsx";
import type { SceneView } from "../../../kit/turns.ts";
import { capitalised, listing } from "../../../kit/words.ts";
import { CAMPAIGNS } from "../../campaign/campaigns.ts";
import type { Desk } from "../../desk/desk.ts";
import { gameOf } from "../../games/games.ts";
import { Lazy } from "../../lazy.tsx";
import { PrintBattle } from "../../print/links.tsx";
import { PLAYERS } from "../boards/stage.ts";
import type { DockProps } from "./dock.tsx";

function verdictOn(desk: Desk, { scene, recordId }: SceneView): { words: string; isWin: boolean } {
  const winners = scene.turn?.winners ?? [];
  const mine = desk.runs(recordId) ? [] : scene.pieces.filter((piece) => desk.controls(piece, recordId));
  const sides = new Set(mine.map(({ side }) => side));
  if (!winners.length && !sides.has(PLAYERS)) return { words: "It is over", isWin: false };
  if (sides.size === 1) {
    const isWin = winners.some((side) => sides.has(side));
    return { words: isWin ? "You won" : "You lost", isWin };
  }
  if (scene.pieces.some(({ side }) => side === PLAYERS)) {
    const isWin = winners.includes(PLAYERS);
    return { words: isWin ? "The party won" : "The party lost", isWin };
  }
  return { words: `${listing(winners.map(capitalised))} won`, isWin: true };
}

/** How the scene ended, and what the Gamekeeper can hand out afterwards. */
export function Ending({ desk, view }: DockProps) {
  const { words, isWin } = verdictOn(desk, view);
  const isAlone = desk.playsAlone(view.recordId);
  const game = gameOf(view.kind);
  const rewards = game && desk.mayManage && CAMPAIGNS[game]?.party;
  return (
    <>
      <h2 class="ending">
        <Icon of={isWin ? Trophy : Flag} />
        {words}
      </h2>
      <p>{view.scene.turn?.summary}</p>
      {rewards && !isAlone && (
        <details>
          <summary>Rest the party, or reward it further</summary>
          <Lazy load={rewards} props={{ desk }} />
        </details>
      )}
      <div class="row">
        {desk.mayManage && <LinkButton to={desk.to("scenes", "prepare")}>Set up another</LinkButton>}
        {isAlone && <LinkButton to="#/">Try another game</LinkButton>}
        <LinkButton to={desk.to("cast")}>See the cast</LinkButton>
        <LinkButton to={desk.to("log")}>Read the log</LinkButton>
        <PrintBattle desk={desk} id={view.recordId} />
      </div>
    </>
  );
}
