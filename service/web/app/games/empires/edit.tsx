import { useState } from "preact/hooks";
import type { empires } from "/client/starkeeper.js";
import { Choices } from "../../../kit/choices.tsx";
import { Stepper, Toggle } from "../../../kit/fields.tsx";
import { Panel } from "../../../kit/layout.tsx";
import { type Editing, Editor } from "../../cast/editor.tsx";
import { chosenPart } from "../shared/parts.ts";
import type { ToolProps } from "../things.ts";
import { AllegianceFields } from "./allegiance.tsx";
import { EditEmpire } from "./edit-empire.tsx";
import { EMPIRE, type Realm, SHIP, WithRealm } from "./realm.tsx";
import { Fittings, Hull, Naming, type PartProps, Tally, useSurvey, Waiver } from "./ship-form.tsx";
import "../shared/shared.css";

const LABELS = { ship: "Name", hull: "Hull", fittings: "Fittings", damage: "Damage" };
const HARMS = {
  driveDamaged: "Drive damaged",
  generatorDamaged: "Generator damaged",
  generatorLost: "Generator lost",
  emShieldLost: "EM shield lost",
  scannersLost: "Scanners lost",
  ecmLost: "Countermeasures lost",
  shieldDamaged: "Shield damaged",
  crewLost: "No crew",
};
const FATES = { wounded: "Wounded", killed: "Killed", escaped: "Escaped" };

export default function Edit({ desk, id, path: [part = ""] }: ToolProps) {
  if (desk.views.value.get(id)?.kind === EMPIRE) return <EditEmpire desk={desk} id={id} part={part} />;
  const current = chosenPart(LABELS, part);
  return (
    <Editor<empires.ShipInput> desk={desk} kind={SHIP} id={id} parts={{ labels: LABELS, current }}>
      {(editing) => (
        <WithRealm desk={desk}>{(realm) => <Part realm={realm} editing={editing} part={current} />}</WithRealm>
      )}
    </Editor>
  );
}

function Part({ realm, editing, part }: { realm: Realm; editing: Editing<empires.ShipInput>; part: string }) {
  const [isFree, setFree] = useState(false);
  const shared = { realm, editing, survey: useSurvey(realm, editing), isFree };
  if (part === "damage") return <Damage {...shared} />;
  if (part === "ship") {
    return (
      <Panel title="Whose it is">
        <Naming {...shared} />
        <AllegianceFields realm={realm} value={editing.value} onChange={editing.change} />
      </Panel>
    );
  }
  return (
    <>
      <div class="ship-tally">
        <Tally figures={editing.revised?.figures} />
      </div>
      <Panel title={part === "hull" ? "Hull and drive" : "Fittings"}>
        {part === "hull" ? <Hull {...shared} /> : <Fittings {...shared} />}
        {part === "fittings" && realm.desk.isGamekeeper && <Waiver value={isFree} onChange={setFree} />}
      </Panel>
    </>
  );
}

/** Tick boxes for some of an object's boolean fields. */
function Flags<Key extends string>(props: {
  label: string;
  labels: Record<Key, string>;
  value: { [key in NoInfer<Key>]?: boolean | undefined };
  onChange(flags: Record<Key, boolean>): void;
}) {
  const keys = Object.keys(props.labels) as Key[];
  const flagsFor = (set: Key[]) => Object.fromEntries(keys.map((key) => [key, set.includes(key)]));
  return (
    <Choices
      label={props.label}
      options={keys.map((key) => ({ value: key, label: props.labels[key] }))}
      values={keys.filter((key) => props.value[key])}
      onChange={(set) => props.onChange(flagsFor(set) as Record<Key, boolean>)}
    />
  );
}

function Damage({ realm: { catalogue }, editing: { value, revised, change, fault } }: PartProps) {
  const { damage = {}, fittings = [], commander } = value;
  const boxesOf = ({ name }: empires.FittingInput) =>
    catalogue.technologies.find((one) => one.name === name)?.boxes ?? 0;
  return (
    <Panel title="Damage">
      <Stepper
        label="Armour lost"
        problem={fault("damage.armourLost")}
        max={revised?.figures?.armour}
        value={damage.armourLost ?? 0}
        onChange={(armourLost) => change({ damage: { ...damage, armourLost } })}
      />
      {fittings.map(
        (fitting, place) =>
          boxesOf(fitting) > 0 && (
            <Stepper
              key={place}
              label={`${fitting.name}: boxes lost`}
              max={boxesOf(fitting)}
              value={fitting.lost ?? 0}
              onChange={(lost) => change({ fittings: fittings.with(place, { ...fitting, lost }) })}
            />
          ),
      )}
      <Flags
        label="Lasting harm"
        labels={HARMS}
        value={damage}
        onChange={(set) => change({ damage: { ...damage, ...set } })}
      />
      <Toggle
        label="Destroyed"
        value={damage.destroyed ?? false}
        onChange={(destroyed) => change({ damage: { ...damage, destroyed } })}
      />
      {commander && (
        <Flags
          label="The commander"
          labels={FATES}
          value={commander}
          onChange={(set) => change({ commander: { ...commander, ...set } })}
        />
      )}
    </Panel>
  );
}
