import { Stepper, TextField } from "../../../kit/fields.tsx";
import { FootBar, Panel, Screen } from "../../../kit/layout.tsx";
import { Loaded, useLoad } from "../../../kit/load.tsx";
import { Picker } from "../../../kit/picker.tsx";
import { Problem } from "../../../kit/problems.tsx";
import { listing } from "../../../kit/words.ts";
import { api, once } from "../../api.ts";
import { AddAllToCast, backToMakers } from "../../cast/adding.tsx";
import { namesForCopies } from "../../cast/copies.ts";
import { useRolledDraft } from "../../cast/draft.tsx";
import { Preview } from "../../cast/preview.tsx";
import type { NewThing } from "../../desk/desk.ts";
import { NpcToggle } from "../shared/fields.tsx";
import type { MakerProps } from "../things.ts";
import { ABOUT_NPC } from "./parts.tsx";
import { SHIP } from "./shipyard.ts";

const MOST_COPIES = 12;

export default function Stock({ desk }: MakerProps) {
  const draft = useRolledDraft(desk, "spacerock/catalogue", { design: "", name: "", count: 1, npc: false });
  const { name, count, npc, seed } = draft.value;
  const catalogue = useLoad(() => once("spacerock/ships", () => api.get("spacerock/catalog/ships")), []);
  const design = catalogue.value?.ships.find((one) => one.name === draft.value.design);
  const build = async (signal: AbortSignal) => {
    if (!design) return undefined;
    const { about: _, ...plan } = design;
    return (await desk.tryOut("spacerock/ships:build", { ...plan, dice: draft.dice }, signal)).ship;
  };
  const built = useLoad(build, [design, seed]);
  const ship = built.isCurrent && !built.error ? built.value : undefined;
  const names = design ? namesForCopies(desk, name.trim() || design.name, count) : [];
  const things = ship ? names.map((one): NewThing => ({ kind: SHIP, value: { ...ship, name: one, npc } })) : [];
  return (
    <Screen title="A ready-made ship" back={backToMakers(desk, "spacerock")}>
      <div class="columns">
        <Panel title="Choose a design">
          <Loaded from={catalogue}>
            {({ ships }) => (
              <Picker
                of="designs"
                entries={ships}
                listing={(one) => ({ name: one.name, effect: one.about, price: one.size, isChosen: one === design })}
                onPick={(one) => draft.change({ design: one.name })}
              />
            )}
          </Loaded>
          <TextField
            label="Name"
            placeholder={design?.name}
            longest={190}
            value={name}
            onChange={(name) => draft.change({ name })}
          />
          {desk.isGamekeeper && (
            <Stepper
              label="How many"
              help={count > 1 ? listing(names) : undefined}
              min={1}
              max={MOST_COPIES}
              value={count}
              onChange={(count) => draft.change({ count })}
            />
          )}
          <NpcToggle desk={desk} help={ABOUT_NPC} value={npc} onChange={(npc) => draft.change({ npc })} />
        </Panel>
        {built.value && <Preview desk={desk} kind={SHIP} value={built.value} />}
      </div>
      <FootBar>
        <Problem error={built.error} />
        <AddAllToCast desk={desk} things={things} onAdded={draft.clear} />
      </FootBar>
    </Screen>
  );
}
