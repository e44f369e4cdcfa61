import { Select } from "../../../kit/choices.tsx";
import { useLoad } from "../../../kit/load.tsx";
import { useRolledDraft } from "../../cast/draft.tsx";
import { Generator } from "../shared/generator.tsx";
import type { MakerProps } from "../things.ts";
import { ABOUT_NPC } from "./parts.tsx";
import { SHIP, useSizes } from "./shipyard.ts";

export default function Generate({ desk }: MakerProps) {
  const draft = useRolledDraft(desk, "spacerock/generate", { name: "", size: "", npc: false });
  const { size, npc, seed } = draft.value;
  const generate = (signal: AbortSignal) =>
    desk.tryOut("spacerock/ships:generate", { size, npc, dice: draft.dice }, signal);
  const rolled = useLoad(generate, [size, npc, seed]);
  const sizes = [{ value: "", label: "Any" }, ...useSizes(desk).map((one) => ({ value: one.name, label: one.name }))];
  return (
    <Generator
      desk={desk}
      game="spacerock"
      kind={SHIP}
      title="Roll up a ship"
      draft={draft}
      rolled={{ ...rolled, value: rolled.value?.ship }}
      npcHelp={ABOUT_NPC}
    >
      <p class="muted">The dice choose the rest. You can refit it afterwards.</p>
      <Select label="Size" options={sizes} value={size} onChange={(size) => draft.change({ size })} />
    </Generator>
  );
}
