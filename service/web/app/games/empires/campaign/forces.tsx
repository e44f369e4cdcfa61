// One side of an invasion: either an empire's stored army, or troops that the referee enters on the spot.
import type { empires } from "/client/starkeeper.js";
import { Select } from "../../../../kit/choices.tsx";
import { Stepper, Toggle } from "../../../../kit/fields.tsx";
import { Panel } from "../../../../kit/layout.tsx";
import { governmentOptions } from "../catalogue.ts";
import { fleetsOf, idOf, isIntact, type Realm } from "../realm.tsx";
import { Counts, strengthOf, troopsInWords } from "../troops.tsx";

export const BLANK_SIDE = {
  /** The key of a stored army. If it is empty, the side is the `units` below. */
  army: "",
  fleet: "",
  units: [] as empires.TroopsInput[],
  government: "",
  technology: 0,
  orbitalSupport: false,
  primitive: false,
};

export type Side = typeof BLANK_SIDE;

function armiesIn({ powers }: Realm) {
  return powers.flatMap((power) => {
    const { empire } = power;
    return empire?.armies?.map((army) => ({ key: `${idOf(empire)}/${army.name}`, power, empire, army })) ?? [];
  });
}

/** Return a side's force for a request, its ships in orbit, and its stored army if it uses one. */
export function forceOf(realm: Realm, side: Side) {
  const kept = armiesIn(realm).find(({ key }) => key === side.army);
  if (!kept) {
    const { army: _, fleet: _fleet, ...force } = side;
    return { force: force as empires.ForceInput, ships: [], kept };
  }
  const { power, empire, army } = kept;
  const force: empires.ForceInput = {
    name: `${army.name} of ${power.name}`.slice(0, 200),
    units: army.units,
    government: empire.government,
    technology: empire.technology?.["Ground Forces Tech"],
  };
  return {
    force,
    ships: power.ships.filter((ship) => side.fleet && ship.fleet === side.fleet && isIntact(ship)),
    kept,
  };
}

export function SidePanel(props: { realm: Realm; title: string; side: Side; onChange(side: Side): void }) {
  const { realm, title, side, onChange } = props;
  const change = (part: Partial<Side>) => onChange({ ...side, ...part });
  const { kept } = forceOf(realm, side);
  const armies = armiesIn(realm).map(({ key, power, army }) => ({ value: key, label: `${power.name}: ${army.name}` }));
  const fleets = fleetsOf(kept?.power).map((fleet) => ({ value: fleet, label: fleet }));
  return (
    <Panel title={title}>
      <Select
        label={`${title}'s army`}
        help={armies.length ? undefined : "Give an empire armies, under Fleets, and their losses are kept for you."}
        options={[{ value: "", label: "Natives or other troops" }, ...armies]}
        value={kept?.key ?? ""}
        onChange={(army) => change({ army, fleet: "" })}
      />
      {kept ? (
        <>
          <p>{troopsInWords(kept.army.units)}.</p>
          <Select
            label={`${title}'s fleet in orbit`}
            help="It helps if one of its ships has a Bombardment Battery."
            options={[{ value: "", label: "None" }, ...fleets]}
            value={side.fleet}
            onChange={(fleet) => change({ fleet })}
          />
        </>
      ) : (
        <>
          <Counts
            entries={realm.catalogue.units}
            about={strengthOf}
            value={side.units}
            onChange={(units) => change({ units })}
          />
          <details>
            <summary>Government, technology and support</summary>
            <div class="stack">
              <Select
                label="Government"
                options={governmentOptions(realm.catalogue)}
                value={side.government}
                onChange={(government) => change({ government })}
              />
              <Stepper
                label="Ground Forces Tech"
                max={30}
                value={side.technology}
                onChange={(technology) => change({ technology })}
              />
              <Toggle
                label="Support from orbit"
                value={side.orbitalSupport}
                onChange={(orbitalSupport) => change({ orbitalSupport })}
              />
              <Toggle
                label="A primitive culture"
                help="Its militia fight on against any odds."
                value={side.primitive}
                onChange={(primitive) => change({ primitive })}
              />
            </div>
          </details>
        </>
      )}
    </Panel>
  );
}
