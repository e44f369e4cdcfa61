import type { common } from "/client/starkeeper.js";
import { Commands, type Run } from "../../../../kit/commands.tsx";
import { useLoad } from "../../../../kit/load.tsx";
import type { Desk } from "../../../desk/desk.ts";
import { runnerFor } from "../../../desk/viewing.ts";
import { campaignId, useViewIfAny } from "./reading.ts";
import "./campaign.css";
import { commandsOf, shownPartyOf } from "../../shared/sheets.ts";

const LABELS: Record<string, string> = {
  wait: "Rest, or let time pass",
  award: "Award Experience",
  refill: "Refill Stunt Points",
  share: "Share out a reward",
};

/**
 * Return the sheet of anyone in the party who can earn Experience. The dead cannot, nor can a foe that a player runs.
 */
async function anyAdventurer(desk: Desk, signal: AbortSignal): Promise<common.View | undefined> {
  for (const { recordId } of shownPartyOf(desk, "onedice.Character")) {
    const view = await desk.view(recordId, undefined, signal);
    if (commandsOf(view, "award").length) return view;
  }
  return undefined;
}

export default function WholeParty({ desk }: { desk: Desk }) {
  return <PartyButtons desk={desk} campaign={useViewIfAny(desk, campaignId(desk)).value} />;
}

/**
 * Buttons that act on the whole party. Each runs a command of the campaign's sheet if it has one. Otherwise it runs an
 * Adventurer's command, with its `party` input set.
 */
export function PartyButtons({ desk, campaign }: { desk: Desk; campaign: common.View | null | undefined }) {
  const adventurer = useLoad((signal) => anyAdventurer(desk, signal), [desk, desk.views.value, desk.version.value]);
  const sheetWith = (id: string) => [campaign, adventurer.value].find((view) => commandsOf(view, id).length);
  const commands = Object.entries(LABELS).flatMap(([id, label]) =>
    commandsOf(sheetWith(id), id).map((command) => ({ ...command, label, inputs: command.inputs.filter(isAsked) })),
  );
  const run: Run = async (command, answers, requestId) => {
    const view = sheetWith(command.id);
    const takesInTheRest = !commandsOf(view, command.id)[0]?.inputs.every(isAsked);
    const inputs = takesInTheRest ? { ...answers.inputs, party: true } : answers.inputs;
    if (view) await runnerFor(desk, view)(command, { ...answers, inputs }, requestId);
  };
  if (!commands.length) return null;
  return (
    <div class="field whole-party">
      <h3 class="help">For the whole party</h3>
      <Commands commands={commands} run={run} />
    </div>
  );
}

function isAsked({ key }: common.Input): boolean {
  return key !== "party";
}
