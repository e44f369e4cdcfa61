import type { onedice } from "/client/starkeeper.js";
import { FormMaker } from "../../../cast/form-maker.tsx";
import type { MakerProps } from "../../things.ts";
import { Figures, Identity } from "./edit-figures.tsx";
import { Weapons } from "./edit-weapons.tsx";

/** Starting values for the figures that every ship needs. The form shows all of them. */
const BLANK: onedice.ShipInput = { strong: 5, quick: 5, maxHealth: 15, defence: 8, size: "SHIP_SIZE_MEDIUM" };

export default function OwnDesign({ desk }: MakerProps) {
  return (
    <FormMaker desk={desk} kind="onedice.Ship" title="A design of your own" blank={BLANK}>
      {(editing) => (
        <>
          <Identity desk={desk} editing={editing} isNew />
          <Figures desk={desk} editing={editing} />
          <Weapons desk={desk} editing={editing} />
        </>
      )}
    </FormMaker>
  );
}
