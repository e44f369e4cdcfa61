import { KeyRound } from "lucide";
import { Button } from "../../kit/button.tsx";
import { Empty, Screen } from "../../kit/layout.tsx";
import { goInstead } from "../address.ts";
import { forgetSeat, type Seat } from "../seats.ts";
import { EnterInvitation } from "./enter-invitation.tsx";

export function SignedOut({ seat }: { seat: Seat }) {
  const forget = () => {
    goInstead("#/");
    forgetSeat(seat.memberId);
  };
  const helper = seat.role === "ROLE_GAMEKEEPER" ? "the club's volunteer" : "the Gamekeeper";
  return (
    <Screen title={seat.tableName || "Your table"}>
      <Empty
        icon={KeyRound}
        title="This device has been signed out"
        advice={`Someone shut this device out, removed your seat or deleted the table. Ask ${helper} to restore your access.`}
      >
        <EnterInvitation look="primary" />
        <Button onPress={forget}>Forget this table</Button>
      </Empty>
    </Screen>
  );
}
