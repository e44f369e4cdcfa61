import type { adventure } from "/client/starkeeper.js";
import { Toggle } from "../../../kit/fields.tsx";
import { Panel } from "../../../kit/layout.tsx";
import { Loaded } from "../../../kit/load.tsx";
import { type Editing, Editor } from "../../cast/editor.tsx";
import type { Desk } from "../../desk/desk.ts";
import { chosenPart } from "../shared/parts.ts";
import type { ToolProps } from "../things.ts";
import { CHARACTER, useCatalogue, VEHICLE } from "./catalogue.ts";
import { ATTRIBUTES, type Figure, Figures, IN_ACTION, LIMITS, Naming, Skills } from "./figures.tsx";
import { DAMAGE, VehicleForm } from "./vehicle.tsx";

const LABELS = { figures: "Figures", skills: "Skills", health: "Health" };
const HARM: Figure<adventure.CharacterInput>[] = [
  { field: "hitPoints", label: "Hit Points left", max: 1000 },
  { field: "stunPoints", label: "Stun Points left", max: 1000 },
  { field: "stress", label: "Stress", max: 100 },
  { field: "injuries", label: "Injuries", max: 20 },
];
const TOKENS: Figure<adventure.CharacterInput>[] = [
  { field: "focusTokens", label: "Focus tokens", max: 100 },
  { field: "targetLocks", label: "Target Locks", max: 100 },
];

export default function Edit({ desk, id, path: [asked = ""] }: ToolProps) {
  if (desk.views.value.get(id)?.kind === VEHICLE) {
    return (
      <Editor<adventure.VehicleInput> desk={desk} kind={VEHICLE} id={id}>
        {(editing) => (
          <>
            <VehicleForm editing={editing} />
            <Panel title="Damage">
              <Figures editing={editing} figures={DAMAGE} />
            </Panel>
          </>
        )}
      </Editor>
    );
  }
  const part = chosenPart(LABELS, asked);
  return (
    <Editor<adventure.CharacterInput> desk={desk} kind={CHARACTER} id={id} parts={{ labels: LABELS, current: part }}>
      {(editing) => <Part desk={desk} part={part} editing={editing} />}
    </Editor>
  );
}

function Part({ desk, part, editing }: { desk: Desk; part: string; editing: Editing<adventure.CharacterInput> }) {
  const { value, change } = editing;
  const catalogue = useCatalogue(desk);
  if (part === "skills") {
    return (
      <Panel title="Skills">
        <Loaded from={catalogue}>
          {({ skills }) => (
            <Skills skills={skills} ranks={value.skills ?? {}} onChange={(skills) => change({ skills })} />
          )}
        </Loaded>
      </Panel>
    );
  }
  if (part === "health") {
    return (
      <>
        <Panel title="As they are now">
          <Figures editing={editing} figures={HARM} />
          <Toggle
            label="Impaired"
            help="Movement and Defence are halved."
            value={value.impaired ?? false}
            onChange={(impaired) => change({ impaired })}
          />
        </Panel>
        <Panel title="At their best">
          <Figures editing={editing} figures={LIMITS} />
        </Panel>
      </>
    );
  }
  return (
    <>
      <Panel title="Who they are">
        <Naming desk={desk} editing={editing} />
      </Panel>
      <Panel title="Attributes">
        <Figures editing={editing} figures={ATTRIBUTES} />
      </Panel>
      <Panel title="In action">
        <Figures editing={editing} figures={[...IN_ACTION, ...TOKENS]} />
      </Panel>
    </>
  );
}
