import type { serenity } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { Select } from "../../../../kit/choices.tsx";
import { NumberField, TextField, Toggle } from "../../../../kit/fields.tsx";
import { Panel } from "../../../../kit/layout.tsx";
import { useLoad } from "../../../../kit/load.tsx";
import { Facts } from "../../../../kit/pieces.tsx";
import { Problem } from "../../../../kit/problems.tsx";
import { enumWords, figure } from "../../../../kit/words.ts";
import { type Draft, useDraft } from "../../../cast/draft.tsx";
import { type Desk, nameOf } from "../../../desk/desk.ts";
import "../../shared/shared.css";
import { TYPING_PAUSE } from "../../../../kit/load.tsx";
import { ForEveryone } from "../../shared/party-commands.tsx";
import { inPlay, livingPartyOf } from "../../shared/sheets.ts";
import { CHARACTER, credits, SHIP } from "../words.ts";
import { Share } from "./money.tsx";

const FOODS = ["FOOD_PROTEIN", "FOOD_CANNED", "FOOD_FRESH", "FOOD_LUXURY"] as const;
const LOADS = [
  { field: "firstClassPassengers", label: "In first class", max: 10_000 },
  { field: "secondClassPassengers", label: "In second class", max: 10_000 },
  { field: "cargoTons", label: "Tons of cargo", max: 1_000_000 },
  { field: "shuttlesRented", label: "Shuttles let", max: 100 },
] as const;
const FURTHEST = 100_000;
const LONGEST_MENDING = 60;
const BLANK = { shipId: "", distance: "", isSettled: false, trip: {} as Partial<serenity.PlanTripRequest> };

export function Trip({ desk }: { desk: Desk }) {
  const draft = useDraft(desk, "serenity/trip", BLANK);
  const { distance, trip } = draft.value;
  const replan = (part: Partial<typeof BLANK>) => draft.change({ ...part, isSettled: false });
  const change = (part: Partial<serenity.PlanTripRequest>) => replan({ trip: { ...trip, ...part } });
  const ships = inPlay(desk, SHIP).filter(({ piece }) => piece && (desk.controls(piece) || !piece.concealed));
  const shipId = (ships.find(({ recordId }) => recordId === draft.value.shipId) ?? ships[0])?.recordId;
  const readShip = async (signal: AbortSignal) => (shipId ? desk.read(SHIP, shipId, signal) : undefined);
  const ship = useLoad(readShip, [shipId, desk.version.value]).value;
  const usualCrew = ship?.crew?.length || livingPartyOf(desk, CHARACTER).length || 1;
  const speed = ship?.speed ?? trip.speed;
  const distanceAu = Number(distance);
  const isFar = distanceAu > 0 && distanceAu <= FURTHEST;
  const request = { ...trip, ship, speed, distanceAu, crew: trip.crew ?? usualCrew };
  const planned = useLoad(
    async (signal) => (isFar && speed ? desk.tryOut("serenity/trips:plan", request, signal) : undefined),
    [JSON.stringify(request)],
    TYPING_PAUSE,
  );
  return (
    <div class="columns">
      <Panel title="Plan a trip">
        <div class="pairs">
          {shipId && (
            <Select
              label="Ship"
              options={ships.map((view) => ({ value: view.recordId, label: nameOf(view) }))}
              value={shipId}
              onChange={(shipId) => replan({ shipId })}
            />
          )}
          <TextField
            label="How far, in AU"
            problem={distance.trim() && !isFar ? `Give a distance up to ${figure(FURTHEST)}.` : undefined}
            value={distance}
            onChange={(distance) => replan({ distance })}
          />
          {!ship?.speed && (
            <NumberField
              label="Speed Class"
              min={1}
              max={100}
              value={trip.speed}
              onChange={(speed) => change({ speed })}
            />
          )}
          <NumberField
            label="Crew to feed"
            placeholder={String(usualCrew)}
            min={1}
            max={10_000}
            value={trip.crew}
            onChange={(crew) => change({ crew })}
          />
          <Select<serenity.Food>
            label="Food"
            options={FOODS.map((food) => ({ value: food, label: enumWords(food, "FOOD") }))}
            value={trip.food ?? "FOOD_PROTEIN"}
            onChange={(food) => change({ food })}
          />
        </div>
        <h3 class="caption">Passengers and cargo</h3>
        <div class="pairs">
          {LOADS.map(({ field, ...about }) => (
            <NumberField
              key={field}
              {...about}
              min={0}
              placeholder="0"
              value={trip[field]}
              onChange={(count) => change({ [field]: count })}
            />
          ))}
        </div>
        <Toggle
          label="Buy any extra fuel pods"
          help="Otherwise they are rented."
          value={trip.buyPods ?? false}
          onChange={(buyPods) => change({ buyPods })}
        />
      </Panel>
      <Panel title="The accounts">
        <Problem error={planned.error} />
        {!planned.error && planned.value && <Accounts desk={desk} plan={planned.value} draft={draft} />}
        {!(isFar && speed) && (
          <p class="muted">
            Give {speed ? "the distance" : "the distance and the speed"}, and the time, fuel and profit are worked out
            here. JiangYin to Angel is 120 AU.
          </p>
        )}
      </Panel>
    </div>
  );
}

function Accounts({ desk, plan, draft }: { desk: Desk; plan: serenity.PlanTripResponse; draft: Draft<typeof BLANK> }) {
  const rounded = (amount: number) => figure(Math.round(amount * 10) / 10);
  const facts = [
    { label: "Days", text: rounded(plan.days) },
    { label: "Hours", text: rounded(plan.hours) },
    { label: "Tons of fuel", text: rounded(plan.fuelTons) },
  ];
  const lines = Object.entries({
    Fares: plan.fares,
    Cargo: plan.cargoIncome,
    Shuttles: plan.shuttleIncome,
    Fuel: `-${plan.fuelCost}`,
    "Fuel pods": `-${plan.podCost}`,
    Food: `-${plan.foodCost}`,
  }).filter(([, sum]) => Number(sum));
  const { isSettled } = draft.value;
  const isLoss = plan.profit.startsWith("-");
  const sum = plan.profit.replace("-", "");
  const days = Math.min(Math.floor(plan.days), LONGEST_MENDING);
  return (
    <>
      <Facts facts={facts} />
      <table class="table accounts">
        <tbody>
          {lines.map(([label, sum]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td class="figure">{credits(sum)}</td>
            </tr>
          ))}
          <tr class="total">
            <th scope="row">{isLoss ? "Loss" : "Profit"}</th>
            <td class="figure">{credits(sum)}</td>
          </tr>
        </tbody>
      </table>
      {plan.warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
      {isSettled ? (
        <strong>This trip is settled.</strong>
      ) : (
        <p class="help">This is only a plan. No money moves until the Gamekeeper settles it.</p>
      )}
      <div class="row">
        {isSettled && <Button onPress={draft.clear}>Plan another trip</Button>}
        {!isSettled && (
          <Share
            desk={desk}
            label={isLoss ? "Split the loss" : "Share the profit"}
            isBill={isLoss}
            sum={sum}
            reason="the trip"
            onSettled={(isSettled) => draft.change({ isSettled })}
          />
        )}
        {days > 0 && <ForEveryone desk={desk} kind={CHARACTER} ids={["crew-mend"]} inputs={{ days }} />}
      </div>
    </>
  );
}
