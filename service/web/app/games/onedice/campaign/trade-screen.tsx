import { Screen } from "../../../../kit/layout.tsx";
import { Loaded } from "../../../../kit/load.tsx";
import { backToSheet } from "../../../cast/sheet.tsx";
import { useView } from "../../../desk/viewing.ts";
import type { ToolProps } from "../../things.ts";
import { Trade } from "./trade.tsx";
import "./campaign.css";
import "../../shared/shared.css";

/** The market as a screen of its own, which any ship's sheet can open. */
export default function TradeScreen({ desk, id }: ToolProps) {
  return (
    <Screen title="Trade" back={backToSheet(desk, id)}>
      <Loaded from={useView(desk, id)}>{(ship) => <Trade desk={desk} ship={ship} />}</Loaded>
    </Screen>
  );
}
