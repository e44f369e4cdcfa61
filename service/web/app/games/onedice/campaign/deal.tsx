// The dialog for buying or selling one kind of goods. The server quotes a price for the units that are typed.
import { useState } from "preact/hooks";
import { type common, newRequestId, type onedice } from "/client/starkeeper.js";
import { Dialog } from "../../../../kit/dialog.tsx";
import { Stepper } from "../../../../kit/fields.tsx";
import { TYPING_PAUSE, useLoad } from "../../../../kit/load.tsx";
import { Facts } from "../../../../kit/pieces.tsx";
import { Problem } from "../../../../kit/problems.tsx";
import { counted, figure } from "../../../../kit/words.ts";
import { type Desk, ref } from "../../../desk/desk.ts";
import { runnerFor } from "../../../desk/viewing.ts";
import { commandsOf } from "../../shared/sheets.ts";
import { campaignId } from "./reading.ts";
import { signed } from "./sums.tsx";

export interface AtShip {
  desk: Desk;
  ship: common.View;
}

export interface AtMarket extends AtShip {
  market: onedice.Market;
}

export type WithDeals = AtMarket & { onDeal(dealing: Dealing): unknown };

export interface Dealing {
  /** `buy-cargo` or `sell-cargo`. */
  command: common.Command;
  /** The value of the command's choice for these goods. */
  choice: string;
  price: onedice.MarketPrice;
  /** The units that the dialog starts with. By default it starts with the most that can be dealt. */
  units?: number;
}

/** Return the command and choice for dealing in these goods, if the viewer is offered them. */
export function dealing(ship: common.View, id: string, price: onedice.MarketPrice | undefined): Dealing | undefined {
  const [command] = commandsOf(ship, id);
  const { name, grade = "" } = price?.goods ?? {};
  const values = [name, `${grade.replace("SHIP_CARGO_GRADE_", "").toLowerCase()}:${name}`];
  const choice = command?.inputs[0]?.choices.find(({ value }) => values.includes(value))?.value;
  return command && choice && price ? { command, choice, price } : undefined;
}

/** Return the fields of a trade request that name the ship, and the campaign that gives the date. */
export function atMarket(desk: Desk, ship: common.View) {
  const campaign = campaignId(desk);
  return { ship: ref(ship.recordId), campaign: campaign ? ref(campaign) : undefined };
}

export function Deal(props: Dealing & AtMarket & { onClose(): void }) {
  const { desk, ship, market, command, choice, onClose } = props;
  const { name: goods = "", grade } = props.price.goods ?? {};
  const isBuying = command.id === "buy-cargo";
  // Use the latest price, because other players may haggle or spend while this is open.
  const prices = isBuying ? market.sells : market.buys;
  const price = prices.find((one) => one.goods?.name === goods && one.goods.grade === grade) ?? props.price;
  const most = price.mostUnits || 1;
  const [requestId] = useState(newRequestId);
  const [units, setUnits] = useState(Math.min(props.units || most, most));
  const ask = async (signal: AbortSignal) => {
    const request = { ...atMarket(desk, ship), goods, grade, units, quote: true };
    return (await desk.call(isBuying ? "onedice/cargoes:buy" : "onedice/cargoes:sell", request, signal)).reply.deal;
  };
  const quote = useLoad(ask, [units, ship], TYPING_PAUSE);
  const deal = quote.error ? undefined : quote.value;
  const verb = isBuying ? "Buy" : "Sell";
  return (
    <Dialog
      title={`${verb} ${goods}`}
      verb={`${verb} ${counted(units, "unit")}`}
      aside={deal && quote.isCurrent && counted(deal.total, "credit")}
      isIncomplete={!deal || !quote.isCurrent}
      onSubmit={() => runnerFor(desk, ship)(command, { inputs: { goods: choice, units } }, requestId)}
      onClose={onClose}
    >
      <p class="help">A unit is {price.working}.</p>
      <Stepper label="Units" help={`Up to ${figure(most)}`} value={units} min={1} max={most} onChange={setUnits} />
      <input
        type="range"
        class="slider"
        aria-label="How much of the most"
        min={1}
        max={most}
        value={units}
        onInput={(event) => setUnits(event.currentTarget.valueAsNumber)}
      />
      <Problem error={quote.error} />
      {deal && <Facts facts={working(deal)} />}
    </Dialog>
  );
}

function working({ units, price, duty, cost, profit }: onedice.CargoDeal): common.Fact[] {
  const lines = [{ label: "Goods", text: `${counted(units, "unit")} at ${figure(price)}` }];
  if (duty) lines.push({ label: "Import duty", text: counted(duty, "credit") });
  if (cost !== undefined) lines.push({ label: "They cost", text: counted(cost, "credit") });
  if (profit !== undefined) lines.push({ label: profit < 0 ? "Loss" : "Profit", text: `${signed(profit)} credits` });
  return lines;
}
