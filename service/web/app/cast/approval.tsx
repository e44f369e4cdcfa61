import { Check } from "lucide";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { confirm } from "../../kit/dialog.tsx";
import { Panel } from "../../kit/layout.tsx";
import { notify } from "../../kit/notify.ts";
import { Refusal } from "../../kit/problems.tsx";
import { goInstead } from "../address.ts";
import { nameOf } from "../desk/desk.ts";
import { RECORD } from "../desk/routes.ts";
import type { TableDesk } from "../desk/table-desk.ts";

/** The panel on a sheet that a player has sent for approval. */
export function Approval({ desk, view }: { desk: TableDesk; view: common.View }) {
  const { recordId, warnings } = view;
  const name = nameOf(view);
  const approve = async () => {
    const { etag } = await desk.client.get(RECORD, { recordId });
    const now = await desk.view(recordId);
    if (JSON.stringify(now.piece) !== JSON.stringify(view.piece)) {
      throw new Refusal("Its player has just changed it. Read it again before you approve it.");
    }
    const approved = await desk.client.call(`${RECORD}:approve`, { recordId, etag });
    notify(`Approved ${name}.`, { undo: desk.undoOf(approved) });
  };
  const remove = async (verb: string, done: string) => {
    if (!(await confirm(`${verb} ${name}?`, "The sheet is deleted. Its player can send another.", verb))) return;
    notify(`${done} ${name}.`, await desk.remove(recordId));
    goInstead(desk.to("cast"));
  };
  return (
    <Panel title="Awaiting approval">
      {warnings.map((warning) => (
        <p key={warning} class="problem">
          {warning}
        </p>
      ))}
      {!warnings.length && <p>Its abilities, skills and figures are those of a legal starting character.</p>}
      {desk.isGamekeeper ? (
        <div class="row">
          <Button look="primary" icon={Check} onPress={approve}>
            {warnings.length ? "Approve anyway" : "Approve"}
          </Button>
          <Button look="danger" onPress={() => remove("Refuse", "Refused")}>
            Refuse
          </Button>
        </div>
      ) : (
        <div class="row spread">
          <p class="muted">You can play it once the Gamekeeper has approved it.</p>
          <Button onPress={() => remove("Withdraw", "Withdrew")}>Withdraw</Button>
        </div>
      )}
    </Panel>
  );
}
