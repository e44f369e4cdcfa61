import "./print.css";
import { MoonStar, ScrollText } from "lucide";
import type { common } from "/client/starkeeper.js";
import { Card, Screen, Tabs } from "../../kit/layout.tsx";
import { type Desk, nameOf } from "../desk/desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { GAME_KEYS, GAMES, type GameKey, gameOf } from "../games/games.ts";
import type { SectionProps } from "../sections.ts";
import { BattlePrint } from "./battle.tsx";
import { type Member, WithCast } from "./chosen.tsx";
import { Handouts } from "./handouts.tsx";
import { BATTLE_PRINTS, isPrintable, SHEET_PRINTS } from "./links.tsx";
import { PRINTS } from "./prints.tsx";

export default function PrintSection({ desk, path: [first, key = "", place] }: SectionProps) {
  const view = desk.views.value.get(key);
  const game = GAME_KEYS.find((one) => one === first) ?? gameOf(view?.kind ?? "") ?? desk.game;
  const back = { to: desk.to("print", game), label: "Print" };
  if (first === "sheet" && view && isPrintable(desk, view))
    return <OneSheet key={key} desk={desk} game={game} view={view} />;
  if (first === "handout" && view) {
    const from = place
      ? { to: desk.to("map", key), label: "The map" }
      : { to: desk.to("notes", key), label: "The note" };
    return (
      <Screen key={`${key}/${place}`} title="Handouts" back={from}>
        <Handouts desk={desk} from={key} place={place} />
      </Screen>
    );
  }
  if (first === "battle" && view && view.kind in BATTLE_PRINTS) {
    return (
      <Screen
        key={key}
        title={BATTLE_PRINTS[view.kind] ?? ""}
        about={nameOf(view)}
        back={{ to: desk.to("scenes", key), label: "The battle" }}
      >
        <BattlePrint desk={desk} view={view} />
      </Screen>
    );
  }
  const print = PRINTS[game].find((one) => one.key === key);
  if (!print) return <Shelves desk={desk} game={game} />;
  return (
    <Screen key={`${game}/${key}`} title={print.title} about={print.about} back={back}>
      <WithCast desk={desk} game={game} kinds={print.kinds}>
        {(cast) => <print.Form desk={desk} cast={cast} />}
      </WithCast>
    </Screen>
  );
}

function OneSheet({ desk, game, view }: { desk: Desk; game: GameKey; view: common.View }) {
  const { recordId, kind } = view;
  const draw = (cast: Member[]) => {
    const key = kind === "onedice.Character" && cast[0]?.isOpponent ? "opponents" : SHEET_PRINTS[kind];
    const print = PRINTS[game].find((one) => one.key === key);
    return print && <print.Form desk={desk} cast={cast} only={recordId} />;
  };
  return (
    <Screen title={`Print ${nameOf(view)}`} back={{ to: desk.to("cast", recordId), label: nameOf(view) }}>
      <WithCast desk={desk} game={game} only={recordId}>
        {draw}
      </WithCast>
    </Screen>
  );
}

function Shelves({ desk, game }: { desk: Desk; game: GameKey }) {
  const tabs = GAME_KEYS.map((one) => ({ to: desk.to("print", one), label: GAMES[one].name, isCurrent: one === game }));
  const prints = PRINTS[game].filter(({ isForGamekeeper }) => desk.isGamekeeper || !isForGamekeeper);
  const battles = desk.everything.filter(({ kind }) => gameOf(kind) === game && kind in BATTLE_PRINTS);
  const isAtTable = desk instanceof TableDesk;
  return (
    <Screen title="Print">
      <Tabs label="Games" tabs={tabs} />
      <div class="grid">
        {prints.map(({ key, title, about, icon }) => (
          <Card key={key} title={title} about={about} icon={icon} to={desk.to("print", game, key)} />
        ))}
      </div>
      {(isAtTable || battles.length > 0) && (
        <section class="stack" aria-label="What has happened">
          <h2 class="caption">What has happened</h2>
          <div class="grid">
            {isAtTable && (
              <Card
                title="A night's report"
                about="It is with the recaps, under Notes."
                icon={MoonStar}
                to={desk.to("notes", "recaps")}
              />
            )}
            {battles.reverse().map((view) => (
              <Card
                key={view.recordId}
                title={nameOf(view)}
                about={`${BATTLE_PRINTS[view.kind]}.`}
                icon={ScrollText}
                to={desk.to("print", "battle", view.recordId)}
              />
            ))}
          </div>
        </section>
      )}
    </Screen>
  );
}
