// Putting a ship somewhere with no voyage, which only the Gamekeeper can do.
import { useState } from "preact/hooks";
import { Choice } from "../../../kit/choices.tsx";
import { ask, Dialog } from "../../../kit/dialog.tsx";
import { showOutcome } from "../../../kit/notify.ts";
import { Refusal } from "../../../kit/problems.tsx";
import { ref } from "../../desk/desk.ts";
import { type Cell, cellInCall, cellWords } from "../chart.ts";
import type { MapProps } from "../stage.ts";
import { shipOptions, voyageCampaign } from "./flight.tsx";

export function putShip(props: MapProps, cell: Cell): void {
  ask((close) => <PutShip {...props} cell={cell} onClose={close} />);
}

function PutShip({ map, chart, ships, cell, onClose }: MapProps & { cell: Cell; onClose(): void }) {
  const [id, setId] = useState(ships[0]?.id ?? "");
  const put = async (signal: AbortSignal) => {
    const request = {
      ship: ref(id),
      destination: cellInCall(cell),
      place: true,
      campaign: await voyageCampaign(map.desk),
    };
    const outcome = await map.change("onedice/voyages:fly", request, signal).catch((error) => {
      const isUnseen = chart.isHidden && error.reason === "CONCEALED";
      throw isUnseen ? new Refusal("That is the players' ship, so show them this map first.") : error;
    });
    showOutcome(outcome);
  };
  return (
    <Dialog title={`Put a ship at ${cellWords(cell)}`} verb="Put it here" onSubmit={put} onClose={onClose}>
      <p class="muted">It takes no time or fuel. If the ship is the players', they learn what is here.</p>
      <Choice label="Ship" options={shipOptions(ships)} value={id} onChange={setId} />
    </Dialog>
  );
}
