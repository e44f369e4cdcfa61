// A ship's improvements, small craft and systems in its editor. What is added here is free.
import { Plus } from "lucide";
import { useState } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { Select } from "../../../../kit/choices.tsx";
import { Dialog } from "../../../../kit/dialog.tsx";
import { Stepper, Toggle } from "../../../../kit/fields.tsx";
import { Panel } from "../../../../kit/layout.tsx";
import { useLoad } from "../../../../kit/load.tsx";
import { enumWords } from "../../../../kit/words.ts";
import type { PartProps } from "./edit.tsx";
import { TECHNOLOGIES } from "./models.ts";
import { Catalogue, type Counts, countsOf, Fitted, improvementsIn, listChoices } from "./outfitting.tsx";

const CRAFT = ["SHIP_CRAFT_KIND_FIGHTER", "SHIP_CRAFT_KIND_SHUTTLE", "SHIP_CRAFT_KIND_ESCAPE_POD"] as const;
const AMOUNTS = [
  { field: "maxShields", label: "Full shields", help: "The damage that they soak up.", max: 1000 },
  { field: "maxBarrages", label: "Counter barrages", help: "In a full load.", max: 100 },
  { field: "cloaking", label: "Cloaking", help: "Taken from rolls to detect it.", max: 100 },
] as const;
const SWITCHES = [
  { field: "tractorBeam", label: "Tractor beam" },
  { field: "autoRepair", label: "Auto-repair" },
  { field: "fuelExtractor", label: "Fuel extractor" },
  { field: "warpReactor", label: "Warp reactor" },
] as const;
const NONE = { value: "SHIP_TECH_LEVEL_UNSPECIFIED", label: "None" } as const;

export function Improvements({ desk, editing: { value, revised, change, fault } }: PartProps) {
  const [isPicking, setPicking] = useState(false);
  const [touched, setTouched] = useState<string[]>([]);
  // Ask as if the ship were undamaged. The server offers a wreck no refit, but the Gamekeeper may still edit one.
  const load = async (signal: AbortSignal) => revised && listChoices(desk, { ...revised, health: undefined }, signal);
  const choices = useLoad(load, [revised]).value?.improvements ?? [];
  const { improvements = [] } = value;
  const counts = { ...Object.fromEntries(touched.map((name) => [name, 0])), ...countsOf(improvements) };
  const onChange = (wanted: Counts) => {
    const unchanged = (one: { name: string; count: number }) =>
      improvements.find(({ name, count = 1 }) => name === one.name && count === one.count);
    change({ improvements: improvementsIn(wanted).map((one) => unchanged(one) ?? one) });
    setTouched(Object.keys(wanted));
    setPicking(false);
  };
  const faultOf = (key: string) => fault(`improvements[${improvements.findIndex(({ name }) => name === key)}]`);
  const outfit = { choices, counts, onChange };
  return (
    <Panel title="Improvements">
      <Fitted {...outfit} none="None yet." fault={faultOf} />
      <div>
        <Button icon={Plus} disabled={!choices.length} onPress={() => setPicking(true)}>
          Add an improvement
        </Button>
      </div>
      {isPicking && (
        <Dialog title="Add an improvement" onClose={() => setPicking(false)}>
          <p class="muted">Nothing is paid for it, and no time passes.</p>
          <Catalogue {...outfit} isAnywhere />
        </Dialog>
      )}
    </Panel>
  );
}

export function Hangar({ editing: { value, shown, change } }: PartProps) {
  if (value.creature) return null;
  const aboard = shown("craft") ?? [];
  // A kind of craft that the ship lacks gets a line too. It is stored only once its count is changed.
  const lines = CRAFT.flatMap((kind): onedice.ShipCraftInput[] => {
    const ofKind = aboard.filter((craft) => craft.kind === kind);
    return ofKind.length ? ofKind : [{ kind, count: 0 }];
  });
  const setCount = (craft: onedice.ShipCraftInput, count: number) => {
    const place = aboard.includes(craft) ? aboard.indexOf(craft) : aboard.length;
    change({ craft: aboard.toSpliced(place, 1, { ...craft, count }) });
  };
  return (
    <Panel title="Small craft">
      {lines.map((craft, place) => (
        <Stepper
          key={place}
          label={craft.model || enumWords(craft.kind, "SHIP_CRAFT_KIND")}
          max={1000}
          value={craft.count ?? 0}
          onChange={(count) => setCount(craft, count)}
        />
      ))}
    </Panel>
  );
}

export function Systems({ editing: { value, revised, shown, change, fault } }: PartProps) {
  if (value.creature) return null;
  const fittings = { ...revised?.fittings, ...shown("fittings") };
  const set = (part: onedice.ShipFittingsInput) => change({ fittings: { ...fittings, ...part } });
  return (
    <Panel title="Systems">
      <p class="muted">These follow the model and its improvements, until you set them yourself.</p>
      <div class="pairs">
        <Select
          label="Sensors"
          options={TECHNOLOGIES}
          value={fittings.sensors}
          onChange={(sensors) => set({ sensors })}
        />
        <Select
          label="Sickbay"
          options={[NONE, ...TECHNOLOGIES]}
          value={fittings.sickbay ?? NONE.value}
          onChange={(sickbay) => set({ sickbay })}
        />
      </div>
      {AMOUNTS.map(({ field, ...about }) => (
        <Stepper
          key={field}
          {...about}
          problem={fault(`fittings.${field}`)}
          value={fittings[field] ?? 0}
          onChange={(amount) => set({ [field]: amount })}
        />
      ))}
      <div class="pairs">
        {SWITCHES.map(({ field, label }) => (
          <Toggle
            key={field}
            label={label}
            value={fittings[field] ?? false}
            onChange={(isOn) => set({ [field]: isOn })}
          />
        ))}
      </div>
    </Panel>
  );
}
