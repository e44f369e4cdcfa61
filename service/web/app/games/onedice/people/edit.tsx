import type { onedice } from "/client/starkeeper.js";
import { type Editing, Editor } from "../../../cast/editor.tsx";
import type { Desk } from "../../../desk/desk.ts";
import { chosenPart } from "../../shared/parts.ts";
import type { ToolProps } from "../../things.ts";
import { Figures, Identity, Progress } from "./edit-figures.tsx";
import { GearList, Weapons } from "./edit-kit.tsx";
import { Notes } from "./edit-notes.tsx";
import { Skills } from "./edit-skills.tsx";
import { MooksForm } from "./mooks.tsx";
import { VehicleForm } from "./vehicle.tsx";

export interface PartProps {
  desk: Desk;
  editing: Editing<onedice.CharacterInput>;
}

const LABELS = { figures: "Figures", skills: "Skills", kit: "Kit", notes: "Story" };

export default function Edit({ desk, id, path: [part = ""] }: ToolProps) {
  const kind = desk.views.value.get(id)?.kind;
  if (kind === "onedice.Mooks") {
    return (
      <Editor<onedice.MooksInput> desk={desk} kind={kind} id={id}>
        {(editing) => <MooksForm editing={editing} />}
      </Editor>
    );
  }
  if (kind === "onedice.Vehicle") {
    return (
      <Editor<onedice.VehicleInput> desk={desk} kind={kind} id={id}>
        {(editing) => <VehicleForm desk={desk} editing={editing} />}
      </Editor>
    );
  }
  const current = chosenPart(LABELS, part);
  return (
    <Editor<onedice.CharacterInput> desk={desk} kind="onedice.Character" id={id} parts={{ labels: LABELS, current }}>
      {(editing) => <Part desk={desk} editing={editing} part={current} />}
    </Editor>
  );
}

function Part({ part, ...props }: PartProps & { part: string }) {
  const { desk, editing } = props;
  const { value, change, fault } = editing;
  if (part === "skills") return <Skills {...props} />;
  if (part === "notes") return <Notes {...props} />;
  if (part === "kit") {
    return (
      <>
        <Weapons desk={desk} weapons={value.weapons ?? []} fault={fault} onChange={(weapons) => change({ weapons })} />
        <GearList desk={desk} gear={value.gear ?? []} fault={fault} onChange={(gear) => change({ gear })} />
      </>
    );
  }
  return (
    <>
      <Identity {...props} />
      <Figures {...props} />
      <Progress {...props} />
    </>
  );
}
