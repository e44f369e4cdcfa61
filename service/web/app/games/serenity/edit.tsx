import type { serenity } from "/client/starkeeper.js";
import { Panel } from "../../../kit/layout.tsx";
import { Loaded } from "../../../kit/load.tsx";
import { Editor } from "../../cast/editor.tsx";
import type { Desk } from "../../desk/desk.ts";
import { chosenPart } from "../shared/parts.ts";
import type { ToolProps } from "../things.ts";
import { useCatalogue } from "./catalogue.ts";
import { Attributes, MartialArts, type PartProps, Skills, Traits } from "./edit-dice.tsx";
import { Kit } from "./edit-kit.tsx";
import { Health, Identity, NotesFields } from "./edit-state.tsx";
import { DieStepper, NO_DIE } from "./fields.tsx";
import { PointsBudget, usePoints } from "./points.tsx";
import { ShipForm } from "./ship.tsx";
import { CHARACTER, SHIP } from "./words.ts";

const LABELS = { dice: "Dice", skills: "Skills", kit: "Kit", health: "Health", notes: "Notes" };

export default function Edit({ desk, id, path: [asked = ""] }: ToolProps) {
  const catalogue = useCatalogue(desk);
  if (desk.views.value.get(id)?.kind === SHIP) {
    return (
      <Editor<serenity.ShipInput> desk={desk} kind={SHIP} id={id}>
        {(editing) => <ShipForm desk={desk} editing={editing} isKept />}
      </Editor>
    );
  }
  const part = chosenPart(LABELS, asked);
  return (
    <Editor<serenity.CharacterInput> desk={desk} kind={CHARACTER} id={id} parts={{ labels: LABELS, current: part }}>
      {(editing) => (
        <Loaded from={catalogue}>
          {(lists) => <Part desk={desk} part={part} editing={editing} catalogue={lists} />}
        </Loaded>
      )}
    </Editor>
  );
}

function Part({ desk, part, ...shared }: PartProps & { desk: Desk; part: string }) {
  const { editing } = shared;
  const { value, change } = editing;
  const counted = usePoints(desk, value).value;
  const points = value.npc ? undefined : counted;
  switch (part) {
    case "skills":
      return (
        <Panel title="Skills">
          <PointsBudget label="Skill points" points={points?.skills} />
          <Skills {...shared} />
          <MartialArts editing={editing} />
        </Panel>
      );
    case "kit":
      return (
        <Panel title="Kit">
          <Kit {...shared} />
        </Panel>
      );
    case "health":
      return <Health editing={editing} />;
    case "notes":
      return (
        <Panel title="Notes">
          <NotesFields desk={desk} value={value} change={change} />
        </Panel>
      );
    default:
      return (
        <>
          <Identity desk={desk} editing={editing} />
          <Panel title="Attributes">
            <PointsBudget label="Attribute points" points={points?.attributes} />
            <Attributes value={value} change={change} />
          </Panel>
          <Panel title="Traits">
            <DieStepper
              label="Storied Past"
              least={NO_DIE}
              value={value.storiedPast}
              onChange={(die) => change({ storiedPast: die === NO_DIE ? "" : die })}
            />
            <Traits editing={editing} />
          </Panel>
        </>
      );
  }
}
