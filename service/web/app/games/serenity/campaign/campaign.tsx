// Serenity's campaign screen, at `campaign/serenity/PART`.
import type { common } from "/client/starkeeper.js";
import { Panel, Screen, Tabs } from "../../../../kit/layout.tsx";
import { Loaded } from "../../../../kit/load.tsx";
import type { CampaignProps } from "../../../campaign/campaigns.ts";
import type { Desk } from "../../../desk/desk.ts";
import { chosenPart } from "../../shared/parts.ts";
import { LeftOut, NoParty, PartyCards } from "../../shared/party-cards.tsx";
import { ByOne, ForEveryone } from "../../shared/party-commands.tsx";
import { livingPartyOf, usePartySheets } from "../../shared/sheets.ts";
import { stepOf } from "../fields.tsx";
import { CHARACTER } from "../words.ts";
import { Money } from "./money.tsx";
import { Trip } from "./trip.tsx";

const PARTS = { medicine: "Medicine", trips: "Trips", money: "Money", plot: "Plot points" };
const MEDICAL = "Medical Expertise";

export default function Campaign({ desk, path: [asked = ""] }: CampaignProps) {
  const part = chosenPart(PARTS, asked);
  const crew = livingPartyOf(desk, CHARACTER);
  const tabs = Object.entries(PARTS).map(([key, label]) => ({
    to: desk.to("campaign", "serenity", key),
    label,
    isCurrent: key === part,
  }));
  const draw = () => {
    if (part === "trips") return <Trip desk={desk} />;
    if (!crew.length) {
      return <NoParty desk={desk} game="serenity" advice="This is where the crew is patched up, paid and rewarded." />;
    }
    if (part === "money") return <Money desk={desk} />;
    return part === "plot" ? <PlotPoints desk={desk} crew={crew} /> : <Medicine desk={desk} crew={crew} />;
  };
  return (
    <Screen title="Campaign">
      <Tabs label="Parts of the campaign" tabs={tabs} />
      <LeftOut desk={desk} kind={CHARACTER} />
      {draw()}
    </Screen>
  );
}

function Medicine({ desk, crew }: { desk: Desk; crew: common.View[] }) {
  const sheets = usePartySheets(desk, CHARACTER);
  return (
    <div class="columns">
      <PartyCards desk={desk} views={crew} bars={(key) => key !== "plot_points"} />
      <div class="stack">
        <Panel title="Treat someone">
          <Loaded from={sheets}>
            {(all) => (
              <ByOne
                desk={desk}
                label="Who treats them"
                people={all
                  .toSorted((one, other) => stepOf(other.sheet.skills?.[MEDICAL]) - stepOf(one.sheet.skills?.[MEDICAL]))
                  .map(({ view, sheet }) => ({ view, skill: sheet.skills?.[MEDICAL] ?? "untrained" }))}
                ids={["first-aid", "surgery"]}
                otherwise="Nobody needs first aid."
              />
            )}
          </Loaded>
          <p class="help">
            Supplies are counted, but no purse pays for them. To charge them, split a bill under Money.
          </p>
        </Panel>
        <Panel title="Let time pass">
          <p class="muted">Stun wears off in hours, and wounds take days. Stop any bleeding first.</p>
          <ForEveryone desk={desk} kind={CHARACTER} ids={["crew-rest", "crew-mend"]} otherwise="Nobody needs a rest." />
          {!desk.isGamekeeper && <p class="help">The Gamekeeper says when time passes.</p>}
        </Panel>
      </div>
    </div>
  );
}

function PlotPoints({ desk, crew }: { desk: Desk; crew: common.View[] }) {
  return (
    <div class="columns">
      <PartyCards desk={desk} views={crew} bars={(key) => key === "plot_points"} />
      <Panel title="Plot points">
        <p class="muted">
          They buy better rolls and less damage. The Gamekeeper awards them for good play, and each episode starts
          afresh.
        </p>
        <ForEveryone desk={desk} kind={CHARACTER} ids={["crew-award", "crew-refill"]} />
      </Panel>
    </div>
  );
}
