import { Plus, X } from "lucide";
import type { empires } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { NumberField, TextField } from "../../../kit/fields.tsx";
import { Panel } from "../../../kit/layout.tsx";
import { Loaded } from "../../../kit/load.tsx";
import { type Editing, Editor } from "../../cast/editor.tsx";
import type { Desk } from "../../desk/desk.ts";
import { chosenPart } from "../shared/parts.ts";
import { type Catalogue, researched, useCatalogue } from "./catalogue.ts";
import { EMPIRE } from "./realm.tsx";
import { MOST_LEVELS } from "./ship-form.tsx";
import { Counts, strengthOf } from "./troops.tsx";

const LABELS = { income: "Income", technology: "Technology", armies: "Armies" };
const MOST_ARMIES = 50;

interface PartProps {
  catalogue: Catalogue;
  editing: Editing<empires.EmpireInput>;
}

export function EditEmpire({ desk, id, part }: { desk: Desk; id: string; part: string }) {
  const current = chosenPart(LABELS, part);
  const Part = { income: Income, technology: Technology, armies: Armies }[current];
  const loading = useCatalogue(desk);
  return (
    <Editor<empires.EmpireInput> desk={desk} kind={EMPIRE} id={id} parts={{ labels: LABELS, current }}>
      {(editing) => <Loaded from={loading}>{(catalogue) => <Part catalogue={catalogue} editing={editing} />}</Loaded>}
    </Editor>
  );
}

function Income({ editing: { value, change } }: PartProps) {
  return (
    <Panel title="Income and notes">
      <NumberField
        label="Income"
        help="What it has to spend in a year."
        min={0}
        max={100_000_000}
        value={value.income}
        onChange={(income) => change({ income })}
      />
      <TextField
        label="Notes"
        help="Anyone who can see the empire can read these."
        rows={6}
        longest={20000}
        value={value.notes ?? ""}
        onChange={(notes) => change({ notes })}
      />
      <p class="help">To change its name or government, go to Campaign. Its ships then get the new name too.</p>
    </Panel>
  );
}

function Technology({ catalogue, editing: { value, change } }: PartProps) {
  return (
    <Panel title="Levels">
      <p class="muted">
        While all are 0, the empire can build anything. Once you set any level, all of them limit its new ships, so give
        it a drive too.
      </p>
      <Counts
        entries={researched(catalogue)}
        about={({ development }) => `${development} a level`}
        most={MOST_LEVELS}
        value={Object.entries(value.technology ?? {}).map(([name, count]) => ({ name, count }))}
        onChange={(levels) => change({ technology: Object.fromEntries(levels.map((one) => [one.name, one.count])) })}
      />
    </Panel>
  );
}

function Armies({ catalogue, editing: { value, change, fault } }: PartProps) {
  const armies = value.armies ?? [];
  const add = () => {
    let number = armies.length + 1;
    while (armies.some(({ name }) => name === `Army ${number}`)) number++;
    change({ armies: [...armies, { name: `Army ${number}` }] });
  };
  return (
    <>
      {!armies.length && <p class="muted">An army is troops that keep together: a garrison, or an invasion force.</p>}
      {armies.map((army, place) => {
        const title = army.name || "No name";
        const set = (part: empires.ArmyInput) => change({ armies: armies.with(place, { ...army, ...part }) });
        const disband = () => change({ armies: armies.toSpliced(place, 1) });
        return (
          <Panel
            key={place}
            title={title}
            actions={<Button look="quiet" icon={X} label={`Disband ${title}`} onPress={disband} />}
          >
            <TextField
              label="Name"
              longest={100}
              problem={fault(`armies[${place}]`)}
              value={army.name ?? ""}
              onChange={(name) => set({ name })}
            />
            <Counts
              entries={catalogue.units}
              about={strengthOf}
              value={army.units ?? []}
              onChange={(units) => set({ units })}
            />
          </Panel>
        );
      })}
      <div>
        <Button icon={Plus} disabled={armies.length >= MOST_ARMIES} onPress={add}>
          Add an army
        </Button>
      </div>
    </>
  );
}
