// The ship editor's panels for identity and figures.
import type { onedice } from "/client/starkeeper.js";
import { Select } from "../../../../kit/choices.tsx";
import { NumberField, TextField, Toggle } from "../../../../kit/fields.tsx";
import { Panel } from "../../../../kit/layout.tsx";
import { useLoad } from "../../../../kit/load.tsx";
import { api } from "../../../api.ts";
import { Figure } from "../../../cast/editor.tsx";
import { pack, unpacked } from "../../../desk/desk.ts";
import { NpcToggle } from "../../shared/fields.tsx";
import { namesOf } from "../people/words.ts";
import type { PartProps } from "./edit.tsx";
import { MOST_CREDITS, SIZES, TECHNOLOGIES, useModels } from "./models.ts";

const FIGURES = [
  { field: "strong", label: "Strong", help: "For attacks", max: 100 },
  { field: "quick", label: "Quick", help: "For initiative", max: 100 },
  { field: "maxHealth", label: "Full Health", min: 1, max: 1000 },
  { field: "defence", label: "Defence", max: 1000 },
  { field: "move", label: "Move", max: 1000 },
  { field: "jump", label: "Jump", help: "Cells of the map", max: 100 },
  { field: "clever", label: "Clever", help: "Its computer's, or its own", max: 100 },
  { field: "skill", label: "Skill", help: "With no officer", max: 100 },
  { field: "cargoCapacity", label: "Hold", help: "Units of cargo", max: 100_000_000 },
  { field: "cost", label: "Worth", help: "In credits", max: MOST_CREDITS },
] as const;
const NEEDED = ["strong", "quick", "maxHealth", "defence"];
const SHIPS_ONLY = ["cargoCapacity", "cost"];

export function Identity({ desk, editing: { value, shown, change, fault }, isNew }: PartProps & { isNew?: boolean }) {
  const models = useModels(desk).value ?? [];
  return (
    <Panel title="What it is">
      <TextField label="Name" longest={200} value={value.name ?? ""} onChange={(name) => change({ name })} />
      {!isNew && (
        <Select
          label="Model"
          help="Its figures follow, except those set by hand."
          options={namesOf(models, "A design of your own", value.model)}
          problem={fault("model")}
          value={value.model ?? ""}
          onChange={(model) => change({ model })}
        />
      )}
      <div class="pairs">
        <Select label="Size" options={SIZES} value={shown("size")} onChange={(size) => change({ size })} />
        <Select
          label="Technology"
          options={TECHNOLOGIES}
          value={shown("techLevel")}
          onChange={(techLevel) => change({ techLevel })}
        />
      </div>
      <NpcToggle
        desk={desk}
        help="It is not the party's, and loses ties to their ships."
        value={value.npc}
        onChange={(npc) => change({ npc })}
      />
      {isNew && (
        <Toggle
          label="A huge creature"
          help="It fights ships and whole crews, and dies at 0 Health."
          value={value.creature ?? false}
          onChange={(creature) => change({ creature, size: creature ? "SHIP_SIZE_HUGE" : value.size })}
        />
      )}
    </Panel>
  );
}

/** Load the figures that its model and improvements would give this ship if nothing had been set by hand. */
function useUsualFigures({ desk, editing: { revised } }: PartProps) {
  const models = useModels(desk).value;
  const load = async (signal: AbortSignal) => {
    if (!revised || !models?.some(({ name }) => name === revised.model)) return undefined;
    const { model, improvements, techLevel, eras, size } = revised;
    const value = pack("onedice.Ship", { model, improvements, techLevel, eras, size });
    const reply = await api.call("edits:apply", { value, options: desk.packedOptions("onedice.Ship") }, { signal });
    return { usual: unpacked<onedice.Ship>(reply.value), revised };
  };
  return useLoad(load, [revised, models]).value;
}

export function Figures(props: PartProps) {
  const { value, change, shown, fault } = props.editing;
  const { usual, revised } = useUsualFigures(props) ?? {};
  const setCrew = (maxHealth: number | undefined) => {
    const fewest = (value.crew?.fewest ?? 0) > (maxHealth ?? 0) ? undefined : value.crew?.fewest;
    change({ crew: maxHealth ? { ...value.crew, maxHealth, fewest } : undefined });
  };
  return (
    <Panel title="Figures">
      <div class="pairs">
        {FIGURES.filter(({ field }) => !(value.creature && SHIPS_ONLY.includes(field))).map(({ field, ...about }) => {
          // A ship's worth includes its small craft, so the model gives no usual figure for it.
          const given = field === "cost" ? undefined : usual?.[field];
          const isNeeded = given === undefined && NEEDED.includes(field);
          return (
            <Figure
              key={field}
              {...about}
              follows="the model"
              problem={fault(field)}
              usual={given}
              isByHand={
                value[field] !== undefined && (revised?.[field] !== given || revised?.setByHand?.includes(field))
              }
              value={shown(field)}
              onChange={(figure) => change({ [field]: figure ?? (isNeeded ? value[field] : undefined) })}
            />
          );
        })}
        {!value.creature && (
          <NumberField
            label="Full crew"
            placeholder="None"
            min={1}
            max={100_000}
            problem={fault("crew.maxHealth")}
            value={shown("crew")?.maxHealth}
            onChange={setCrew}
          />
        )}
        {value.npc && (
          <NumberField
            label="Experience"
            help="For taking it"
            placeholder="Strong × Health"
            min={0}
            max={1_000_000}
            value={value.experienceValue}
            onChange={(experienceValue) => change({ experienceValue })}
          />
        )}
      </div>
    </Panel>
  );
}
