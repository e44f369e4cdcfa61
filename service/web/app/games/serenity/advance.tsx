import type { serenity } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { confirm } from "../../../kit/dialog.tsx";
import { FootBar, Panel, Screen } from "../../../kit/layout.tsx";
import { Loaded } from "../../../kit/load.tsx";
import { showOutcome } from "../../../kit/notify.ts";
import { Problem } from "../../../kit/problems.tsx";
import { capitalised } from "../../../kit/words.ts";
import { goInstead } from "../../address.ts";
import { useDraft } from "../../cast/draft.tsx";
import { backToSheet } from "../../cast/sheet.tsx";
import { type Desk, ref } from "../../desk/desk.ts";
import { useSheet } from "../shared/sheets.ts";
import type { ToolProps } from "../things.ts";
import { useCatalogue } from "./catalogue.ts";
import { DieStepper, NO_DIE, stepOf } from "./fields.tsx";
import { LevelChoice, PointsBudget, PointsFault, pointsLeft, usePoints } from "./points.tsx";
import { ATTRIBUTES, CHARACTER, LEVELS, levelWords } from "./words.ts";
import "../shared/shared.css";

type Dice = Record<string, string>;

const BLANK = { level: null as serenity.Level | null, attributes: {} as Dice, skills: {} as Dice };

export default function Advance({ desk, id }: ToolProps) {
  const loading = useSheet(desk, CHARACTER, id);
  const back = backToSheet(desk, id);
  return (
    <Screen
      title={`Advance ${back.label}`}
      about="Spend the points that their level has left on bigger dice."
      back={back}
    >
      <Loaded from={loading}>{(character) => <Form desk={desk} id={id} character={character} />}</Loaded>
    </Screen>
  );
}

/** Return those of the chosen dice that are bigger than the sheet's. */
function raised(chosen: Dice, held: Dice): Dice {
  return Object.fromEntries(Object.entries(chosen).filter(([name, die]) => stepOf(die) > stepOf(held[name])));
}

function Form({ desk, id, character }: { desk: Desk; id: string; character: serenity.Character }) {
  const draft = useDraft(desk, `advance/${id}`, BLANK);
  const catalogue = useCatalogue(desk);
  const held = {
    attributes: Object.fromEntries(ATTRIBUTES.map((name) => [name, character[name] ?? NO_DIE])),
    skills: character.skills ?? {},
  };
  const dice = {
    attributes: raised(draft.value.attributes, held.attributes),
    skills: raised(draft.value.skills, held.skills),
  };
  const levelHeld = LEVELS.find((one) => one === character.level) ?? LEVELS[0];
  const level = draft.value.level ?? levelHeld;
  const counting = usePoints(desk, {
    ...character,
    ...dice.attributes,
    level,
    skills: { ...held.skills, ...dice.skills },
  });
  const points = counting.value;
  const kinds = (["attributes", "skills"] as const).filter((kind) => Object.keys(dice[kind]).length);
  const isLegal = counting.isCurrent && !counting.error && kinds.every((kind) => !points?.[kind]?.fault);
  const isSpent = points && !kinds.length && pointsLeft(points.attributes) <= 0 && pointsLeft(points.skills) <= 0;
  const advance = async () => {
    const warning = "Only the Gamekeeper can make a die smaller again.";
    if (!desk.isGamekeeper && !(await confirm("Spend these points?", warning, "Spend them"))) return;
    const request = { character: ref(id), ...dice, level: level === levelHeld ? undefined : level };
    showOutcome(await desk.call("serenity/characters:train", request));
    draft.clear();
    goInstead(desk.to("cast", id));
  };
  const steppers = (kind: keyof typeof dice, names: readonly string[]) => (
    <div class="steppers">
      {names.map((name) => (
        <DieStepper
          key={name}
          label={capitalised(name)}
          help={dice[kind][name] && `Up from ${held[kind][name] ?? NO_DIE}`}
          least={held[kind][name] ?? NO_DIE}
          value={dice[kind][name] ?? held[kind][name]}
          onChange={(die) => draft.change({ [kind]: { ...dice[kind], [name]: die } })}
        />
      ))}
    </div>
  );
  return (
    <>
      <Panel title="Level">
        {desk.isGamekeeper ? (
          <LevelChoice levels={points?.levels ?? []} value={level} onChange={(level) => draft.change({ level })} />
        ) : (
          <p>They are a {levelWords(level)}.</p>
        )}
        {isSpent && <p class="muted">Every point is spent. The Gamekeeper gives more by raising their level.</p>}
      </Panel>
      <Panel title="Attributes">{steppers("attributes", ATTRIBUTES)}</Panel>
      <Panel title="Skills">
        <Loaded from={catalogue}>{({ skills }) => steppers("skills", skills)}</Loaded>
      </Panel>
      <FootBar>
        <Problem error={counting.error} />
        {kinds.map((kind) => (
          <PointsFault key={kind} points={points?.[kind]} />
        ))}
        <PointsBudget label="Attributes" points={points?.attributes} />
        <PointsBudget label="Skills" points={points?.skills} />
        <Button look="primary" disabled={!isLegal || (!kinds.length && level === levelHeld)} onPress={advance}>
          Advance
        </Button>
      </FootBar>
    </>
  );
}
