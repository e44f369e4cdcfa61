import type { empires } from "/client/starkeeper.js";
import { Stepper } from "../../../kit/fields.tsx";
import { Screen } from "../../../kit/layout.tsx";
import { Problem } from "../../../kit/problems.tsx";
import { AddAllToCast, backToMakers } from "../../cast/adding.tsx";
import { type Draft, StartAgain, useDraft } from "../../cast/draft.tsx";
import { useEditing } from "../../cast/editor.tsx";
import { Preview } from "../../cast/preview.tsx";
import { Steps } from "../../cast/steps.tsx";
import { step } from "../shared/parts.ts";
import type { MakerProps } from "../things.ts";
import { AllegianceFields } from "./allegiance.tsx";
import { copiesOf, MOST_COPIES } from "./copies.ts";
import { type Realm, SHIP, WithRealm } from "./realm.tsx";
import { Fittings, faultsIn, Hull, Naming, Tally, useSurvey, Waiver } from "./ship-form.tsx";

const BLANK = { value: { hull: "Destroyer", drive: "Fusion-1" } as empires.ShipInput, count: 1, isFree: false };

export default function Designer({ desk, path }: MakerProps) {
  const draft = useDraft(desk, "empires/design", BLANK);
  return (
    <Screen title="Design a ship" back={backToMakers(desk, "empires")} actions={<StartAgain draft={draft} />}>
      <WithRealm desk={desk}>{(realm) => <Working realm={realm} current={path[0]} draft={draft} />}</WithRealm>
    </Screen>
  );
}

function Working({ realm, current, draft }: { realm: Realm; current: string | undefined; draft: Draft<typeof BLANK> }) {
  const { desk } = realm;
  const { value, count, isFree } = draft.value;
  const editing = useEditing(desk, SHIP, { value }, (changed) => draft.change({ value: changed }));
  const { revised } = editing;
  const survey = useSurvey(realm, editing);
  const shared = { realm, editing, survey, isFree };
  const toDo = (...fields: string[]) => (isFree ? [] : faultsIn(survey, ...fields));
  const isLegal = survey.isCurrent && !survey.error && !survey.value?.faults.length;
  const things = revised && editing.isSound && (isLegal || isFree) ? copiesOf(desk, revised, count) : [];
  const steps = [
    {
      key: "empire",
      label: "Owner",
      about: "Whose is it? An empire's technology sets the level of what it can fit.",
      toDo: [],
      isDone: Boolean(value.empire),
      body: <AllegianceFields realm={realm} value={value} onChange={editing.change} />,
    },
    {
      key: "hull",
      label: "Hull and drive",
      about: "The hull is free, and its slots are room for fittings. A gravitic drive takes one of them.",
      toDo: toDo("drive", "electronics"),
      isDone: true,
      body: <Hull {...shared} />,
    },
    {
      key: "fittings",
      label: "Fittings",
      about: "Hits take the armour first, and then the fittings from the last to the first.",
      toDo: toDo("hull", "fittings", "technology"),
      isDone: Boolean(value.fittings?.length),
      body: (
        <>
          <Fittings {...shared} />
          {desk.isGamekeeper && <Waiver value={isFree} onChange={(isFree) => draft.change({ isFree })} />}
        </>
      ),
    },
    {
      key: "name",
      label: "Name and notes",
      about: "All of this can be left out.",
      toDo: [],
      isDone: Boolean(value.name),
      body: (
        <>
          <Naming {...shared} />
          <Stepper
            label="How many"
            help="Copies are numbered. Only the first has the commander."
            min={1}
            max={MOST_COPIES}
            value={count}
            onChange={(count) => draft.change({ count })}
          />
        </>
      ),
    },
  ];
  const budgets = <Tally figures={revised?.figures} />;
  return (
    <>
      <Problem error={editing.error ?? survey.error} />
      <Steps
        steps={steps.map((one) => step({ ...one, budgets }, one.isDone))}
        current={current}
        to={(key) => desk.to("cast", "add", "empires", "design", key)}
        beside={revised && <Preview desk={desk} kind={SHIP} value={revised} />}
        finish={<AddAllToCast desk={desk} things={things} onAdded={draft.clear} />}
      />
    </>
  );
}
