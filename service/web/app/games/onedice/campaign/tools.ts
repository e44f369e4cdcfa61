import { Store } from "lucide";
import { mayOffer } from "../../shared/access.ts";
import type { Tool } from "../../things.ts";

const DEALS = ["compare-runs", "haggle", "buy-cargo", "sell-cargo", "smuggle-cargo", "add-cargo", "remove-cargo"];
const TRADING = [...DEALS, "take-job", "abandon-job"];

export const TRADE: Tool = {
  key: "trade",
  label: "Trade",
  icon: Store,
  isFor: (view) => view.kind === "onedice.Ship" && mayOffer(view, TRADING),
  replaces: TRADING,
  load: () => import("./trade-screen.tsx"),
};
