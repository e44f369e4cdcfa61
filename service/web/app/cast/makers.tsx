import { Card, Screen, Tabs } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import type { Desk } from "../desk/desk.ts";
import { GAME_KEYS, GAMES, type GameKey } from "../games/games.ts";
import { type Maker, thingsOf } from "../games/things.ts";
import { Lazy } from "../lazy.tsx";

/** Lists a game's makers, which are its ways of adding to the cast, or opens the one that the address names. */
export function Makers(props: { desk: Desk; game: string | undefined; path: string[] }) {
  const { desk } = props;
  const [key, ...path] = props.path;
  const game = GAME_KEYS.find((one) => one === props.game) ?? desk.game;
  const loading = useLoad(() => thingsOf(game), [game]);
  const current = { ...loading, value: loading.isCurrent ? loading.value : undefined };
  const makers = current.value?.makers.filter((maker) => desk.isGamekeeper || maker.isForPlayers) ?? [];
  const chosen = makers.find((maker) => maker.key === key);
  if (chosen) return <Lazy key={`${game}/${key}`} load={chosen.load} props={{ desk, path }} />;
  const tabs = GAME_KEYS.map((one) => ({
    to: desk.to("cast", "add", one),
    label: GAMES[one].name,
    isCurrent: one === game,
  }));
  return (
    <Screen title="Add to the cast" back={{ to: desk.to("cast"), label: "Cast" }}>
      <Tabs label="Games" tabs={tabs} />
      <Loaded from={current}>{() => <MakerCards desk={desk} game={game} makers={makers} />}</Loaded>
    </Screen>
  );
}

function MakerCards({ desk, game, makers }: { desk: Desk; game: GameKey; makers: Maker[] }) {
  return (
    <>
      {[...Map.groupBy(makers, ({ group }) => group)].map(([group, members]) => (
        <section key={group} class="stack">
          <h2 class="caption">{group}</h2>
          <div class="grid">
            {members.map(({ key, title, about, icon }) => (
              <Card key={key} title={title} about={about} icon={icon} to={desk.to("cast", "add", game, key)} />
            ))}
          </div>
        </section>
      ))}
    </>
  );
}
