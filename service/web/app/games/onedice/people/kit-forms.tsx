// The dialogs that change one weapon or one piece of gear.
import { useState } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { Choices, Select } from "../../../../kit/choices.tsx";
import { Dialog } from "../../../../kit/dialog.tsx";
import { NumberField, TextField, Toggle } from "../../../../kit/fields.tsx";
import { Figure } from "../../../cast/editor.tsx";
import type { Desk } from "../../../desk/desk.ts";
import { useCatalogue, useWares } from "./catalogue.ts";
import { isPower } from "./spending.tsx";
import { namesOf } from "./words.ts";

interface FormProps<Item> {
  first: Item;
  answer(item?: Item): void;
}

function useItem<Item extends { name: string }>({ first, answer }: FormProps<Item>) {
  const [item, setItem] = useState(first);
  const dialog = { verb: "Done", onSubmit: () => answer({ ...item, name: item.name.trim() }), onClose: () => answer() };
  return { item, change: (part: Partial<Item>) => setItem({ ...item, ...part }), dialog };
}

export function WeaponForm(props: FormProps<onedice.WeaponInput> & { desk: Desk; entry: onedice.Weapon | undefined }) {
  const { desk, entry } = props;
  // Copy the catalogue's figures into the weapon, so that it keeps them if the user renames it.
  const { skill = "", damage, range, thrownRange, poison, energy, cost } = entry ?? {};
  const first = { damage, range, thrownRange, poison, energy, cost, ...props.first, skill: props.first.skill || skill };
  const { item, change, dialog } = useItem<onedice.WeaponInput>({ ...props, first });
  const skills = (useCatalogue(desk, true).value?.skills ?? []).filter((one) => one.combat && !isPower(one));
  const { attachments = [] } = item;
  const fitted = attachments.map(({ name }) => name);
  const wares = useWares(desk).filter(({ category }) => category === "Attachment");
  const offered = new Set([...(entry?.takes ?? wares.map(({ name }) => name)), ...fitted]);
  const fittings = [...offered].map((name) => ({
    value: name,
    label: name,
    help: wares.find((one) => one.name === name)?.effect,
  }));
  return (
    <Dialog title={first.name || "A weapon of your own"} isIncomplete={!item.name.trim() || !item.skill} {...dialog}>
      <TextField label="Name" longest={100} value={item.name} onChange={(name) => change({ name })} />
      <Select
        label="Skill"
        options={namesOf(skills, "Choose one", item.skill)}
        value={item.skill}
        onChange={(skill) => change({ skill })}
      />
      <div class="pairs">
        <Figure
          label="Damage"
          follows="the catalogue"
          max={1000}
          usual={damage}
          value={item.damage}
          onChange={(figure) => change({ damage: figure ?? damage })}
        />
        <Figure
          label="Range in metres"
          help="Empty for hand to hand."
          follows="the catalogue"
          max={1_000_000}
          usual={range}
          value={item.range}
          onChange={(figure) => change({ range: figure ?? range })}
        />
      </div>
      {!entry && (
        <Toggle
          label="Energy shields count against it"
          value={item.energy ?? false}
          onChange={(energy) => change({ energy })}
        />
      )}
      {fittings.length > 0 && (
        <Choices
          label="Attachments"
          options={fittings}
          values={fitted}
          onChange={(names) =>
            change({ attachments: names.map((name) => attachments.find((one) => one.name === name) ?? { name }) })
          }
        />
      )}
      <TextField label="Notes" longest={1000} value={item.notes ?? ""} onChange={(notes) => change({ notes })} />
    </Dialog>
  );
}

export function GearForm(props: FormProps<onedice.GearInput> & { isOwn: boolean }) {
  const { item, change, dialog } = useItem(props);
  const { effects } = item;
  return (
    <Dialog title={props.first.name || "Gear of your own"} isIncomplete={!item.name.trim()} {...dialog}>
      {props.isOwn && <TextField label="Name" longest={100} value={item.name} onChange={(name) => change({ name })} />}
      <div class="pairs">
        <NumberField
          label="How many"
          placeholder="1"
          min={1}
          max={1_000_000}
          value={item.quantity}
          onChange={(quantity) => change({ quantity })}
        />
        {props.isOwn && (
          <>
            <NumberField
              label="Price of one"
              min={0}
              max={1_000_000_000}
              value={item.cost}
              onChange={(cost) => change({ cost })}
            />
            <NumberField
              label="Adds to Defence"
              min={-100}
              max={100}
              value={effects?.defence}
              onChange={(defence) => change({ effects: { ...effects, defence } })}
            />
            <NumberField
              label="Adds to Move"
              min={-1000}
              max={1000}
              value={effects?.move}
              onChange={(move) => change({ effects: { ...effects, move } })}
            />
          </>
        )}
      </div>
      <Toggle
        label="Packed away"
        help="It changes nothing until it is taken out."
        value={item.stowed ?? false}
        onChange={(stowed) => change({ stowed })}
      />
      <TextField label="Notes" longest={1000} value={item.notes ?? ""} onChange={(notes) => change({ notes })} />
    </Dialog>
  );
}
