import type { onedice } from "/client/starkeeper.js";
import { Budget } from "../../../../kit/bars.tsx";
import { Select } from "../../../../kit/choices.tsx";
import { NumberField, TextField, Toggle } from "../../../../kit/fields.tsx";
import { Panel, Screen } from "../../../../kit/layout.tsx";
import { Loaded, TYPING_PAUSE, useLoad, Waiting } from "../../../../kit/load.tsx";
import { Picker } from "../../../../kit/picker.tsx";
import { Problem } from "../../../../kit/problems.tsx";
import { AddToCast, backToMakers } from "../../../cast/adding.tsx";
import { StartAgain, useDraft } from "../../../cast/draft.tsx";
import { Preview } from "../../../cast/preview.tsx";
import { type Step, Steps } from "../../../cast/steps.tsx";
import type { Desk } from "../../../desk/desk.ts";
import { NpcToggle } from "../../shared/fields.tsx";
import type { MakerProps } from "../../things.ts";
import { credits } from "../people/words.ts";
import { BLANK, type Build, type Built, nameFor, workOut } from "./building.ts";
import { ADVANCED, AGES, MOST_CREDITS, modelListing, useModels } from "./models.ts";
import { Catalogue, Fitted, improvementsIn } from "./outfitting.tsx";
import { officersIn, Stations, stillHere } from "./stations.tsx";

interface StepProps {
  desk: Desk;
  build: Build;
  built: Built | undefined;
  change(part: Partial<Build>): void;
}

export default function Builder({ desk, path }: MakerProps) {
  const draft = useDraft(desk, "onedice/ship", BLANK);
  const build = draft.value;
  const loading = useLoad((signal) => workOut(desk, build, signal), [build, desk.version.value], TYPING_PAUSE);
  const built = (build.model && loading.value) || undefined;
  const shared = { desk, build, built, change: draft.change };
  const posts = stillHere(desk, build.posts);
  const faults = Object.values(built?.faults ?? {});
  const overspent = overBudget(build, built);
  const budgets = built && <Price budget={build.budget} cost={built.ship.cost} />;
  const officers: Step = {
    key: "officers",
    label: "Officers",
    about: "These are optional. An officer's player works their stations, and the number is their bonus there.",
    toDo: [],
    isDone: posts.length > 0,
    body: <Stations desk={desk} posts={posts} onChange={(posts) => draft.change({ posts })} />,
    budgets,
  };
  const steps: Step[] = [
    {
      key: "model",
      label: "Model",
      about: "Strong is for attacks, Quick for acting first and for chases, and Defence is what an attack must beat.",
      toDo: build.model ? [] : ["Choose a model."],
      isDone: build.model !== "",
      body: <Model {...shared} />,
      budgets,
    },
    {
      key: "fittings",
      label: "Fittings",
      about: "These are optional. Choose one to fit it, and choose it again for another.",
      toDo: [...faults, ...overspent],
      isDone: improvementsIn(build.counts).length > 0 && !faults.length && !overspent.length,
      body: <Fittings {...shared} />,
      budgets,
    },
    ...(desk.isGamekeeper ? [officers] : []),
    {
      key: "name",
      label: "Name",
      about: "What is it called, and what does it have to spend?",
      toDo: [],
      isDone: build.name.trim() !== "",
      body: <Naming {...shared} />,
      budgets,
    },
  ];
  const isReady = loading.isCurrent && !loading.error && steps.every(({ toDo }) => !toDo.length);
  const finished = isReady && built ? { ...built.ship, officers: officersIn(posts) } : undefined;
  return (
    <Screen title="Build a ship" back={backToMakers(desk, "onedice")} actions={<StartAgain draft={draft} />}>
      <Problem error={loading.error} />
      <Steps
        steps={steps}
        current={path[0]}
        to={(key) => desk.to("cast", "add", "onedice", "ship", key)}
        beside={built ? <Preview desk={desk} kind="onedice.Ship" value={built.ship} /> : <NoSheetYet />}
        finish={<AddToCast desk={desk} kind="onedice.Ship" value={finished} onAdded={draft.clear} />}
      />
    </Screen>
  );
}

function NoSheetYet() {
  return (
    <Panel title="The sheet">
      <p class="muted">Choose a model, and its sheet is shown here.</p>
    </Panel>
  );
}

function overBudget({ budget }: Build, built: Built | undefined): string[] {
  const over = (built?.ship.cost ?? 0) - (budget ?? Infinity);
  return over > 0 ? [`It is ${credits(over)} over the budget.`] : [];
}

function Price({ budget, cost }: { budget: number | undefined; cost: number | undefined }) {
  if (cost === undefined) return <span class="muted">It has no price.</span>;
  if (budget !== undefined) return <Budget label="Credits" spent={cost} total={budget} />;
  return (
    <span aria-live="polite">
      Price: <strong class="figure">{credits(cost)}</strong>
    </span>
  );
}

function Model({ desk, build, change }: StepProps) {
  const loading = useModels(desk);
  const model = loading.value?.find(({ name }) => name === build.model);
  const describe = (one: onedice.ShipModel) => ({ ...modelListing(one), isChosen: one === model });
  return (
    <>
      <Loaded from={loading}>
        {(models) => (
          <Picker of="ships" entries={models} listing={describe} onPick={({ name }) => change({ model: name })} />
        )}
      </Loaded>
      {desk.isGamekeeper && model && !model.creature && (
        <div class="grid">
          <Select
            label="Built in the Age of"
            options={[{ value: "ERA_UNSPECIFIED", label: "The model's own" }, ...AGES]}
            value={build.era}
            onChange={(era) => change({ era })}
          />
          {model.techLevel !== ADVANCED && (
            <Toggle
              label="With advanced technology"
              help="It has a warp drive and energy weapons, and takes advanced fittings."
              value={build.isAdvanced}
              onChange={(isAdvanced) => change({ isAdvanced })}
            />
          )}
        </div>
      )}
    </>
  );
}

function Fittings({ build, built, change }: StepProps) {
  if (!build.model) return <p>Choose a model first, since it decides what fits and what that costs.</p>;
  if (!built) return <Waiting />;
  const outfit = {
    choices: built.choices,
    counts: build.counts,
    onChange: (counts: Build["counts"]) => change({ counts }),
  };
  return (
    <>
      <NumberField
        label="Budget, in credits"
        placeholder="No limit"
        min={0}
        max={MOST_CREDITS}
        value={build.budget}
        problem={overBudget(build, built)[0]}
        onChange={(budget) => change({ budget })}
      />
      <Catalogue {...outfit} isAnywhere />
      <h3 class="caption">Fitted</h3>
      <Fitted {...outfit} none="Nothing but what the model comes with." fault={(key) => built.faults[key]} />
      {built.warnings.map((warning) => (
        <p key={warning} class="help">
          {warning}
        </p>
      ))}
    </>
  );
}

function Naming({ desk, build, change }: StepProps) {
  return (
    <>
      <TextField
        label="The ship's name"
        placeholder={build.model && nameFor(desk, { ...build, name: "" })}
        longest={200}
        value={build.name}
        onChange={(name) => change({ name })}
      />
      <NumberField
        label="Credits in its purse"
        help="Fuel, repairs and refits are paid from it. A ship with no purse is never charged."
        placeholder="No purse"
        min={0}
        max={MOST_CREDITS}
        value={build.credits}
        onChange={(credits) => change({ credits })}
      />
      <TextField
        label="Notes"
        help="They go on the sheet."
        rows={4}
        longest={20000}
        value={build.notes}
        onChange={(notes) => change({ notes })}
      />
      <NpcToggle
        desk={desk}
        help="It is not the party's, and loses ties to their ships."
        value={build.npc}
        onChange={(npc) => change({ npc })}
      />
    </>
  );
}
