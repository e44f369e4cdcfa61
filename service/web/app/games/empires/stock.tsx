import { Select } from "../../../kit/choices.tsx";
import { Stepper, TextField } from "../../../kit/fields.tsx";
import { FootBar, Panel, Screen } from "../../../kit/layout.tsx";
import { useLoad } from "../../../kit/load.tsx";
import { Picker } from "../../../kit/picker.tsx";
import { Problem } from "../../../kit/problems.tsx";
import { figure } from "../../../kit/words.ts";
import { AddAllToCast, backToMakers } from "../../cast/adding.tsx";
import { useDraft } from "../../cast/draft.tsx";
import { Preview } from "../../cast/preview.tsx";
import type { MakerProps } from "../things.ts";
import { AllegianceFields } from "./allegiance.tsx";
import { driveOptions } from "./catalogue.ts";
import { copiesOf, designsOf, MOST_COPIES } from "./copies.ts";
import { powerNamed, type Realm, SHIP, WithRealm } from "./realm.tsx";

const BLANK = { key: "", name: "", count: 1, drive: "Fusion-1" };

/** The screen for adding ready-made ships. Its address may name the empire that they are for. */
export default function Stock({ desk, path: [empire] }: MakerProps) {
  return (
    <Screen title="Ready-made ships" back={backToMakers(desk, "empires")}>
      <WithRealm desk={desk}>{(realm) => <Order realm={realm} forEmpire={empire} />}</WithRealm>
    </Screen>
  );
}

function Order({ realm, forEmpire }: { realm: Realm; forEmpire: string | undefined }) {
  const { desk, catalogue } = realm;
  const blank = { ...BLANK, empire: forEmpire ?? "", fleet: "" };
  const draft = useDraft(desk, `empires/catalogue/${forEmpire ?? ""}`, blank);
  const { key, name, count, drive, empire, fleet } = draft.value;
  const designs = designsOf(realm, realm.ships);
  const design = designs.find((one) => one.key === key);
  const needsDrive = design?.isStock && !design.plan.orbitalBase;
  const technology = powerNamed(realm, empire)?.empire?.technology;
  const plan = design && { ...design.plan, name: design.name, technology, ...(needsDrive ? { drive } : {}) };
  const build = async (signal: AbortSignal) => plan && (await desk.tryOut("empires/ships:build", plan, signal)).ship;
  const built = useLoad(build, [JSON.stringify(plan)]);
  const ship = built.isCurrent && !built.error ? built.value : undefined;
  const owned = ship && { ...ship, name: name.trim() || ship.name, empire, fleet };
  // A stock design is full, so it has no room for a drive that needs engines.
  const needsEngines = (one: string) =>
    catalogue.technologies.some(({ name, role }) => name === one && role === "ROLE_ENGINES");
  const drives = driveOptions({
    ...catalogue,
    drives: catalogue.drives.filter((one) => !needsEngines(one.technology)),
  });
  return (
    <>
      <div class="columns">
        <div class="stack">
          <Panel title="Choose a design">
            <Picker
              of="designs"
              entries={designs}
              listing={(one) => ({
                name: one.name,
                effect: one.about,
                price: one.plan.orbitalBase ? "Base" : one.plan.hull,
                group: one.isStock ? "Stock designs" : "Like those in the cast",
                isChosen: one === design,
              })}
              onPick={(one) => draft.change({ key: one.key })}
            />
          </Panel>
          <Panel title="The order">
            <Stepper
              label="How many"
              help="Copies are numbered."
              min={1}
              max={MOST_COPIES}
              value={count}
              onChange={(count) => draft.change({ count })}
            />
            <TextField
              label="Name"
              placeholder={design?.name}
              longest={190}
              value={name}
              onChange={(name) => draft.change({ name })}
            />
            {needsDrive && (
              <Select label="Drive" options={drives} value={drive} onChange={(drive) => draft.change({ drive })} />
            )}
            <AllegianceFields
              realm={realm}
              value={{ empire, fleet }}
              onChange={({ empire = "", fleet = "" }) => draft.change({ empire, fleet })}
            />
          </Panel>
        </div>
        {built.value && !built.error && <Preview desk={desk} kind={SHIP} value={built.value} />}
      </div>
      <FootBar>
        <Problem error={built.error} />
        {ship?.figures && (
          <p class="small">
            {count} × {design?.name}, at <strong>{figure(ship.figures.cost)}</strong> each
          </p>
        )}
        <AddAllToCast desk={desk} things={owned ? copiesOf(desk, owned, count) : []} onAdded={draft.clear} />
      </FootBar>
    </>
  );
}
