// The screen of a maker that rolls one character or ship.
import { Dices } from "lucide";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../../../kit/button.tsx";
import { TextField } from "../../../kit/fields.tsx";
import { FootBar, Panel, Screen } from "../../../kit/layout.tsx";
import { type Loading, Waiting } from "../../../kit/load.tsx";
import { Problem } from "../../../kit/problems.tsx";
import { AddToCast, backToMakers } from "../../cast/adding.tsx";
import type { Draft } from "../../cast/draft.tsx";
import { Preview } from "../../cast/preview.tsx";
import type { Desk, Kind } from "../../desk/desk.ts";
import type { GameKey } from "../games.ts";
import { NpcToggle } from "./fields.tsx";

interface GeneratorProps<Sheet> {
  desk: Desk;
  game: GameKey;
  kind: Kind;
  title: string;
  draft: Draft<{ name: string; npc: boolean }> & { rollAgain(): void };
  /** The sheet as it was rolled. A name that the user types replaces its name, with no new roll. */
  rolled: Loading<Sheet | undefined>;
  /** What it means for the sheet to be one of the Gamekeeper's. */
  npcHelp: string;
  /** Return a summary of the roll, which is shown above the fields. */
  summary?(sheet: Sheet): ComponentChildren;
  /** The game's own fields. */
  children: ComponentChildren;
}

export function Generator<Sheet extends { name?: string }>(props: GeneratorProps<Sheet>) {
  const { desk, game, kind, title, draft, rolled, npcHelp, summary, children } = props;
  const { name, npc } = draft.value;
  const made = rolled.error ? undefined : rolled.value;
  const sheet = useMemo(() => made && { ...made, name: name.trim() || made.name }, [made, name]);
  return (
    <Screen title={title} back={backToMakers(desk, game)}>
      <div class="columns">
        <Panel title="Your choices">
          {sheet && summary?.(sheet)}
          {children}
          <TextField
            label="Name"
            help="Leave it empty to keep the name that was rolled."
            placeholder={made?.name}
            longest={200}
            value={name}
            onChange={(name) => draft.change({ name })}
          />
          <NpcToggle desk={desk} help={npcHelp} value={npc} onChange={(npc) => draft.change({ npc })} />
          <Problem error={rolled.error} />
        </Panel>
        {sheet && <Preview desk={desk} kind={kind} value={sheet} />}
        {!sheet && !rolled.error && <Waiting />}
      </div>
      <FootBar>
        <Button icon={Dices} onPress={draft.rollAgain}>
          Roll again
        </Button>
        <AddToCast desk={desk} kind={kind} value={rolled.isCurrent ? sheet : undefined} onAdded={draft.clear} />
      </FootBar>
    </Screen>
  );
}
