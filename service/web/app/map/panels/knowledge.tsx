// Setting what players know.
import { Eye } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../../kit/button.tsx";
import { Choice } from "../../../kit/choices.tsx";
import { confirm } from "../../../kit/dialog.tsx";
import { report } from "../../../kit/notify.ts";
import { counted, figure } from "../../../kit/words.ts";
import type { Knowledge, Place } from "../chart.ts";
import { KNOWLEDGE, knowledgeWords } from "../codes.ts";
import type { KeptMap } from "../kept-map.ts";

export const SHORT_KNOWLEDGE = KNOWLEDGE.map(({ value, label }) => ({ value, label }));

export function PlaceKnowledge({ map, place }: { map: KeptMap; place: Place }) {
  /** The user's choice is shown until the map has been read again. */
  const [chosen, setChosen] = useState<{ knowledge: Knowledge; of: Place }>();
  const mark = (knowledge: Knowledge) => {
    setChosen({ knowledge, of: place });
    map.reveal({ ids: [place.id], knowledge }, `${place.label} is now ${knowledgeWords(knowledge)}.`).catch((error) => {
      setChosen(undefined);
      report(error);
    });
  };
  const value = chosen?.of === place ? chosen.knowledge : place.knowledge;
  return <Choice label="To players it is" options={SHORT_KNOWLEDGE} value={value} onChange={mark} />;
}

interface MarkProps {
  label: string;
  disabled?: boolean;
  onMark(knowledge: Knowledge): Promise<void>;
}

export function MarkButtons({ label, disabled, onMark }: MarkProps) {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="row">
        {KNOWLEDGE.map(({ value, label, help }) => (
          <Button key={value} hint={help} disabled={disabled} onPress={() => onMark(value)}>
            {label}
          </Button>
        ))}
      </div>
    </fieldset>
  );
}

/** Return how many places there are of each mark, such as `3 places: 1 hidden, 2 known.` */
export function tally(places: readonly Place[]): string {
  const counts = KNOWLEDGE.flatMap(({ value }) => {
    const { length } = places.filter(({ knowledge }) => knowledge === value);
    return length ? [`${length === places.length ? "all" : figure(length)} ${knowledgeWords(value)}`] : [];
  });
  return places.length ? `${counted(places.length, "place")}: ${counts.join(", ")}.` : "No places yet.";
}

export function ShowMap({ map }: { map: KeptMap }) {
  const show = async () => {
    if (!(await confirm("Show the map to players?", "They will see every place that is not hidden.", "Show it")))
      return;
    await map.reveal({ map: true, knowledge: "CHART_KNOWLEDGE_KNOWN" }, "Players can now see the map.");
  };
  return (
    <Button look="primary" icon={Eye} onPress={show}>
      Show the map to players
    </Button>
  );
}
