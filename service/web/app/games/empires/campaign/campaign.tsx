// Space Empires' campaign screen, at `campaign/empires/PART/EMPIRE`.
import { Screen, Tabs } from "../../../../kit/layout.tsx";
import type { CampaignProps } from "../../../campaign/campaigns.ts";
import { type Realm, WithRealm } from "../realm.tsx";
import { Budget } from "./budget.tsx";
import { Explore } from "./explore.tsx";
import { Fleets } from "./fleets.tsx";
import { Invasion } from "./invasion.tsx";
import { OtherRolls } from "./other-rolls.tsx";
import "../../../cast/making.css";
import "../empires.css";
import "../../shared/shared.css";
import { chosenPart } from "../../shared/parts.ts";

const EVERYONES = { fleets: "Fleets", budget: "Budget" };
const REFEREES = { ...EVERYONES, invasion: "Invade", explore: "Explore", other: "Other" };

export default function Campaign({ desk, path: [asked = "", empireId] }: CampaignProps) {
  const parts: Record<string, string> = desk.mayManage ? REFEREES : EVERYONES;
  const part = chosenPart(parts, asked);
  const tabs = Object.entries(parts).map(([key, label]) => ({
    to: desk.to("campaign", "empires", key),
    label,
    isCurrent: key === part,
  }));
  const draw = (realm: Realm) => {
    if (part === "budget") return <Budget realm={realm} empireId={empireId} />;
    if (part === "invasion") return <Invasion realm={realm} />;
    if (part === "explore") return <Explore realm={realm} />;
    return part === "other" ? <OtherRolls realm={realm} /> : <Fleets realm={realm} />;
  };
  return (
    <Screen title="Campaign">
      <Tabs label="Parts of the campaign" tabs={tabs} />
      <WithRealm desk={desk}>{draw}</WithRealm>
    </Screen>
  );
}
