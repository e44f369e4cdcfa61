import type { empires } from "/client/starkeeper.js";
import { listing } from "../../../../kit/words.ts";
import { Conflict, type ConflictRules, type Foe } from "../../../encounters/conflict.tsx";
import type { SetUpProps } from "../../../encounters/kinds.ts";
import { type Answer, choice, optionalNumber, toggle } from "../../../encounters/settings.tsx";
import { type Realm, WithRealm } from "../realm.tsx";
import { EmpireFields, firstLineup, RealmContext, UNNAMED } from "./powers.tsx";

const FIRST_DRIVE = "Fusion-1";
const RANGES = ["Point Blank", "Short", "Medium", "Long", "Extreme"].map((name): Answer => [name, name]);

const STANDING_ORDERS = [
  choice("details.standingOrders.range", "When it plays itself, it seeks", [[undefined, "Its best range"], ...RANGES]),
  choice("details.standingOrders.targeting", "It fires on", [
    [undefined, "The most dangerous enemy"],
    ["TARGETING_SPREAD", "A different enemy with each ship"],
    ["TARGETING_WEAKEST", "The weakest enemy"],
    ["TARGETING_STRONGEST", "The strongest enemy"],
  ]),
  optionalNumber("details.standingOrders.withdrawAt", "It withdraws at this percentage of boxes lost", 0, 100, "Never"),
  toggle("details.standingOrders.shieldsDown", "It keeps its shields down"),
  toggle("details.standingOrders.ram", "Ships with no weapon left ram"),
];

function figures({ body }: Pick<Foe, "body">): string {
  const { hull, drive, fittings = [] } = body as Partial<empires.Ship>;
  const names = fittings.map(({ name, level }) => (level ? `${name}\u00a0${level}` : name));
  const counted = [...new Set(names)].map((name) => {
    const count = names.filter((other) => other === name).length;
    return count > 1 ? `${name}\u00a0×\u00a0${count}` : name;
  });
  return `${hull}, ${drive || "no drive"}. ${listing(counted) || "Unarmed"}.`;
}

function rulesFor(realm: Realm): ConflictRules {
  const { ships, drives } = realm.catalogue;
  const designs = ships.map(({ about: _, ...design }) =>
    design.orbitalBase ? design : { ...design, drive: FIRST_DRIVE },
  );
  const drive = choice(
    "body.drive",
    "Drive",
    drives.map(({ name }) => [name, name]),
  );
  return {
    holds: { "empires.Ship": "ship" },
    sides: UNNAMED,
    most: 200,
    hasFleets: true,
    hasCounts: true,
    foes: designs.map((body) => ({ group: "Stock designs", field: "ship", body })),
    figures,
    settings: [choice("range", "Opening range", RANGES, "Extreme")],
    moreSettings: [
      toggle("allied", "The first fleet is attacking an ally", "A Democracy refuses to."),
      toggle("waiveRespect", "Let a Democracy attack all the same"),
    ],
    entrantSettings: ({ body }) => (body.drive ? [drive] : []),
    first: () => firstLineup(realm),
    SideForm: EmpireFields,
    moreSideSettings: STANDING_ORDERS,
  };
}

export default function SetUpBattle(props: SetUpProps) {
  return (
    <WithRealm desk={props.desk}>
      {(realm) => (
        <RealmContext.Provider value={realm}>
          <Conflict {...props} rules={rulesFor(realm)} />
        </RealmContext.Provider>
      )}
    </WithRealm>
  );
}
