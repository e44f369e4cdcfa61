import { Moon, Sunrise } from "lucide";
import { useState } from "preact/hooks";
import { type common, newRequestId } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { Toggle } from "../../kit/fields.tsx";
import { saveFile } from "../../kit/files.tsx";
import { useLoad } from "../../kit/load.tsx";
import { notify } from "../../kit/notify.ts";
import { clockOf, dayOf } from "../../kit/words.ts";
import type { TableDesk } from "../desk/table-desk.ts";
import { pageSetup } from "../print/paper.ts";
import { refill, refillsDue, refillWords, settleRefill } from "./refills.tsx";

export function nightWords({ night: { number, startTime }, table }: TableDesk): string | undefined {
  if (table.value.archived) return undefined;
  if (!startTime) return `Night ${number} has not started. The first roll starts it.`;
  return `Night ${number} is in play, since ${clockOf(startTime)} on ${dayOf(startTime)}.`;
}

export function NightButton({ desk }: { desk: TableDesk }) {
  // Keep the night as it was when the dialog opened, so that a player's roll cannot turn "start" into "end".
  const [asked, setAsked] = useState<common.Night>();
  const { night } = desk;
  return (
    <>
      <Button
        look={night.startTime ? undefined : "primary"}
        icon={night.startTime ? Sunrise : Moon}
        onPress={() => setAsked(night)}
      >
        {night.startTime ? "End" : "Start"} night {night.number}
      </Button>
      {asked && <TurnNight desk={desk} night={asked} onClose={() => setAsked(undefined)} />}
    </>
  );
}

function TurnNight({ desk, night, onClose }: { desk: TableDesk; night: common.Night; onClose(): void }) {
  const isEnding = Boolean(night.startTime);
  const [requestId] = useState(newRequestId);
  const [refills, setRefills] = useState(!isEnding);
  const [prints, setPrints] = useState(false);
  const due = useLoad((signal) => refillsDue(desk, signal), []);
  const turn = async (signal: AbortSignal) => {
    if (refills && due.value?.length) await refill(desk, due.value, signal);
    if (due.value) settleRefill(desk, night.number);
    if (isEnding) await desk.client.call("tables/{tableId}/nights:end", { requestId }, { signal });
    else if (!desk.night.startTime) await desk.client.call("tables/{tableId}/nights:start", { requestId }, { signal });
    notify(`Night ${night.number} has ${isEnding ? "ended" : "started"}.`);
    if (!prints) return;
    const report = await desk.client.call(
      "tables/{tableId}/nights:print",
      { night: night.number, forEveryone: true, page: pageSetup.value },
      { signal },
    );
    saveFile(report.blob, report.fileName);
  };
  const verb = isEnding ? "End" : "Start";
  return (
    <Dialog
      title={`${verb} night ${night.number}?`}
      verb={`${verb} the night`}
      isIncomplete={!due.isCurrent}
      onSubmit={turn}
      onClose={onClose}
    >
      <p>
        {isEnding
          ? "Once it has ended, anyone at the table can check that its dice were fair."
          : "All that happens until you end it goes in this night's recap and report."}
      </p>
      {due.value && due.value.length > 0 && (
        <Toggle
          label={`Refill ${refillWords(due.value)}`}
          help={
            isEnding ? "Or wait: it is offered when the next night starts." : "They go back to their starting number."
          }
          value={refills}
          onChange={setRefills}
        />
      )}
      {isEnding && (
        <Toggle
          label="Print the night's report"
          help="It holds no secrets, so it can be passed round."
          value={prints}
          onChange={setPrints}
        />
      )}
    </Dialog>
  );
}
