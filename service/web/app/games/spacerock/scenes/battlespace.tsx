// Setting up the battlespace: its number of bands, and the hazards in them.
import { Building2, ChevronsLeft, ChevronsRight, Cloud, Disc2, Globe, Grip, type IconNode, Plus, X } from "lucide";
import type { spacerock } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { Stepper, Toggle } from "../../../../kit/fields.tsx";
import { Icon } from "../../../../kit/icon.tsx";
import type { Value } from "../../../desk/references.ts";
import type { ExtraProps } from "../../../encounters/conflict.tsx";
import { colourOf } from "../../../encounters/forecast-chart.tsx";

const USUAL_BANDS = 8;
const MOST_BANDS = 20;
const MOST_HAZARDS = 30;

interface HazardKind {
  name: string;
  help: string;
  icon: IconNode;
  isOneBand?: boolean;
}

const KINDS: Record<string, HazardKind> = {
  HAZARD_KIND_ASTEROID_FIELD: { name: "Asteroids", help: "Cover, and damage to ships that do not evade.", icon: Grip },
  HAZARD_KIND_DUST_CLOUD: { name: "Dust cloud", help: "Attacks are impaired, and ships may collide.", icon: Cloud },
  HAZARD_KIND_STRUCTURE: { name: "Structure", help: "Ships must slow down to enter safely.", icon: Building2 },
  HAZARD_KIND_PLANET: { name: "Planet", help: "It closes one end of the line.", icon: Globe, isOneBand: true },
  HAZARD_KIND_BLACK_HOLE: { name: "Black hole", help: "It pulls every ship in.", icon: Disc2, isOneBand: true },
};

interface Hazard {
  kind: string;
  band: number;
  lastBand?: number | undefined;
  level?: number;
  atmosphere?: boolean;
}

export const bandsIn = (settings: Value): number => Number(settings.bands ?? USUAL_BANDS);

export function Battlespace({ settings, state, onChange }: ExtraProps) {
  const bands = bandsIn(settings);
  const hazards = (settings.hazards ?? []) as Hazard[];
  const setHazards = (changed: Hazard[]) => onChange({ ...settings, hazards: changed });
  const add = (kind: string) => {
    const band = KINDS[kind]?.isOneBand ? bands : Math.ceil(bands / 2);
    setHazards([...hazards, { kind, band }]);
  };
  // A planet or black hole in the last band stays in the last band. Other hazards are moved back inside the line.
  const setBands = (count: number) => {
    const moved = ({ kind, band }: Hazard) =>
      KINDS[kind]?.isOneBand && band === bands ? count : Math.min(band, count);
    const kept = hazards.map((one) => ({
      ...one,
      band: moved(one),
      lastBand: one.lastBand && Math.min(one.lastBand, count),
    }));
    onChange({ ...settings, bands: count, hazards: kept });
  };
  return (
    <>
      <Stepper
        label="Bands"
        help="The sides start near opposite ends."
        min={4}
        max={MOST_BANDS}
        value={bands}
        onChange={setBands}
      />
      <Strip bands={bands} hazards={hazards} battle={state as spacerock.Battle | undefined} />
      <fieldset class="field">
        <legend>Hazards</legend>
        {hazards.map((hazard, place) => (
          <HazardFields
            key={place}
            hazard={hazard}
            bands={bands}
            onChange={(changed) => setHazards(changed ? hazards.with(place, changed) : hazards.toSpliced(place, 1))}
          />
        ))}
        <div class="row">
          {Object.entries(KINDS).map(([kind, { name, help }]) => (
            <Button
              key={kind}
              icon={Plus}
              hint={help}
              disabled={hazards.length >= MOST_HAZARDS}
              onPress={() => add(kind)}
            >
              {name}
            </Button>
          ))}
        </div>
      </fieldset>
    </>
  );
}

function HazardFields({ hazard, bands, onChange }: { hazard: Hazard; bands: number; onChange(hazard?: Hazard): void }) {
  const { name, help, isOneBand } = KINDS[hazard.kind] as HazardKind;
  const { kind, band, lastBand = band, level = 1, atmosphere = false } = hazard;
  const width = lastBand - band + 1;
  const place = (first: number, wide: number) =>
    onChange({ ...hazard, band: first, lastBand: wide > 1 ? Math.min(first + wide - 1, bands) : undefined });
  return (
    <fieldset class="hazard stack" aria-label={name}>
      <div class="entry">
        <p>
          <strong>{name}.</strong> <span class="help">{help}</span>
        </p>
        <Button look="quiet" icon={X} label={`Take out: ${name}`} onPress={() => onChange()} />
      </div>
      <Stepper label="In band" min={1} max={bands} value={band} onChange={(to) => place(to, width)} />
      {!isOneBand && (
        <Stepper
          label="Bands wide"
          min={1}
          max={bands - band + 1}
          value={width}
          onChange={(wide) => place(band, wide)}
        />
      )}
      {kind === "HAZARD_KIND_ASTEROID_FIELD" && (
        <Stepper label="Density" min={1} max={3} value={level} onChange={(to) => onChange({ ...hazard, level: to })} />
      )}
      {kind === "HAZARD_KIND_PLANET" && (
        <Toggle
          label="It has an atmosphere"
          help="The band beside it is dangerous."
          value={atmosphere}
          onChange={(has) => onChange({ ...hazard, atmosphere: has })}
        />
      )}
    </fieldset>
  );
}

/** A picture of the bands and hazards, with the ships where the rules would start them. */
function Strip({ bands, hazards, battle }: { bands: number; hazards: Hazard[]; battle: spacerock.Battle | undefined }) {
  const numbers = Array.from({ length: Math.min(bands, MOST_BANDS) }, (_, place) => place + 1);
  return (
    <ol class="band-strip" aria-hidden="true">
      {numbers.map((band) => {
        const ship = battle?.combatants?.find((one) => one.band === band);
        const hazard = hazards.find((one) => one.band <= band && band <= (one.lastBand ?? one.band));
        const icon = hazard && KINDS[hazard.kind]?.icon;
        return (
          <li key={band}>
            <span class={ship && colourOf(battle?.sides?.indexOf(ship.side) ?? 0)}>
              {ship && <Icon of={ship.facing === "FACING_LEFT" ? ChevronsLeft : ChevronsRight} />}
              {icon && <Icon of={icon} />}
            </span>
            {band}
          </li>
        );
      })}
    </ol>
  );
}
