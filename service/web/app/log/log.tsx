import "./log.css";
import { FileText } from "lucide";
import { LinkButton } from "../../kit/button.tsx";
import { Screen } from "../../kit/layout.tsx";
import { GameDesk } from "../desk/game-desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import type { SectionProps } from "../sections.ts";
import { QuickDice } from "./dice-box.tsx";
import { GameStory } from "./game-story.tsx";
import { NightButton, nightWords } from "./nights.tsx";
import { Rolling } from "./rolling.tsx";
import { TableStory } from "./table-story.tsx";

export default function Log({ desk, path: [part] }: SectionProps) {
  if (part === "dice" && desk.mayAct) return <Rolling desk={desk} back={{ to: desk.to("log"), label: "Log" }} />;
  const isAtTable = desk instanceof TableDesk;
  return (
    <Screen
      title="Log"
      about={isAtTable ? nightWords(desk) : undefined}
      actions={isAtTable && <NightActions desk={desk} />}
    >
      <div class="columns">
        {desk.mayAct && (
          <div class="log-tools">
            <QuickDice desk={desk} />
          </div>
        )}
        {isAtTable && <TableStory desk={desk} />}
        {desk instanceof GameDesk && <GameStory desk={desk} />}
      </div>
    </Screen>
  );
}

function NightActions({ desk }: { desk: TableDesk }) {
  const hasPlayed = desk.night.number > 1 || Boolean(desk.night.startTime);
  return (
    <>
      {desk.mayManage && <NightButton desk={desk} />}
      {hasPlayed && (
        <LinkButton icon={FileText} to={desk.to("notes", "recaps")}>
          Reports
        </LinkButton>
      )}
    </>
  );
}
