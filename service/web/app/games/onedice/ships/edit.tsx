import type { onedice } from "/client/starkeeper.js";
import { type Editing, Editor } from "../../../cast/editor.tsx";
import type { Desk } from "../../../desk/desk.ts";
import { chosenPart } from "../../shared/parts.ts";
import type { ToolProps } from "../../things.ts";
import { Notes } from "../people/edit-notes.tsx";
import { Damage, Stores } from "./edit-damage.tsx";
import { Figures, Identity } from "./edit-figures.tsx";
import { Hangar, Improvements, Systems } from "./edit-load-out.tsx";
import { Weapons } from "./edit-weapons.tsx";

export interface PartProps {
  desk: Desk;
  editing: Editing<onedice.ShipInput>;
}

const PARTS = {
  figures: [Identity, Figures],
  "load-out": [Weapons, Improvements, Hangar, Systems],
  damage: [Damage, Stores],
  notes: [Notes<onedice.ShipInput>],
};
const LABELS = { figures: "Figures", "load-out": "Load-out", damage: "Damage", notes: "Story" };

export default function Edit({ desk, id, path: [part = ""] }: ToolProps) {
  const current = chosenPart(PARTS, part);
  return (
    <Editor<onedice.ShipInput> desk={desk} kind="onedice.Ship" id={id} parts={{ labels: LABELS, current }}>
      {(editing) => PARTS[current].map((Part, place) => <Part key={place} desk={desk} editing={editing} />)}
    </Editor>
  );
}
