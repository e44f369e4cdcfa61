// The ship editor's panels for damage and stores.
import type { onedice } from "/client/starkeeper.js";
import { Choices, type Option } from "../../../../kit/choices.tsx";
import { NumberField } from "../../../../kit/fields.tsx";
import { Panel } from "../../../../kit/layout.tsx";
import { figure } from "../../../../kit/words.ts";
import type { PartProps } from "./edit.tsx";
import { MOST_CREDITS, weaponName } from "./models.ts";

const SYSTEMS: Option<onedice.ShipSystem>[] = [
  { value: "SHIP_SYSTEM_HULL", label: "Hull" },
  { value: "SHIP_SYSTEM_ENGINES", label: "Engines" },
  { value: "SHIP_SYSTEM_JUMP_DRIVE", label: "Jump drive" },
  { value: "SHIP_SYSTEM_SENSORS", label: "Sensors" },
  { value: "SHIP_SYSTEM_COMMUNICATIONS", label: "Communications" },
  { value: "SHIP_SYSTEM_TORPEDO_TUBES", label: "Torpedo tubes" },
  { value: "SHIP_SYSTEM_WEAPON_ARRAY", label: "Weapon array" },
  { value: "SHIP_SYSTEM_LIFE_SUPPORT", label: "Life support" },
];

const outOf = (most = 0) => `Of ${figure(most)}`;

export function Damage({ editing: { value, revised, shown, change, fault } }: PartProps) {
  const { maxHealth, fittings } = revised ?? value;
  const crew = shown("crew");
  const { faults = [] } = value;
  const setFaults = (systems: onedice.ShipSystem[]) => {
    const kept = faults.filter(({ system }) => systems.includes(system));
    const added = systems.filter((system) => !kept.some((one) => one.system === system));
    change({ faults: [...kept, ...added.map((system) => ({ system, quarters: 1 }))] });
  };
  return (
    <Panel title="Damage">
      <div class="pairs">
        <NumberField
          label="Health now"
          help={outOf(maxHealth)}
          min={-1000}
          max={1000}
          problem={fault("health")}
          value={shown("health")}
          onChange={(health) => change({ health })}
        />
        {Boolean(fittings?.maxShields) && (
          <NumberField
            label="Shields now"
            help={outOf(fittings?.maxShields)}
            min={0}
            max={1000}
            problem={fault("shields")}
            value={shown("shields")}
            onChange={(shields) => change({ shields })}
          />
        )}
        {crew && (
          <>
            <NumberField
              label="Crew fit for duty"
              help={`Room for ${figure(crew.maxHealth ?? 0)}`}
              min={0}
              max={100_000}
              problem={fault("crew.health")}
              value={crew.health}
              onChange={(health) => change({ crew: { ...crew, health } })}
            />
            <NumberField
              label="Casualties"
              help="Still to be seen to"
              min={0}
              max={100_000}
              value={crew.casualties}
              onChange={(casualties) => change({ crew: { ...crew, casualties } })}
            />
          </>
        )}
      </div>
      {!value.creature && (
        <Choices
          label="Systems that are hit"
          help="A system stays hit only while the ship lacks a quarter or more of its Health."
          options={SYSTEMS}
          values={[...new Set(faults.map(({ system }) => system))]}
          problem={fault("faults")}
          onChange={setFaults}
        />
      )}
    </Panel>
  );
}

export function Stores({ editing: { value, revised, shown, change, fault } }: PartProps) {
  if (value.creature) return null;
  const { fittings } = revised ?? value;
  const weapons = shown("weapons") ?? [];
  const fuel = shown("fuelDays");
  return (
    <Panel title="Stores">
      <div class="pairs">
        {weapons.map(
          (weapon, place) =>
            weapon.kind === "SHIP_WEAPON_KIND_CONVENTIONAL_TORPEDOES" && (
              <NumberField
                key={place}
                label={`${weaponName(weapon).replace("Conventional ", "")} left`}
                help={outOf(weapon.count)}
                min={0}
                max={1000}
                problem={fault(`weapons[${place}]`)}
                value={weapon.remaining}
                onChange={(remaining) => change({ weapons: weapons.with(place, { ...weapon, remaining }) })}
              />
            ),
        )}
        {Boolean(fittings?.maxBarrages) && (
          <NumberField
            label="Barrages left"
            help={outOf(fittings?.maxBarrages)}
            min={0}
            max={100}
            problem={fault("barrages")}
            value={shown("barrages")}
            onChange={(barrages) => change({ barrages })}
          />
        )}
        {!fittings?.warpReactor && (
          <NumberField
            label="Days of fuel"
            help={outOf(30)}
            min={0}
            max={30}
            value={fuel && Math.floor(fuel)}
            onChange={(fuelDays) => change({ fuelDays })}
          />
        )}
        <NumberField
          label="Credits"
          help="In its purse"
          placeholder="No purse"
          min={0}
          max={MOST_CREDITS}
          problem={fault("credits")}
          value={value.credits}
          onChange={(credits) => change({ credits })}
        />
      </div>
    </Panel>
  );
}
