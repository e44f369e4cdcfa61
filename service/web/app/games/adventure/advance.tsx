import type { adventure } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { FootBar, Panel, Screen } from "../../../kit/layout.tsx";
import { Loaded } from "../../../kit/load.tsx";
import { notify } from "../../../kit/notify.ts";
import { Problem } from "../../../kit/problems.tsx";
import { listing } from "../../../kit/words.ts";
import { goInstead } from "../../address.ts";
import { useDraft } from "../../cast/draft.tsx";
import { useEditing } from "../../cast/editor.tsx";
import { backToSheet } from "../../cast/sheet.tsx";
import type { Desk } from "../../desk/desk.ts";
import { saveEdit } from "../../desk/editing.tsx";
import { useSheet } from "../shared/sheets.ts";
import type { ToolProps } from "../things.ts";
import { CHARACTER, useCatalogue } from "./catalogue.ts";
import { ATTRIBUTES, Figures, LIMITS, Skills } from "./figures.tsx";

const GROWING = [...ATTRIBUTES, ...LIMITS];

type Person = adventure.CharacterInput;

export default function Advance({ desk, id }: ToolProps) {
  const stored = useSheet(desk, CHARACTER, id);
  const back = backToSheet(desk, id);
  return (
    <Screen
      title={`Advance ${back.label}`}
      about="The rules set no price for advancing, so raise whatever they have earned."
      back={back}
    >
      <Loaded from={stored}>{(latest) => <Form desk={desk} id={id} latest={latest} />}</Loaded>
    </Screen>
  );
}

function gainsIn(before: Person, after: Person): string[] {
  const skills = Object.entries(after.skills ?? {}).filter(([name, rank]) => rank !== before.skills?.[name]);
  const figures = GROWING.filter(({ field }) => after[field] !== before[field]);
  return [
    ...skills.map(([name, rank]) => `${name} to ${rank}`),
    ...figures.map(({ field, label }) => `${label} to ${after[field]}`),
  ];
}

function Form({ desk, id, latest }: { desk: Desk; id: string; latest: Person }) {
  const draft = useDraft<{ before?: Person; value?: Person }>(desk, `advance/${id}`, {});
  const { before = latest, value = latest } = draft.value;
  const editing = useEditing(desk, CHARACTER, { value, before }, (changed) => draft.change({ before, value: changed }));
  const catalogue = useCatalogue(desk);
  const gains = gainsIn(before, value);
  const advance = async () => {
    const outcome = await saveEdit(desk, CHARACTER, id, before, value);
    draft.clear();
    notify(`Raised ${listing(gains)}.`, outcome);
    goInstead(desk.to("cast", id));
  };
  return (
    <>
      <div class="columns">
        <Panel title="Skills">
          <Loaded from={catalogue}>
            {({ skills }) => (
              <Skills
                skills={skills}
                ranks={value.skills ?? {}}
                least={before.skills ?? {}}
                onChange={(skills) => editing.change({ skills })}
              />
            )}
          </Loaded>
        </Panel>
        <Panel title="Attributes and health">
          <Figures
            editing={editing}
            figures={GROWING.map((one) => ({ ...one, min: Number(before[one.field] ?? 0) }))}
          />
        </Panel>
      </div>
      <FootBar>
        <Problem error={editing.error} />
        <span aria-live="polite">{listing(gains) || "Nothing is raised yet"}</span>
        <Button look="primary" disabled={!gains.length} onPress={advance}>
          Advance
        </Button>
      </FootBar>
    </>
  );
}
