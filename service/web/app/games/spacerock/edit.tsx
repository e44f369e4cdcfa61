import type { spacerock } from "/client/starkeeper.js";
import { type Option, Select } from "../../../kit/choices.tsx";
import { NumberField, Toggle } from "../../../kit/fields.tsx";
import { Panel } from "../../../kit/layout.tsx";
import { Loaded } from "../../../kit/load.tsx";
import { type Editing, Editor } from "../../cast/editor.tsx";
import type { Desk } from "../../desk/desk.ts";
import type { ToolProps } from "../things.ts";
import { ABOUT_CREW, Crew } from "./crew.tsx";
import { ABOUT_MODULES, Modules } from "./modules.tsx";
import { Naming, Size, Stores, Tally } from "./parts.tsx";
import { SHIP, useChoices } from "./shipyard.ts";
import "./spacerock.css";
import "../shared/shared.css";
import { PrivateNotes } from "../shared/fields.tsx";
import { chosenPart } from "../shared/parts.ts";

type ShipEditing = Editing<spacerock.ShipInput>;

const LABELS = { ship: "Ship", modules: "Modules", stores: "Stores", crew: "Crew", figures: "Figures" };
const SCORES = [
  ["hull", "Hull now"],
  ["maxHull", "Full Hull"],
  ["shields", "Shields now"],
  ["maxShields", "Full Shields"],
  ["engines", "Engines now"],
  ["maxEngines", "Full Engines"],
  ["systems", "Systems now"],
  ["maxSystems", "Full Systems"],
  ["energy", "Energy now"],
  ["maxEnergy", "Full Energy"],
] as const;
const BUILD = [
  ["armour", "Armour", 0, 3],
  ["holds", "Holds", 0, 200],
  ["movement", "Movement", 0, 50],
  ["inertia", "Inertia", 0, 50],
  ["minCrew", "Least crew", 0, 60],
  ["maxCrew", "Most crew", 1, 60],
] as const;
const CONDITIONS: Option<spacerock.ModuleCondition>[] = [
  { value: "MODULE_CONDITION_WORKING", label: "Working" },
  { value: "MODULE_CONDITION_DAMAGED", label: "Damaged" },
  { value: "MODULE_CONDITION_DESTROYED", label: "Destroyed" },
];

export default function Edit({ desk, id, path: [part = ""] }: ToolProps) {
  const current = chosenPart(LABELS, part);
  return (
    <Editor<spacerock.ShipInput> desk={desk} kind={SHIP} id={id} parts={{ labels: LABELS, current }}>
      {(editing) =>
        current === "figures" ? <Figures editing={editing} /> : <Part desk={desk} editing={editing} part={current} />
      }
    </Editor>
  );
}

function Part({ desk, editing, part }: { desk: Desk; editing: ShipEditing; part: string }) {
  const { value: ship, change, fault } = editing;
  return (
    <Loaded from={useChoices(desk, ship)}>
      {(choices) => {
        const shared = { desk, ship, choices, change, fault };
        return (
          <>
            <div class="ship-tally">
              <Tally choices={choices} was={ship.cost} />
            </div>
            <Panel title={LABELS[part as keyof typeof LABELS]}>
              {part === "ship" && <Naming {...shared} />}
              {part === "ship" && (
                <PrivateNotes
                  desk={desk}
                  value={ship.gamekeeperNotes}
                  onChange={(gamekeeperNotes) => change({ gamekeeperNotes })}
                />
              )}
              {part === "ship" && <Size {...shared} />}
              {part === "modules" && <p class="muted">{ABOUT_MODULES}</p>}
              {part === "modules" && <Modules {...shared} />}
              {part === "stores" && <Stores {...shared} />}
              {part === "crew" && <p class="muted">{ABOUT_CREW}</p>}
              {part === "crew" && <Crew {...shared} />}
            </Panel>
          </>
        );
      }}
    </Loaded>
  );
}

function Figures({ editing: { value, change, shown, fault } }: { editing: ShipEditing }) {
  const modules = value.modules ?? [];
  const box = (field: (typeof SCORES | typeof BUILD)[number][0], label: string, min: number, max: number) => (
    <NumberField
      key={field}
      label={label}
      min={min}
      max={max}
      problem={fault(field)}
      value={shown(field)}
      onChange={(figure) => change({ [field]: figure })}
    />
  );
  return (
    <>
      <Panel title="Figures">
        <p class="muted">
          A figure that you type stays through a refit. Empty its box, and it follows the rules again.
        </p>
        <div class="figure-pairs">
          {SCORES.map(([field, label]) => box(field, label, 0, 1000))}
          {BUILD.map(([field, label, min, max]) => box(field, label, min, max))}
        </div>
      </Panel>
      <Panel title="Damage">
        <Toggle
          label="The engines have failed"
          value={value.enginesFailed ?? false}
          onChange={(enginesFailed) => change({ enginesFailed })}
        />
        <div class="pairs">
          {modules.map((module, place) => (
            <Select
              key={place}
              label={module.name ?? ""}
              options={CONDITIONS}
              value={module.condition ?? "MODULE_CONDITION_WORKING"}
              onChange={(condition) => change({ modules: modules.with(place, { ...module, condition }) })}
            />
          ))}
        </div>
      </Panel>
    </>
  );
}
