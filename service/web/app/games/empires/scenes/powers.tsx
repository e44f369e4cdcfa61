// Choosing an empire for each side of a battle. The empire names the side, and brings its ships.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { empires } from "/client/starkeeper.js";
import { Select } from "../../../../kit/choices.tsx";
import { TextField } from "../../../../kit/fields.tsx";
import { ref } from "../../../desk/desk.ts";
import { idIn } from "../../../desk/references.ts";
import { defaultEntrants } from "../../../encounters/cast.ts";
import type { Entrant, Lineup, Side } from "../../../encounters/lineup.ts";
import { type Answer, choice, SettingFields } from "../../../encounters/settings.tsx";
import type { SideProps } from "../../../encounters/side.tsx";
import { fleetsOf, idOf, isIntact, type Power, type Realm, SHIP } from "../realm.tsx";

const MOST_SHIPS = 100;

export const UNNAMED: [string, string] = ["First empire", "Second empire"];
export const RealmContext = createContext(undefined as unknown as Realm);

const isShown = ({ secrecy }: empires.Ship | empires.Empire) => !secrecy?.hidden;

/** Return the ids of the ships that an empire brings: those of one fleet, or else all that are not hidden. */
function defaultShipIds(power: Power | undefined, fleet = ""): string[] {
  const comes = (ship: empires.Ship) => isIntact(ship) && (fleet ? ship.fleet === fleet : isShown(ship));
  return (power?.ships ?? []).filter(comes).slice(0, MOST_SHIPS).map(idOf);
}

function sideOf({ name, empire }: Power): Side {
  return { name, details: empire?.government ? { government: empire.government } : {} };
}

const entrantsOf = (ids: string[], side: number): Entrant[] =>
  ids.map((id) => ({ side, field: "ship", body: ref(id), count: 1, details: {} }));

/** Start with the first two empires that players know of. If there are none, the party's ships are one side. */
export function firstLineup({ desk, powers }: Realm): Lineup {
  const isKnown = (power: Power) => defaultShipIds(power).length || (power.empire && isShown(power.empire));
  const known = powers.filter(isKnown).slice(0, 2);
  const sides = UNNAMED.map((name, place) => (known[place] ? sideOf(known[place]) : { name }));
  const shipIdsBySide = known.length
    ? known.map((power) => defaultShipIds(power))
    : [defaultEntrants(desk, [SHIP]).map(({ recordId }) => recordId)];
  return { sides, entrants: shipIdsBySide.flatMap(entrantsOf), settings: {} };
}

export function EmpireFields({ lineup: { sides, entrants }, place, onChange }: SideProps) {
  const { powers, catalogue } = useContext(RealmContext);
  const side = sides[place] as Side;
  const setSide = (changed: Side) => onChange({ sides: sides.with(place, changed) });
  const free = powers.filter(({ name }) => name !== sides[1 - place]?.name);
  const chosen = free.find(({ name }) => name === side.name);

  /** Return the entrants with these ships in place of the side's ships from the cast. */
  const bringing = (ids: string[]) => {
    const kept = entrants.filter((one) => one.side !== place || !idIn(one.body));
    const isFree = (id: string) => !kept.some(({ body }) => idIn(body) === id);
    return [...entrantsOf(ids.filter(isFree), place), ...kept];
  };
  const choose = (name: string) => {
    const power = free.find((one) => one.name === name);
    const changed = power ? sideOf(power) : { name: UNNAMED[place] ?? "" };
    onChange({ sides: sides.with(place, changed), entrants: bringing(defaultShipIds(power)) });
  };

  const options = [...free.map(({ name }) => ({ value: name, label: name })), { value: "", label: "Another" }];
  const fleets = fleetsOf(chosen);
  const present = entrants.flatMap((one) => (one.side === place && idIn(one.body)) || []).join();
  const governments = catalogue.governments.map(({ name }): Answer => [name, name]);
  const government = choice("details.government", "Government", [[undefined, "None in particular"], ...governments]);
  return (
    <>
      {free.length > 0 && <Select label="Empire" options={options} value={chosen?.name ?? ""} onChange={choose} />}
      {fleets.length > 0 && (
        <Select
          label="Fleet"
          options={[{ value: "", label: "Any ships" }, ...fleets.map((name) => ({ value: name, label: name }))]}
          value={fleets.find((fleet) => defaultShipIds(chosen, fleet).join() === present) ?? ""}
          onChange={(fleet) => onChange({ entrants: bringing(defaultShipIds(chosen, fleet)) })}
        />
      )}
      {!chosen && (
        <TextField
          label="Empire's name"
          longest={100}
          value={side.name}
          onChange={(name) => setSide({ ...side, name })}
        />
      )}
      <SettingFields settings={[government]} value={side} onChange={setSide} />
    </>
  );
}
