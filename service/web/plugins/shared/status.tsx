import { LogOut } from "lucide";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { confirm } from "../../kit/dialog.tsx";
import { enumWords } from "../../kit/words.ts";
import type { Seating } from "./seat.ts";

export function roleWords(role: common.Role): string {
  return enumWords(role, "ROLE");
}

/** Shows the table and the member, or else the connection's problem. It has a button for leaving. */
export function StatusLine({ seating }: { seating: Seating }) {
  const connection = seating.connection.value;
  if (!connection) return null;
  const status = connection.status.value;
  const member = connection.member.value;
  const leave = async () => {
    const consequence = "This browser will forget the table. To come back, you will need a new invitation.";
    if (await confirm("Leave the table?", consequence, "Leave")) await seating.leave();
  };
  return (
    <div class="status-line" data-status={status}>
      <p role="status">
        {status === "live" && member ? (
          <>
            <strong>{connection.table.value?.name}</strong>{" "}
            {[...new Set([member.name, roleWords(member.role)])].join(" · ")}
          </>
        ) : (
          connection.statusWords.value
        )}
      </p>
      {status === "signed out" ? (
        <Button onPress={() => seating.leave()}>Join again</Button>
      ) : (
        <Button look="quiet" icon={LogOut} label="Leave the table" onPress={leave} />
      )}
    </div>
  );
}
