// The banners that every screen shows. They are in the first bundle, so that they work while the server is down.
import { useEffect, useRef } from "preact/hooks";
import { LinkButton } from "../../kit/button.tsx";
import { notify } from "../../kit/notify.ts";
import { wordsFor } from "../../kit/problems.tsx";
import { counted } from "../../kit/words.ts";
import { path } from "../address.ts";
import { roleWords } from "../club/members.ts";
import type { GameDesk } from "../desk/game-desk.ts";
import type { TableDesk } from "../desk/table-desk.ts";
import { SaveToFile } from "../keeping/save-to-file.tsx";
import { RefillOffer } from "../log/refills.tsx";
import { Banner } from "./banner.tsx";

export function TableBanners({ desk }: { desk: TableDesk }) {
  const { role } = desk.member.value;
  const roleBefore = useRef(role);
  useEffect(() => {
    if (role !== roleBefore.current) notify(`You are now a ${roleWords(role)} at this table.`);
    roleBefore.current = role;
  }, [role]);
  return (
    <>
      {!desk.isConnected.value && (
        <Banner isAlarm text="Reconnecting… What you see may be out of date. It will catch up by itself." />
      )}
      {desk.table.value.archived && <Banner text="This table is archived. You can read it, but nobody can play." />}
      {desk.mayManage && <RefillOffer key={desk.night.number} desk={desk} />}
    </>
  );
}

export function GameBanners({ desk }: { desk: GameDesk }) {
  const failure = desk.failure.value;
  const faults = desk.faults.value.size;
  return (
    <>
      {Boolean(failure) && (
        <Banner isAlarm text={`${wordsFor(failure)} Your game is safe in this browser.`}>
          <SaveToFile game={desk.saved.value} onSaved={() => desk.catchUp()} />
        </Banner>
      )}
      {faults > 0 && !path.value.includes("settings") && (
        <Banner text={`${counted(faults, "thing")} in this game cannot be played until mended. Nothing is lost.`}>
          <LinkButton to={desk.to("settings")}>Mend</LinkButton>
        </Banner>
      )}
    </>
  );
}
