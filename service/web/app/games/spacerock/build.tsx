import { useMemo } from "preact/hooks";
import { StarkeeperError, type spacerock } from "/client/starkeeper.js";
import { Screen } from "../../../kit/layout.tsx";
import { Loaded, TYPING_PAUSE, useLoad } from "../../../kit/load.tsx";
import { faultIn, Problem } from "../../../kit/problems.tsx";
import { AddToCast, backToMakers } from "../../cast/adding.tsx";
import { type Draft, StartAgain, useRolledDraft } from "../../cast/draft.tsx";
import { Preview } from "../../cast/preview.tsx";
import { type Step, Steps } from "../../cast/steps.tsx";
import { step } from "../shared/parts.ts";
import type { MakerProps } from "../things.ts";
import { ABOUT_CREW, Crew } from "./crew.tsx";
import { ABOUT_MODULES, Modules } from "./modules.tsx";
import { Naming, Size, Stores, Tally } from "./parts.tsx";
import { SHIP, type ShipChoices, useChoices } from "./shipyard.ts";

const FIRST: spacerock.ShipInput = { size: "Small" };

interface Props extends MakerProps {
  draft: Draft<{ ship: spacerock.ShipInput; seed: string }>;
  /** The names of the modules that every new ship starts with. */
  standard: string[];
}

export default function Builder({ desk, path }: MakerProps) {
  const draft = useRolledDraft(desk, "spacerock/build", { ship: FIRST });
  const standardIn = ({ modules }: ShipChoices) => modules.filter((one) => one.standard).map(({ name }) => name);
  return (
    <Screen title="Build a ship" back={backToMakers(desk, "spacerock")} actions={<StartAgain draft={draft} />}>
      <Loaded from={useChoices(desk, FIRST)}>
        {(choices) => <Working desk={desk} path={path} draft={draft} standard={standardIn(choices)} />}
      </Loaded>
    </Screen>
  );
}

function Working({ desk, path, draft, standard }: Props) {
  const ship = useMemo(() => ({ modules: standard.map((name) => ({ name })), ...draft.value.ship }), [draft.value]);
  const build = (signal: AbortSignal) => {
    const modules = ship.modules?.map(({ name = "" }) => name);
    const plan = { ...ship, modules, without: standard, hiredCrew: 0, dice: { seed: draft.value.seed } };
    return desk.tryOut("spacerock/ships:build", plan, signal);
  };
  const built = useLoad(build, [ship], TYPING_PAUSE);
  const counting = useChoices(desk, ship);
  const change = (part: spacerock.ShipInput) => draft.change({ ship: { ...ship, ...part } });
  const fault = (field: string) => faultIn(built.error, field);
  const faults = (field: string) => [fault(field) ?? []].flat();
  const isIllegal = built.error instanceof StarkeeperError && built.error.reason === "ILLEGAL_BUILD";
  const isNamed = Boolean(ship.name?.trim());

  const stepsFor = (choices: ShipChoices): Step[] => {
    const shared = { desk, ship, choices, change, fault };
    const steps = [
      {
        key: "size",
        label: "Size",
        about:
          "Holds are room for modules and cargo. Movement is how far it flies in a turn, and Inertia is how much of that it takes to turn about.",
        toDo: faults("size"),
        isDone: true,
        body: <Size {...shared} />,
      },
      {
        key: "modules",
        label: "Modules",
        about: ABOUT_MODULES,
        toDo: faults("modules"),
        isDone: choices.fitted.some((module) => !module.standard),
        body: <Modules {...shared} />,
      },
      {
        key: "stores",
        label: "Stores",
        about: "With no fuel, it cannot jump away from a battle.",
        toDo: [],
        isDone: Boolean(ship.fuelRods),
        body: <Stores {...shared} />,
      },
      {
        key: "crew",
        label: "Crew",
        about: ABOUT_CREW,
        toDo: faults("crew"),
        isDone: (ship.crew?.length ?? 0) >= choices.minCrew,
        body: <Crew {...shared} />,
      },
      {
        key: "name",
        label: "Name and notes",
        about: "What is painted on its side?",
        toDo: isNamed ? [] : ["Give it a name."],
        isDone: true,
        body: (
          <>
            <Naming {...shared} />
            {choices.warnings.map((warning) => (
              <p key={warning} class="why-not">
                {warning}
              </p>
            ))}
          </>
        ),
      },
    ];
    const budgets = <Tally choices={choices} />;
    return steps.map((one) => step({ ...one, budgets }, one.isDone));
  };
  const finished = built.isCurrent && !built.error && isNamed ? built.value?.ship : undefined;
  return (
    <Loaded from={counting}>
      {(choices) => (
        <>
          {!isIllegal && <Problem error={built.error} />}
          <Steps
            steps={stepsFor(choices)}
            current={path[0]}
            to={(key) => desk.to("cast", "add", "spacerock", "build", key)}
            beside={built.value?.ship && <Preview desk={desk} kind={SHIP} value={built.value.ship} />}
            finish={<AddToCast desk={desk} kind={SHIP} value={finished} onAdded={draft.clear} />}
          />
        </>
      )}
    </Loaded>
  );
}
