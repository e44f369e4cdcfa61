import { useMemo } from "preact/hooks";
import { Budget } from "../../../../kit/bars.tsx";
import { Screen } from "../../../../kit/layout.tsx";
import { Loaded, TYPING_PAUSE, useLoad } from "../../../../kit/load.tsx";
import { faultIn, Problem } from "../../../../kit/problems.tsx";
import { counted } from "../../../../kit/words.ts";
import { AddToCast, backToMakers } from "../../../cast/adding.tsx";
import { type Draft, StartAgain, useDraft } from "../../../cast/draft.tsx";
import { Preview } from "../../../cast/preview.tsx";
import { Steps } from "../../../cast/steps.tsx";
import { step } from "../../shared/parts.ts";
import type { MakerProps } from "../../things.ts";
import { Abilities, Job, Kit, Naming, Species } from "./build-steps.tsx";
import { BLANK, type Build, type Built, scoresOf, workOut } from "./building.ts";
import { type Catalogue, useCatalogue } from "./catalogue.ts";
import { useBasket } from "./market.tsx";
import { isPower, SkillSteppers, totalOf } from "./spending.tsx";
import { ABILITIES, sentences } from "./words.ts";

export default function Builder({ desk, path }: MakerProps) {
  const draft = useDraft(desk, "onedice/build", BLANK);
  return (
    <Screen title="Build an Adventurer" back={backToMakers(desk, "onedice")} actions={<StartAgain draft={draft} />}>
      <Loaded from={useCatalogue(desk)}>
        {(catalogue) => <Working desk={desk} path={path} draft={draft} catalogue={catalogue} />}
      </Loaded>
    </Screen>
  );
}

interface Props extends MakerProps {
  draft: Draft<Build>;
  catalogue: Catalogue;
}

function Working(props: Props) {
  const { desk, draft, catalogue } = props;
  const loading = useLoad(
    (signal) => workOut(desk, draft.value, catalogue, signal),
    [draft.value, catalogue],
    TYPING_PAUSE,
  );
  return (
    <Loaded from={loading}>
      {(built) => (
        <>
          <Problem error={loading.error} />
          <AllSteps {...props} built={built} isCurrent={loading.isCurrent && !loading.error} />
        </>
      )}
    </Loaded>
  );
}

function pointsToDo(left: number, noun: string): string[] {
  if (!left) return [];
  return [left > 0 ? `Spend ${counted(left, `more ${noun}`)}.` : `Take back ${counted(-left, noun)}.`];
}

function AllSteps({ desk, path, draft, catalogue, built, isCurrent }: Props & { built: Built; isCurrent: boolean }) {
  const build = draft.value;
  const { allowance, character, fault, finished } = built;
  const basket = useBasket(desk, character, build.purchases);
  const equipped = basket.loading.value?.after;
  const sheet = useMemo(
    () => equipped && { ...equipped, name: equipped.name || "Your Adventurer", credits: Math.max(basket.left, 0) },
    [equipped, basket.left],
  );
  const shared = { desk, build, built, catalogue, change: draft.change };
  const faults = (...fields: string[]) => fields.flatMap((field) => faultIn(fault, field) ?? []);

  const scores = scoresOf(build, allowance);
  const abilitiesLeft = allowance.abilityPoints - totalOf(scores);
  const skillsLeft = allowance.skillPoints - totalOf(build.skills);
  const skillBudget = <Budget label="Skill Points" spent={totalOf(build.skills)} total={allowance.skillPoints} />;
  const powers = allowance.skills.filter(isPower);
  const ordinary = allowance.skills.filter((skill) => !isPower(skill));
  const faultsOf = (skills: typeof powers) => faults(...skills.map(({ name }) => `skills["${name}"]`));
  const steppers = (skills: typeof powers) => (
    <SkillSteppers
      skills={skills}
      points={build.skills}
      left={skillsLeft}
      error={fault}
      onChange={(skills) => draft.change({ skills })}
    />
  );
  const powersTaken = powers.filter(({ name }) => build.skills[name]).length;
  const powersDue = (catalogue.jobs.find(({ name }) => name === character?.job)?.psiChoices ?? 0) - powersTaken;
  const hasPsionics = Boolean(allowance.most?.psi) || powersTaken > 0;
  const lacksJob = !build.job && faults("job").length > 0;

  const psionics = step(
    {
      key: "psionics",
      label: "Psionics",
      about: scores.psi
        ? "Powers are skills that are rolled with Psi. They share the Skill Points with the others."
        : "Powers of the mind are optional. To have some, go back to Abilities and put a point on Psi.",
      toDo: [...faultsOf(powers), ...(powersDue > 0 ? [`Their job needs ${counted(powersDue, "more power")}.`] : [])],
      body: (scores.psi > 0 || powersTaken > 0) && steppers(powers),
      budgets: scores.psi > 0 && skillBudget,
    },
    scores.psi ? powersTaken > 0 || !skillsLeft : !abilitiesLeft,
  );
  const steps = [
    step({
      key: "species",
      label: "Species",
      about: "Humans are the most flexible. The others have gifts and limits of their own.",
      toDo: faults("species"),
      body: <Species {...shared} />,
    }),
    step({
      key: "abilities",
      label: "Abilities",
      about:
        "Every roll is one die, plus an ability, plus a skill. An ability of 1 is poor, 2 is average and 3 is good.",
      toDo: [...faults(...ABILITIES), ...pointsToDo(abilitiesLeft, "Ability Point")],
      body: <Abilities {...shared} />,
      budgets: <Budget label="Ability Points" spent={totalOf(scores)} total={allowance.abilityPoints} />,
    }),
    step({
      key: "job",
      label: "Job",
      about: "A job gives the first skills, each at rank 1, and decides how much money there is to start with.",
      toDo: lacksJob ? ["Choose a job."] : faults("job", "jobChoice"),
      body: <Job {...shared} />,
    }),
    step({
      key: "skills",
      label: "Skills",
      about: sentences(
        "Each Skill Point buys a rank, and each rank adds 1 to rolls with that skill. Most can be tried without any.",
        scores.psi > 0 && "Keep some points for powers, which are the next step.",
      ),
      toDo: [...faultsOf(ordinary), ...pointsToDo(skillsLeft, "Skill Point")],
      body: steppers(ordinary),
      budgets: skillBudget,
    }),
    ...(hasPsionics ? [psionics] : []),
    step(
      {
        key: "kit",
        label: "Money and kit",
        about: "Everyone starts with one weapon and one outfit for nothing, and rolls for money to buy the rest.",
        toDo: [
          ...faults("weapon", "outfit", "purchases"),
          ...(basket.left < 0 && !faults("purchases").length ? ["They cannot afford all that is in the basket."] : []),
          ...(build.die ? [] : ["Roll for their money."]),
        ],
        body: <Kit {...shared} basket={basket} />,
        budgets: build.die > 0 && <Budget label="Credits" spent={basket.total} total={basket.purse} />,
      },
      build.die > 0,
    ),
    step({
      key: "name",
      label: "Name and notes",
      about: "Who are they, and what brought them to the stars?",
      toDo: build.name.trim() ? [] : ["Give them a name."],
      body: <Naming {...shared} />,
    }),
  ];
  const isReady = isCurrent && build.name.trim() !== "" && build.die > 0;
  const hasUnplacedFault = isCurrent && steps.every(({ toDo }) => !toDo.length);
  return (
    <>
      {hasUnplacedFault && <Problem error={fault} />}
      <Steps
        steps={steps}
        current={path[0]}
        to={(key) => desk.to("cast", "add", "onedice", "build", key)}
        beside={sheet && <Preview desk={desk} kind="onedice.Character" value={sheet} />}
        finish={
          <AddToCast
            desk={desk}
            kind="onedice.Character"
            value={isReady ? finished : undefined}
            onAdded={draft.clear}
          />
        }
      />
    </>
  );
}
