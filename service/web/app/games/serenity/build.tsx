import type { serenity } from "/client/starkeeper.js";
import { Choice } from "../../../kit/choices.tsx";
import { Screen } from "../../../kit/layout.tsx";
import { Loaded } from "../../../kit/load.tsx";
import { Problem } from "../../../kit/problems.tsx";
import { counted, listing } from "../../../kit/words.ts";
import { AddToCast, backToMakers } from "../../cast/adding.tsx";
import { type Draft, StartAgain, useDraft } from "../../cast/draft.tsx";
import { useEditing } from "../../cast/editor.tsx";
import { Preview } from "../../cast/preview.tsx";
import { Steps } from "../../cast/steps.tsx";
import { step } from "../shared/parts.ts";
import type { MakerProps } from "../things.ts";
import { type Catalogue, useCatalogue } from "./catalogue.ts";
import { Attributes, MartialArts, Skills, Traits } from "./edit-dice.tsx";
import { Kit } from "./edit-kit.tsx";
import { NameField, NotesFields } from "./edit-state.tsx";
import { SINGLE_DICE } from "./fields.tsx";
import { LevelChoice, PointsBudget, PointsFault, pointsLeft, usePoints } from "./points.tsx";
import { ALL_AVERAGE, CHARACTER } from "./words.ts";

const BLANK: { value: serenity.CharacterInput } = { value: { level: "LEVEL_GREENHORN", ...ALL_AVERAGE } };

export default function Builder({ desk, path }: MakerProps) {
  const draft = useDraft(desk, "serenity/build", BLANK);
  return (
    <Screen title="Build a character" back={backToMakers(desk, "serenity")} actions={<StartAgain draft={draft} />}>
      <Loaded from={useCatalogue(desk)}>
        {(catalogue) => <AllSteps desk={desk} path={path} draft={draft} catalogue={catalogue} />}
      </Loaded>
    </Screen>
  );
}

function AllSteps({ desk, path, draft, catalogue }: MakerProps & { draft: Draft<typeof BLANK>; catalogue: Catalogue }) {
  const editing = useEditing(desk, CHARACTER, draft.value, (value) => draft.change({ value }));
  const { value, revised, change, fault } = editing;
  const counting = usePoints(desk, value);
  const { attributes, skills, levels = [] } = counting.value ?? {};
  const faults = (...fields: string[]) => fields.flatMap((field) => fault(field) ?? []);
  const unspent = Object.entries({ attribute: pointsLeft(attributes), skill: pointsLeft(skills) })
    .filter(([, left]) => left > 0)
    .map(([kind, left]) => counted(left, `${kind} point`));
  const steps = [
    step({
      key: "level",
      label: "Level",
      about: "How seasoned are they? A crew usually starts at one level, which the Gamekeeper names.",
      toDo: [],
      body: <LevelChoice levels={levels} value={value.level} onChange={(level) => change({ level })} />,
    }),
    step(
      {
        key: "attributes",
        label: "Attributes",
        about:
          "Every roll adds an attribute's die to a skill's. A d6 is average. A die costs its size, so a d8 is 8 points.",
        toDo: attributes?.fault ? [attributes.fault] : [],
        body: (
          <>
            <Attributes value={value} change={change} />
            <PointsFault points={attributes} />
          </>
        ),
        budgets: <PointsBudget label="Attribute points" points={attributes} />,
      },
      attributes !== undefined && !pointsLeft(attributes),
    ),
    step(
      {
        key: "skills",
        label: "Skills",
        about: "A die costs its size here too. Athletics is what they dodge with, so nearly everyone wants some.",
        toDo: [...(skills?.fault ? [skills.fault] : []), ...faults("skills", "styles")],
        body: (
          <>
            <Skills editing={editing} catalogue={catalogue} />
            <p class="help">
              A martial art has its own die, and costs only the amount by which that die is bigger than its combat
              skill.
            </p>
            <MartialArts editing={editing} />
            <PointsFault points={skills} />
          </>
        ),
        budgets: <PointsBudget label="Skill points" points={skills} />,
      },
      skills !== undefined && !pointsLeft(skills),
    ),
    step({
      key: "traits",
      label: "Traits",
      about: "When a trait matters to a roll, its die is added or taken away. Traits cost no points.",
      toDo: [...(value.storiedPast ? [] : ["Choose a die for their Storied Past."]), ...faults("traits")],
      body: (
        <>
          <Choice
            label="Storied Past"
            help="Everyone has a history, which sometimes helps and sometimes hinders. The bigger the die, the more it matters."
            options={SINGLE_DICE.map((die) => ({ value: die, label: die }))}
            value={value.storiedPast}
            onChange={(storiedPast) => change({ storiedPast })}
          />
          <Traits editing={editing} />
        </>
      ),
    }),
    step(
      {
        key: "kit",
        label: "Kit",
        about: "Kit costs no points. Agree with the Gamekeeper what they start with.",
        toDo: faults("weapons", "armour", "gear"),
        body: <Kit editing={editing} catalogue={catalogue} />,
      },
      Boolean(value.weapons?.length || value.armour?.length || value.gear?.length),
    ),
    step({
      key: "name",
      label: "Name and notes",
      about: "Who are they, and what are they running from?",
      toDo: value.name?.trim() ? [] : ["Give them a name."],
      body: (
        <>
          <NameField value={value} change={change} />
          <NotesFields desk={desk} value={value} change={change} />
          {unspent.length > 0 && <p class="help">They still have {listing(unspent)}, which they can spend later.</p>}
        </>
      ),
    }),
  ];
  const hasNothingToDo = steps.every(({ toDo }) => !toDo.length);
  const isReady = hasNothingToDo && editing.isSound && counting.isCurrent && !counting.error;
  return (
    <>
      {hasNothingToDo && <Problem error={editing.error ?? counting.error} />}
      <Steps
        steps={steps}
        current={path[0]}
        to={(key) => desk.to("cast", "add", "serenity", "build", key)}
        beside={revised && <Preview desk={desk} kind={CHARACTER} value={revised} />}
        finish={<AddToCast desk={desk} kind={CHARACTER} value={isReady ? revised : undefined} onAdded={draft.clear} />}
      />
    </>
  );
}
