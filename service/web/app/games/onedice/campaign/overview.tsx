// The Today tab: where the party is, their health, their money and their debts.
import { CalendarDays, Orbit, ScrollText } from "lucide";
import type { common } from "/client/starkeeper.js";
import { Bar } from "../../../../kit/bars.tsx";
import { LinkButton } from "../../../../kit/button.tsx";
import { Empty, Panel } from "../../../../kit/layout.tsx";
import { Bars, Conditions, ConditionsExplained, Facts } from "../../../../kit/pieces.tsx";
import { type Desk, nameOf } from "../../../desk/desk.ts";
import { TableDesk } from "../../../desk/table-desk.ts";
import { addressOfSubject, NotesOn } from "../../../notes/notes-on.tsx";
import { shownPartyOf } from "../../shared/sheets.ts";
import { Buttons } from "./buttons.tsx";
import { FirstSteps } from "./first-steps.tsx";
import { FLYING } from "./flights.tsx";
import { campaignId, factsUnder, idsInGroup, useShip, useViewIfAny } from "./reading.ts";
import { PartyButtons } from "./whole-party.tsx";

interface PartProps {
  desk: Desk;
  campaign: common.View | null | undefined;
  ship: common.View | null;
}

export function Overview({ desk, ship }: Omit<PartProps, "campaign">) {
  const campaign = useViewIfAny(desk, campaignId(desk)).value;
  const hasParty = shownPartyOf(desk, "onedice.Character").length > 0;
  if (!desk.isGamekeeper && !ship && !campaignId(desk)) {
    const advice = "The date, the party's ship and its money will be here once the Gamekeeper has set them up.";
    return <Empty icon={CalendarDays} title="The campaign has not begun" advice={advice} />;
  }
  return (
    <>
      {desk.mayManage && <FirstSteps desk={desk} ship={ship} />}
      {ship && <Prizes desk={desk} ship={ship} />}
      <div class="halves">
        {ship && <Whereabouts desk={desk} ship={ship} />}
        <div class="stack">
          {(hasParty || campaign) && <Party desk={desk} campaign={campaign} />}
          {(campaign || ship) && <Money desk={desk} campaign={campaign} ship={ship} />}
        </div>
      </div>
    </>
  );
}

function Prizes({ desk, ship }: { desk: Desk; ship: common.View }) {
  const ids = idsInGroup(ship, "prizes");
  if (!ids.length) return null;
  return (
    <Panel title="Prizes">
      <p>{nameOf(ship)} has won a battle. Take what you want before it flies on.</p>
      <Buttons desk={desk} view={ship} ids={ids} />
    </Panel>
  );
}

function Whereabouts({ desk, ship }: { desk: Desk; ship: common.View }) {
  const briefing = factsUnder(ship, "whereabouts");
  const { mapId, system, specialLocations } = useShip(desk, ship).position ?? {};
  const place = system ?? specialLocations?.[0];
  const map = mapId && desk.views.value.has(mapId) ? mapId : undefined;
  return (
    <div class="stack">
      <Panel title={nameOf(ship)}>
        {ship.piece && <Bars piece={ship.piece} />}
        {ship.piece && <ConditionsExplained piece={ship.piece} />}
        {briefing.length ? <Facts facts={briefing} /> : <p class="muted">It is not on a map.</p>}
        <Buttons desk={desk} view={ship} ids={[...FLYING, "jump-blind", "travel", "jump"]} leads />
        <Buttons desk={desk} view={ship} ids={idsInGroup(ship, "trouble")} />
        <div class="row">
          {map && (
            <LinkButton look="quiet" icon={Orbit} to={addressOfSubject(desk, map, place?.id)}>
              See it on the map
            </LinkButton>
          )}
          <LinkButton look="quiet" to={desk.to("cast", ship.recordId)}>
            Open its sheet
          </LinkButton>
        </div>
      </Panel>
      {map && place?.id && (
        <NotesOn desk={desk} about={map} place={place.id} title={`Notes on ${place.name || "this place"}`} />
      )}
    </div>
  );
}

function Party({ desk, campaign }: Omit<PartProps, "ship">) {
  return (
    <Panel title="The party">
      <ul class="lines">
        {shownPartyOf(desk, "onedice.Character").map((view) => {
          const health = view.piece?.bars[0];
          return (
            <li key={view.recordId}>
              <div>
                <a href={desk.to("cast", view.recordId)}>{nameOf(view)}</a>
                {view.piece && <Conditions piece={view.piece} />}
              </div>
              {health && <Bar label={health.label} value={health.value} max={health.max} />}
            </li>
          );
        })}
      </ul>
      {desk.isGamekeeper && <PartyButtons desk={desk} campaign={campaign} />}
      {desk instanceof TableDesk && (
        <div>
          <LinkButton look="quiet" icon={ScrollText} to={desk.to("notes", "recaps")}>
            Read the recap
          </LinkButton>
        </div>
      )}
    </Panel>
  );
}

function Money({ desk, campaign, ship }: PartProps) {
  // The campaign's sheet adds up the party's money. Until there is a campaign, show the ship's money alone.
  const ships = factsUnder(ship, "money");
  const purses = campaign ? factsUnder(campaign, "purses") : ships.filter(({ key }) => key === "purse");
  const due = campaign ? factsUnder(campaign, "due") : ships.filter(({ key }) => key !== "purse");
  return (
    <>
      <Panel title="Purses">
        {purses.length ? <Facts facts={purses} /> : <p class="muted">Nobody has any money yet.</p>}
        {ship && <Buttons desk={desk} view={ship} ids={purses.length ? ["share", "transfer", "pay-in"] : []} />}
      </Panel>
      <Panel title="Falling due">
        {due.length ? <Facts facts={due} /> : <p class="muted">Nothing is owed.</p>}
        {ship && <Buttons desk={desk} view={ship} ids={["repay", "add-debt", "forgive"]} />}
      </Panel>
    </>
  );
}
