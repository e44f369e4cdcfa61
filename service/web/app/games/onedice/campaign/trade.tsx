// The Trade tab: the market and the hold. A button is shown only if the ship's sheet offers its command.
import { Store } from "lucide";
import { useState } from "preact/hooks";
import { type common, type onedice, StarkeeperError } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { useCommands } from "../../../../kit/commands.tsx";
import { Empty, Panel, Tag } from "../../../../kit/layout.tsx";
import { Loaded, useLoad } from "../../../../kit/load.tsx";
import { Facts } from "../../../../kit/pieces.tsx";
import { counted, figure } from "../../../../kit/words.ts";
import { sheetRunner } from "../../../desk/viewing.ts";
import { commandsOf } from "../../shared/sheets.ts";
import { Buttons } from "./buttons.tsx";
import { type AtMarket, type AtShip, atMarket, Deal, type Dealing, dealing, type WithDeals } from "./deal.tsx";
import { factsUnder, purseOf } from "./reading.ts";
import { Jobs, Runs } from "./runs.tsx";
import { Sum } from "./sums.tsx";

export function Trade({ desk, ship }: AtShip) {
  const load = async (signal: AbortSignal) => {
    try {
      return (await desk.call("onedice/markets:describe", atMarket(desk, ship), signal)).reply.market;
    } catch (error) {
      if (error instanceof StarkeeperError && error.reason === "NO_MARKET") return null;
      throw error;
    }
  };
  return (
    <Loaded from={useLoad(load, [ship])}>
      {(market) => (market ? <Market desk={desk} ship={ship} market={market} /> : <InSpace desk={desk} ship={ship} />)}
    </Loaded>
  );
}

function InSpace({ desk, ship }: AtShip) {
  return (
    <>
      <Empty icon={Store} title="There is no market here" advice="Fly to a world or a station to trade.">
        <Buttons desk={desk} view={ship} ids={["fly-together", "fly"]} />
      </Empty>
      <Panel title="The hold">
        <Facts facts={["stores", "cargo", "passengers"].flatMap((key) => factsUnder(ship, key))} />
        <Buttons desk={desk} view={ship} ids={["abandon-job", "add-cargo", "remove-cargo"]} />
      </Panel>
    </>
  );
}

function Market(props: AtMarket) {
  const { desk, ship, market } = props;
  const [open, setOpen] = useState<Dealing>();
  const onDeal = async (chosen: Dealing) => setOpen(chosen);
  const purse = purseOf(ship);
  const { hagglePercent, renewalDay, freeUnits = 0, dutyPercent } = market;
  const terms = [
    `The hold has room for ${counted(freeUnits, "unit")}.`,
    dutyPercent > 0 && `Import duty is ${dutyPercent}%.`,
    hagglePercent !== undefined && haggling(hagglePercent),
    renewalDay && `Stock and jobs are renewed on day ${figure(renewalDay)}.`,
    isLeftToOthers(ship, market) && "The captain buys, sells and takes jobs. So does any officer with the Trade skill.",
  ];
  return (
    <>
      <div class="row spread">
        <div>
          <p class="headline">{purse?.text ?? "No purse"}</p>
          <p class="help">{terms.filter(Boolean).join(" ")}</p>
        </div>
        <Buttons desk={desk} view={ship} ids={["haggle"]} />
      </div>
      <div class="halves">
        <div class="stack">
          <ForSale {...props} onDeal={onDeal} />
          <Hold {...props} onDeal={onDeal} />
        </div>
        <div class="stack">
          <Runs {...props} onDeal={onDeal} />
          <Jobs {...props} />
        </div>
      </div>
      {open && <Deal {...open} {...props} onClose={() => setOpen(undefined)} />}
    </>
  );
}

/** Whether the ship could trade here, but this viewer is not allowed to. */
function isLeftToOthers(ship: common.View, { sells, buys, jobs }: onedice.Market): boolean {
  const hasBusiness = [...sells, ...buys].some(({ mostUnits }) => mostUnits) || jobs.some(({ obstacle }) => !obstacle);
  return hasBusiness && !commandsOf(ship, "buy-cargo", "sell-cargo", "smuggle-cargo", "take-job").length;
}

/** Explain why the ship cannot buy any of these goods. */
function whyNone({ unitsLeft }: onedice.MarketPrice, { freeUnits }: onedice.Market): string {
  if (unitsLeft === 0) return "Sold out this week.";
  return freeUnits ? "The purse cannot pay for a unit." : "The hold has no room.";
}

function haggling(percent: number): string {
  if (!percent) return "Haggling has moved nothing.";
  return `Haggling has moved prices ${Math.abs(percent)}% ${percent > 0 ? "in your favour" : "against you"}.`;
}

function ForSale({ ship, market, onDeal }: WithDeals) {
  return (
    <Panel title={market.name ? `For sale at ${market.name}` : "For sale"}>
      {!market.sells.length && <p class="muted">Nothing is exported from here.</p>}
      <ul class="lines">
        {market.sells.map((price) => {
          const name = price.goods?.name;
          const offer = dealing(ship, "buy-cargo", price);
          const stock =
            price.unitsLeft === undefined ? "Any amount" : `${counted(price.unitsLeft, "unit")} left this week`;
          return (
            <li key={name}>
              <div>
                <strong>{name}</strong>
                <p class="help">{price.mostUnits === 0 ? whyNone(price, market) : stock}</p>
              </div>
              <span class="figure">{figure(price.price)} each</span>
              {offer && (
                <Button label={`Buy ${name}`} onPress={() => onDeal(offer)}>
                  Buy
                </Button>
              )}
            </li>
          );
        })}
      </ul>
      <Demand market={market} />
    </Panel>
  );
}

function Demand({ market }: { market: onedice.Market }) {
  return (
    <details>
      <summary>What it pays for goods</summary>
      <ul class="lines">
        {market.buys.map(({ goods, price, needed, banned }) => (
          <li key={`${goods?.grade}/${goods?.name}`}>
            <p>
              {goods?.name} {banned ? <Tag tone="alert">Banned</Tag> : needed && <Tag>Needed</Tag>}
            </p>
            <span class="figure">{figure(price)}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}

function Hold({ desk, ship, market, onDeal }: WithDeals) {
  const { press, form } = useCommands({ commands: commandsOf(ship, "smuggle-cargo"), ...sheetRunner(desk, ship) });
  return (
    <Panel title="The hold">
      {!market.hold.length && (
        <p class="muted">There is no cargo to sell. Buy where it is made, and sell where it is needed.</p>
      )}
      <ul class="lines">
        {market.hold.map(({ goods, units, cost, worth }) => {
          const price = market.buys.find((one) => one.goods?.name === goods?.name && one.goods?.grade === goods?.grade);
          const sale = dealing(ship, "sell-cargo", price);
          const smuggling = dealing(ship, "smuggle-cargo", price);
          return (
            <li key={`${goods?.grade}/${goods?.name}`}>
              <div>
                <strong>{goods?.name}</strong> {price?.banned && <Tag tone="alert">Banned here</Tag>}
                <p class="help">
                  {counted(units, "unit")}, cost {figure(cost)}, worth {figure(worth)} here
                  {price?.unitsLeft !== undefined &&
                    price.unitsLeft < units &&
                    `. Only ${figure(price.unitsLeft)} wanted this week`}
                </p>
              </div>
              <Sum of={worth - cost} />
              {sale && (
                <Button label={`Sell ${goods?.name}`} onPress={() => onDeal(sale)}>
                  Sell
                </Button>
              )}
              {smuggling && (
                <Button
                  label={`Smuggle ${goods?.name}`}
                  onPress={() => press(smuggling.command, { inputs: { goods: smuggling.choice } })}
                >
                  Smuggle
                </Button>
              )}
            </li>
          );
        })}
      </ul>
      <Buttons desk={desk} view={ship} ids={["add-cargo", "remove-cargo"]} />
      {form}
    </Panel>
  );
}
