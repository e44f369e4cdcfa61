import type { onedice } from "/client/starkeeper.js";
import { Loaded, useLoad } from "../../../../kit/load.tsx";
import { api, once, withHomebrew } from "../../../api.ts";
import { type Desk, nameOf, ref } from "../../../desk/desk.ts";
import { idIn, type Value } from "../../../desk/references.ts";
import { castOf } from "../../../encounters/cast.ts";
import { Conflict, type ConflictRules, type ExtraProps, type Foe } from "../../../encounters/conflict.tsx";
import type { SetUpProps } from "../../../encounters/kinds.ts";
import { type Entrant, entrantName, type Lineup } from "../../../encounters/lineup.ts";
import {
  type Answer,
  choice,
  number,
  optionalNumber,
  type Setting,
  SettingFields,
  toggle,
  valueAt,
} from "../../../encounters/settings.tsx";
import { opponentWords } from "../people/words.ts";
import MOOKS from "./mooks.json";

type Opponent = onedice.Character & { name: string };

const DISTANCES: Answer[] = [
  [0, "Hand to hand"],
  [10, "10 m", "Across a room."],
  [30, "30 m", "Down a street."],
  [100, "100 m", "Across open ground."],
];

const GRAVITIES: Answer[] = [
  ["GRAVITY_STANDARD", "Standard"],
  ["GRAVITY_HIGH", "High", "Physical rolls are harder and everyone is slower, but for its natives."],
  ["GRAVITY_LOW", "Low", "Physical rolls are harder, and everyone is faster."],
  ["GRAVITY_ZERO", "None", "Physical rolls are harder without the Zero-G skill, and everyone is faster."],
];

const SHELTERS: Answer[] = [
  ["SHELTER_OUTDOORS", "Outdoors", "The world's gravity and its air."],
  ["SHELTER_INDOORS", "Indoors", "The world's gravity, and good air."],
  ["SHELTER_ABOARD", "Aboard", "Standard gravity, and good air."],
  ["SHELTER_SPACE", "In open space", "No gravity, and no air."],
];

const MOOKS_FIGURES = [
  number("body.combat", "Combat", 0, 100, "Added to their attacks."),
  number("body.everythingElse", "Everything else", 0, 100),
  number("body.defence", "Defence", 0, 1000),
  optionalNumber("body.range", "Range of their guns, in metres", 0, 1_000_000, "They have none"),
];

function figures({ field, body }: Pick<Foe, "field" | "body">): string {
  if (field === "mooks") {
    const { combat, defence, range } = body as onedice.MooksInput;
    return `Combat\u00a0${combat}, Defence\u00a0${defence}. ${range ? `They shoot to ${range}\u00a0m.` : "Hand to hand."}`;
  }
  return body.strong === undefined ? "From the book." : opponentWords(body as Partial<onedice.Character>);
}

const vehiclesIn = ({ entrants }: Lineup) => entrants.filter(({ field, details }) => field === "vehicle" && details.id);

/** Give a new vehicle an id, so that other entrants can be put aboard it. */
function detailsFor(field: string, lineup: Lineup): Value {
  if (field !== "vehicle") return {};
  const numbers = vehiclesIn(lineup).map(({ details }) => Number(String(details.id).replace("vehicle-", "")) || 0);
  return { id: `vehicle-${Math.max(0, ...numbers) + 1}` };
}

/** Put on foot anyone whose vehicle has been removed. */
function mended(lineup: Lineup): Lineup {
  const ids = vehiclesIn(lineup).map(({ details }) => details.id);
  const landed = (one: Entrant) =>
    one.details.aboard && !ids.includes(one.details.aboard)
      ? { ...one, details: { ...one.details, aboard: undefined } }
      : one;
  return { ...lineup, entrants: lineup.entrants.map(landed) };
}

function entrantSettings(desk: Desk, weapons: string[], entrant: Entrant, lineup: Lineup): Setting[] {
  const isOfCast = Boolean(idIn(entrant.body));
  const arms: Setting = {
    type: "some",
    key: "details.armedWith",
    label: "More weapons",
    most: 20,
    answers: weapons.map((name) => [name, name]),
  };
  if (entrant.field === "vehicle") return isOfCast ? [] : [arms];
  const vehicles = vehiclesIn(lineup).map((one): Answer => [String(one.details.id), entrantName(desk, one)]);
  const own = entrant.field === "mooks" ? MOOKS_FIGURES : [arms];
  return [
    toggle("details.cover", "In cover", "Harder to shoot, until they move."),
    toggle("details.advantage", "Has the better ground", "Harder to hit in any way, until they move."),
    toggle("details.airSafe", "Can breathe the air here", "As a local can, whatever is wrong with it."),
    ...(vehicles.length ? [choice("details.aboard", "Aboard", [[undefined, "On foot"], ...vehicles])] : []),
    ...(isOfCast ? [] : own),
  ];
}

/** Asks for the gravity, or for a ship whose place on the map gives the gravity. */
function Where({ desk, settings, state, onChange }: ExtraProps) {
  const ships = castOf(desk, ["onedice.Ship"]).filter(
    ({ piece, recordId }) => piece?.party || recordId === idIn(valueAt(settings, "setting.ship")),
  );
  const readAll = (signal: AbortSignal) =>
    Promise.all(ships.map(({ recordId }) => desk.read("onedice.Ship", recordId, signal)));
  const sheets =
    useLoad(readAll, [ships.map(({ recordId }) => recordId + desk.versionOf(recordId)).join()]).value ?? [];
  const chosen = idIn(valueAt(settings, "setting.ship"));
  const places = ships.flatMap((view): Answer[] => {
    const position = sheets.find((sheet) => idIn(sheet) === view.recordId)?.position;
    const place = position?.system?.name ? `${position.system.name}, where` : "Where";
    return position || view.recordId === chosen ? [[view.recordId, `${place} ${nameOf(view)} is`]] : [];
  });
  const setPlace = ({ ship }: { ship: string | undefined }) =>
    onChange({ ...settings, gravity: undefined, setting: ship ? { ship: ref(ship) } : undefined });
  const detail = chosen
    ? choice("setting.shelter", "Around them", SHELTERS, valueAt(state, "site.shelter") as string)
    : choice("gravity", "Gravity", GRAVITIES, "GRAVITY_STANDARD");
  return (
    <>
      {(places.length > 0 || chosen) && (
        <SettingFields
          settings={[choice("ship", "Where it is", [[undefined, "Nowhere on the map"], ...places])]}
          value={{ ship: chosen }}
          onChange={setPlace}
        />
      )}
      <SettingFields settings={[detail]} value={settings} onChange={onChange} />
    </>
  );
}

const loadBook = () =>
  once("onedice/scenes/fight", () =>
    Promise.all([
      api.get("onedice/catalog/npcs"),
      api.get("onedice/catalog/vehicles"),
      api.get("onedice/catalog/weapons"),
    ]),
  );

export default function SetUpFight(props: SetUpProps) {
  const { desk } = props;
  const { homebrew } = desk.options("onedice");
  return (
    <Loaded from={useLoad(loadBook, [])}>
      {([{ npcs }, { vehicles }, { weapons }]) => {
        const people = withHomebrew(npcs as Opponent[], homebrew?.npcs as Opponent[]);
        const arms = withHomebrew(weapons, homebrew?.weapons).map(({ name }) => name);
        const rules: ConflictRules = {
          holds: { "onedice.Character": "character", "onedice.Mooks": "mooks", "onedice.Vehicle": "vehicle" },
          sides: ["Adventurers", "Opponents"],
          most: 500,
          hasCounts: true,
          surprises: "sides",
          foes: [
            ...MOOKS.map(
              ({ count, ...body }): Foe => ({ group: "Mooks, who fight as one", field: "mooks", body, count }),
            ),
            ...people.map((one): Foe => ({ group: "Opponents", field: "character", body: { ...one, npc: true } })),
            ...vehicles.map((one): Foe => ({ group: "Vehicles", field: "vehicle", body: { ...one } })),
          ],
          figures,
          initial: { distance: 10 },
          settings: [choice("distance", "How far apart", DISTANCES, 0)],
          moreSettings: [optionalNumber("distance", "Metres apart", 0, 1_000_000, "0")],
          Extra: Where,
          entrantSettings: (entrant, lineup) => entrantSettings(desk, arms, entrant, lineup),
          detailsFor,
          mended,
        };
        return <Conflict {...props} rules={rules} />;
      }}
    </Loaded>
  );
}
