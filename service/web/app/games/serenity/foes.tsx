import { useMemo } from "preact/hooks";
import type { serenity } from "/client/starkeeper.js";
import { Choice } from "../../../kit/choices.tsx";
import { Stepper, TextField, Toggle } from "../../../kit/fields.tsx";
import { FootBar, Panel, Screen } from "../../../kit/layout.tsx";
import { Loaded, useLoad } from "../../../kit/load.tsx";
import { Problem } from "../../../kit/problems.tsx";
import { api, once } from "../../api.ts";
import { AddAllToCast, backToMakers } from "../../cast/adding.tsx";
import { namesForCopies } from "../../cast/copies.ts";
import { type Draft, StartAgain, useDraft } from "../../cast/draft.tsx";
import { useEditing } from "../../cast/editor.tsx";
import { Preview } from "../../cast/preview.tsx";
import type { Desk, NewThing } from "../../desk/desk.ts";
import type { MakerProps } from "../things.ts";
import { useCatalogue } from "./catalogue.ts";
import { Attributes, Skills } from "./edit-dice.tsx";
import { Kit } from "./edit-kit.tsx";
import { CHARACTER } from "./words.ts";

const MOST_COPIES = 20;
/** `sort` names the ready-made foe to start from. `changed` is its sheet, once the user has changed it. */
const BLANK = { sort: "", name: "", count: 1, changed: null as serenity.CharacterInput | null };

export default function Foes({ desk }: MakerProps) {
  const draft = useDraft(desk, "serenity/foes", BLANK);
  const listed = useLoad(() => once("serenity/foes", () => api.get("serenity/catalog/foes")), []);
  return (
    <Screen title="Foes" back={backToMakers(desk, "serenity")} actions={<StartAgain draft={draft} />}>
      <Loaded from={listed}>{({ foes }) => <Form desk={desk} draft={draft} foes={foes} />}</Loaded>
    </Screen>
  );
}

function Form({ desk, draft, foes }: { desk: Desk; draft: Draft<typeof BLANK>; foes: serenity.Foe[] }) {
  const { count, changed } = draft.value;
  const sort = (foes.find(({ name }) => name === draft.value.sort) ?? foes[0]) as Required<serenity.Foe>;
  const name = draft.value.name.trim() || sort.name;
  const catalogue = useCatalogue(desk);
  const editing = useEditing<serenity.CharacterInput>(desk, CHARACTER, { value: changed ?? sort.character }, (sheet) =>
    draft.change({ changed: sheet }),
  );
  const { value, revised, change } = editing;
  const names = namesForCopies(desk, name, count);
  const sheet = useMemo(() => revised && { ...revised, name }, [revised, name]);
  const copies = names.map((name): NewThing => ({ kind: CHARACTER, value: { ...revised, name } }));
  return (
    <>
      <div class="columns">
        <Panel title="Who they are">
          <Choice
            label="Start from"
            options={foes.map(({ name, about }) => ({ value: name, label: name, help: about }))}
            value={sort.name}
            onChange={(sort) => draft.change({ sort, changed: null })}
          />
          <TextField
            label="Name"
            placeholder={sort.name}
            longest={190}
            value={draft.value.name}
            onChange={(name) => draft.change({ name })}
          />
          <Stepper
            label="How many"
            help={count > 1 ? `${names[0]} to ${names.at(-1)}` : names[0]}
            min={1}
            max={MOST_COPIES}
            value={count}
            onChange={(count) => draft.change({ count })}
          />
          <Toggle
            label="Minions"
            help="A minion dies where others would bleed, so fights are quicker."
            value={value.minion ?? false}
            onChange={(minion) => change({ minion })}
          />
          <details>
            <summary>Change their dice and kit</summary>
            <Loaded from={catalogue}>
              {(lists) => (
                <div class="stack">
                  <Attributes value={value} change={change} />
                  <h3>Skills</h3>
                  <Skills editing={editing} catalogue={lists} />
                  <Kit editing={editing} catalogue={lists} />
                </div>
              )}
            </Loaded>
          </details>
        </Panel>
        {sheet && <Preview desk={desk} kind={CHARACTER} value={sheet} />}
      </div>
      <FootBar>
        <Problem error={editing.error} />
        <AddAllToCast desk={desk} things={editing.isSound ? copies : []} onAdded={draft.clear} />
      </FootBar>
    </>
  );
}
