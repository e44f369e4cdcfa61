import type { serenity } from "/client/starkeeper.js";
import { Select } from "../../../kit/choices.tsx";
import { useLoad } from "../../../kit/load.tsx";
import { api, once } from "../../api.ts";
import { useRolledDraft } from "../../cast/draft.tsx";
import { Generator } from "../shared/generator.tsx";
import type { MakerProps } from "../things.ts";
import { CHARACTER, LEVELS, levelWords } from "./words.ts";

const BLANK = { name: "", calling: "", level: "LEVEL_GREENHORN" as serenity.Level, npc: false };

export default function Generate({ desk }: MakerProps) {
  const draft = useRolledDraft(desk, "serenity/generate", BLANK);
  const { calling, level, npc, seed } = draft.value;
  const callings = useLoad(() => once("serenity/callings", () => api.get("serenity/catalog/callings")), []).value;
  const rolled = useLoad(
    (signal) => desk.tryOut("serenity/characters:generate", { calling, level, npc, dice: draft.dice }, signal),
    [calling, level, npc, seed],
  );
  const options = [
    { value: "", label: "Any calling", help: rolled.value && `The dice chose ${rolled.value.calling}.` },
    ...(callings?.callings ?? []).map(({ name, about }) => ({ value: name, label: name, help: about })),
  ];
  return (
    <Generator
      desk={desk}
      game="serenity"
      kind={CHARACTER}
      title="Roll up a character"
      draft={draft}
      rolled={{ ...rolled, value: rolled.value?.character }}
      npcHelp="They are not in the crew, and earn no plot points."
    >
      <div class="grid">
        <Select label="Calling" options={options} value={calling} onChange={(calling) => draft.change({ calling })} />
        <Select<serenity.Level>
          label="Level"
          help="A higher level has bigger dice."
          options={LEVELS.map((one) => ({ value: one, label: levelWords(one) }))}
          value={level}
          onChange={(level) => draft.change({ level })}
        />
      </div>
    </Generator>
  );
}
