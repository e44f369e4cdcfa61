// OneDice's campaign screen, at `campaign/onedice/PART/SHIP`.
import { Rocket } from "lucide";
import type { common } from "/client/starkeeper.js";
import { LinkButton } from "../../../../kit/button.tsx";
import { Select } from "../../../../kit/choices.tsx";
import { Empty, Screen, Tabs } from "../../../../kit/layout.tsx";
import { Loaded } from "../../../../kit/load.tsx";
import { go } from "../../../address.ts";
import type { CampaignProps } from "../../../campaign/campaigns.ts";
import { type Desk, nameOf } from "../../../desk/desk.ts";
import { Ledger } from "./ledger.tsx";
import { Overview } from "./overview.tsx";
import { Port } from "./port.tsx";
import { campaignId, factsUnder, useViewIfAny } from "./reading.ts";
import { Trade } from "./trade.tsx";
import "./campaign.css";
import "../../shared/shared.css";
import { chosenPart } from "../../shared/parts.ts";
import { shownPartyOf } from "../../shared/sheets.ts";

const PARTS = { today: "Today", trade: "Trade", port: "Port", ledger: "Ledger" };

export default function Campaign({ desk, path: [asked = "", shipId] }: CampaignProps) {
  const part = chosenPart(PARTS, asked);
  const ships = shownPartyOf(desk, "onedice.Ship");
  const own = ships.find(({ piece }) => piece && desk.controls(piece));
  const chosen = ships.find(({ recordId }) => recordId === shipId) ?? own ?? ships[0];
  const loading = useViewIfAny(desk, chosen?.recordId);
  const isOfAnother = loading.value?.recordId !== chosen?.recordId;
  const to = (key: string, id = shipId) => desk.to("campaign", "onedice", key, ...(id ? [id] : []));
  const date = desk.views.value.get(campaignId(desk) ?? "")?.piece?.subtitle;
  const place = factsUnder(loading.value, "whereabouts")[0]?.text.replace(/\.$/, "");
  const tabs = Object.entries(PARTS).map(([key, label]) => ({ to: to(key), label, isCurrent: key === part }));
  const picker = ships.length > 1 && part !== "ledger" && (
    <Select
      label="Ship"
      options={ships.map((ship) => ({ value: ship.recordId, label: nameOf(ship) }))}
      value={chosen?.recordId}
      onChange={(id) => go(to(part, id))}
    />
  );
  const draw = (ship: common.View | null) => {
    if (part === "today") return <Overview desk={desk} ship={ship} />;
    if (part === "ledger") return <Ledger desk={desk} />;
    if (!ship) return <NoShip desk={desk} />;
    return part === "trade" ? <Trade key={ship.recordId} desk={desk} ship={ship} /> : <Port desk={desk} ship={ship} />;
  };
  return (
    <Screen title="Campaign" about={[date, place].filter(Boolean).join(" · ")} actions={picker}>
      <Tabs label="Parts of the campaign" tabs={tabs} />
      <Loaded from={isOfAnother ? { ...loading, value: undefined } : loading}>{draw}</Loaded>
    </Screen>
  );
}

function NoShip({ desk }: { desk: Desk }) {
  const advice = desk.isGamekeeper ? "Today has the first steps." : "The Gamekeeper gives you one.";
  return (
    <Empty icon={Rocket} title="The party has no ship" advice={`Trade and a port's work need one. ${advice}`}>
      {desk.isGamekeeper && <LinkButton to={desk.to("campaign", "onedice")}>See the first steps</LinkButton>}
    </Empty>
  );
}
