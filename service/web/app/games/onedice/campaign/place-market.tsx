// The market in a world's panel on the map: what it sells, and what it would pay for the party's cargo.
import { useState } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { Loaded, useLoad } from "../../../../kit/load.tsx";
import { Facts } from "../../../../kit/pieces.tsx";
import { byName, capitalised, counted, enumWords, figure, listing } from "../../../../kit/words.ts";
import { ref } from "../../../desk/desk.ts";
import type { PlaceExtraProps } from "../../../map/place-extras.ts";
import { shownPartyOf } from "../../shared/sheets.ts";
import { atMarket } from "./deal.tsx";
import { signed } from "./sums.tsx";

export default function PlaceMarket(props: PlaceExtraProps) {
  const [isOpen, setOpen] = useState(false);
  if (!props.place.system || props.place.knowledge !== "CHART_KNOWLEDGE_KNOWN") return null;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Its market</summary>
      {isOpen && <Prices key={props.place.id} {...props} />}
    </details>
  );
}

function Prices({ desk, mapId, place }: PlaceExtraProps) {
  const load = async (signal: AbortSignal) => {
    const [ship] = shownPartyOf(desk, "onedice.Ship");
    const isSector = desk.views.value.get(mapId)?.kind === "onedice.StarSector";
    const map = isSector ? { sector: ref(mapId) } : { cluster: ref(mapId) };
    const request = { ...map, ...(ship && atMarket(desk, ship)), place: place.id, jumps: 1 };
    return (await desk.call("onedice/markets:describe", request, signal)).reply.market;
  };
  return <Loaded from={useLoad(load, [desk.version.value])}>{(market) => <Facts facts={factsOf(market)} />}</Loaded>;
}

function factsOf({ sells, buys, hold, dutyPercent }: onedice.Market) {
  const named = (prices: onedice.MarketPrice[]) => listing(prices.map(({ goods }) => goods?.name ?? ""));
  const kindsNeeded = buys.flatMap(({ goods, needed }) =>
    needed && goods?.kind ? enumWords(goods.kind, "GOODS_KIND") : [],
  );
  const needs = listing([...new Set(kindsNeeded)].sort(byName)).toLowerCase();
  const cargo = hold.map(({ goods, units, cost, worth }) => ({
    label: `Your ${goods?.name}`,
    text: `${counted(units, "unit")} would fetch ${figure(worth)} (${signed(worth - cost)})`,
  }));
  return [
    ...cargo,
    { label: "Sells", text: listing(sells.map(({ goods, price }) => `${goods?.name} at ${figure(price)}`)) },
    { label: "Needs", text: needs && capitalised(`${needs} goods`) },
    { label: "Bans", text: named(buys.filter(({ banned }) => banned)) },
    { label: "Import duty", text: dutyPercent ? `${dutyPercent}% of a sale` : "None" },
  ].filter(({ text }) => text);
}
