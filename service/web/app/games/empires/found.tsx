import { useRef } from "preact/hooks";
import { Screen } from "../../../kit/layout.tsx";
import { goInstead } from "../../address.ts";
import { backToMakers } from "../../cast/adding.tsx";
import type { MakerProps } from "../things.ts";
import { EmpireForm } from "./empire-form.tsx";
import { EMPIRE, WithRealm } from "./realm.tsx";

export default function Found({ desk }: MakerProps) {
  const back = backToMakers(desk, "empires");
  // Remember the founding here, because a table's views may arrive a moment after its reply.
  const isFounded = useRef(false);
  const founded = () => {
    isFounded.current = true;
  };
  const hasCampaign = () => isFounded.current || desk.game === "empires" || desk.all(EMPIRE).length > 0;
  const leave = () => goInstead(hasCampaign() ? desk.to("campaign", "empires") : back.to);
  return (
    <Screen title="Empires" back={back}>
      <WithRealm desk={desk}>{(realm) => <EmpireForm realm={realm} onSaved={founded} onClose={leave} />}</WithRealm>
    </Screen>
  );
}
