// The Adventure System's campaign screen, at `campaign/adventure`: rest, treatment and repairs between challenges.
import { Panel, Screen } from "../../../kit/layout.tsx";
import { Loaded } from "../../../kit/load.tsx";
import type { CampaignProps } from "../../campaign/campaigns.ts";
import type { Desk } from "../../desk/desk.ts";
import { LeftOut, NoParty, PartyCards } from "../shared/party-cards.tsx";
import { ByOne, ForEveryone } from "../shared/party-commands.tsx";
import { inPlay, livingPartyOf, usePartySheets } from "../shared/sheets.ts";
import { CHARACTER, VEHICLE } from "./catalogue.ts";

export default function Campaign({ desk }: CampaignProps) {
  const party = livingPartyOf(desk, CHARACTER);
  const vehicles = inPlay(desk, VEHICLE).filter(({ piece }) => piece?.party || !piece?.concealed);
  return (
    <Screen title="Campaign" about="Rest, heal and repair between challenges.">
      <LeftOut desk={desk} kind={CHARACTER} />
      {party.length ? (
        <div class="columns">
          <PartyCards desk={desk} views={[...party, ...vehicles]} bars={() => true} />
          <Recovery desk={desk} hasVehicles={vehicles.length > 0} />
        </div>
      ) : (
        <NoParty
          desk={desk}
          game="adventure"
          advice="Stress and damage stay with a character from one challenge to the next."
        />
      )}
    </Screen>
  );
}

function Recovery({ desk, hasVehicles }: { desk: Desk; hasVehicles: boolean }) {
  const sheets = usePartySheets(desk, CHARACTER);
  const draw = (party: NonNullable<typeof sheets.value>) => {
    const bestAt = (skill: string) =>
      party
        .map(({ view, sheet }) => ({ view, rank: sheet.skills?.[skill] ?? 0 }))
        .sort((one, other) => other.rank - one.rank)
        .map(({ view, rank }) => ({ view, skill: rank ? `${skill} ${rank}` : "untrained" }));
    return (
      <>
        <Panel title="Treat someone">
          <ByOne
            desk={desk}
            label="Who treats them"
            people={bestAt("First Aid")}
            ids={["first-aid", "medicine"]}
            otherwise="There is nobody to treat."
          />
        </Panel>
        {hasVehicles && (
          <Panel title="Repairs">
            <ByOne
              desk={desk}
              label="Who repairs it"
              people={bestAt("Repair")}
              ids={["repair-vehicle"]}
              otherwise="There is nothing to repair."
            />
          </Panel>
        )}
      </>
    );
  };
  return (
    <div class="stack">
      <Panel title="Rest">
        <p class="muted">A rest clears Stress, and sleep heals. An Injury needs Medicine.</p>
        <ForEveryone desk={desk} kind={CHARACTER} ids={["rest"]} otherwise="Nobody needs a rest." />
        {!desk.isGamekeeper && <p class="help">The Gamekeeper says when the party rests.</p>}
      </Panel>
      <Loaded from={sheets}>{draw}</Loaded>
    </div>
  );
}
