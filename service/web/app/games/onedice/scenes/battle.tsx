import type { onedice } from "/client/starkeeper.js";
import { Choices } from "../../../../kit/choices.tsx";
import { Toggle } from "../../../../kit/fields.tsx";
import { Loaded, useLoad } from "../../../../kit/load.tsx";
import { enumWords, listing } from "../../../../kit/words.ts";
import { api, once, withHomebrew } from "../../../api.ts";
import { Conflict, type ConflictRules, type ExtraProps, type Foe } from "../../../encounters/conflict.tsx";
import type { SetUpProps } from "../../../encounters/kinds.ts";
import { choice, toggle, valueAt } from "../../../encounters/settings.tsx";
import { figuresOf, sentences } from "../people/words.ts";
import { weaponName } from "../ships/models.ts";

const RANGE = choice(
  "range",
  "Range",
  [
    ["BATTLE_RANGE_DOCKING", "Docking", "Near enough for lasers, ramming and boarding."],
    ["BATTLE_RANGE_CLOSE", "Close", "Lasers, torpedoes and tractor beams reach."],
    ["BATTLE_RANGE_LONG", "Long", "Only torpedoes reach."],
    ["BATTLE_RANGE_EXTREME", "Extreme", "No weapon reaches, and only advanced sensors do."],
  ],
  "BATTLE_RANGE_LONG",
);

const HAZARDS = [
  { value: "LOCATION_KIND_METEOROID_SHOWER", label: "Meteoroid shower", help: "Each manoeuvre risks damage." },
  { value: "LOCATION_KIND_NEBULA", label: "Nebula", help: "Sensors and hails are much harder." },
  { value: "LOCATION_KIND_SPACE_CLOUD", label: "Space cloud", help: "Sensors and hails are harder." },
  { value: "LOCATION_KIND_SPACE_STORM", label: "Space storm", help: "Sensors are harder, and manoeuvres risk damage." },
  { value: "LOCATION_KIND_BLACK_HOLE", label: "Black hole", help: "Everything is harder, and ships are dragged in." },
];

const SHIP_SETTINGS = [
  choice("details.evading", "Hiding from sensors", [
    [undefined, "If it can cloak"],
    [true, "Yes"],
    [false, "No"],
  ]),
  toggle("details.unwary", "Nobody is watching its sensors", "It notices only ships that fire or come alongside."),
];

function Surroundings({ settings, state, onChange }: ExtraProps) {
  const chosen = valueAt(settings, "surroundings.kinds") as string[] | undefined;
  const onMap = (valueAt(state, "surroundings.kinds") ?? []) as string[];
  const set = (kinds: string[] | undefined) => onChange({ ...settings, surroundings: kinds && { kinds } });
  const found = listing(onMap.map((kind) => enumWords(kind, "LOCATION_KIND")));
  return (
    <>
      <Toggle
        label="Choose the hazards"
        help={chosen ? undefined : `Otherwise they are whatever the map has where the ships are: ${found || "none"}.`}
        value={chosen !== undefined}
        onChange={(isChosen) => set(isChosen ? onMap : undefined)}
      />
      {chosen && <Choices label="Hazards" options={HAZARDS} values={chosen} onChange={set} />}
    </>
  );
}

function figuresOfModel(model: onedice.ShipModel | undefined): string {
  if (!model) return "";
  const { strong, quick, health, defence, weapons = [] } = model;
  const arms = listing(weapons.map(weaponName));
  return sentences(
    figuresOf({ strong, quick, maxHealth: health, defence }),
    arms ? `${arms}.` : !model.creature && "Unarmed.",
  );
}

export default function SetUpBattle(props: SetUpProps) {
  const book = useLoad(() => once("onedice/scenes/battle", () => api.get("onedice/catalog/ships")), []);
  return (
    <Loaded from={book}>
      {({ ships }) => {
        const models = withHomebrew(ships, props.desk.options("onedice").homebrew?.ships);
        const rules: ConflictRules = {
          holds: { "onedice.Ship": "ship" },
          sides: ["Adventurers", "Opponents"],
          most: 1000,
          foes: models.map(
            ({ name }): Foe => ({ group: "Ships", field: "ship", body: { name, model: name, npc: true } }),
          ),
          figures: ({ body }) => figuresOfModel(models.find(({ name }) => name === body.model)),
          settings: [
            RANGE,
            toggle("detected", "They have already found each other", "Otherwise sensors decide who is surprised."),
          ],
          Extra: Surroundings,
          entrantSettings: () => SHIP_SETTINGS,
        };
        return <Conflict {...props} rules={rules} />;
      }}
    </Loaded>
  );
}
