import { ChevronLeft, Users } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../../kit/button.tsx";
import { Empty, Tag } from "../../../kit/layout.tsx";
import type { Connection } from "../../shared/connection.ts";
import { linkToRecord } from "../../shared/links.ts";
import { Sheet } from "../../shared/sheet.tsx";
import { actorIdOf, linkOf, sheetsIn } from "../documents/cast.ts";
import { aimAtTargets } from "../map/aim.ts";

/** Lists every sheet that this user may see. A hidden sheet has no actor, so it opens inside this tab. */
export function CastTab({ connection }: { connection: Connection }) {
  const [opened, setOpened] = useState<string>();
  const sheets = sheetsIn(connection.views.value);
  const open = (recordId: string) => {
    const actor = game.actors.get(actorIdOf(linkToRecord(recordId)));
    if (linkOf(actor)?.isGone === false) actor?.sheet?.render(true);
    else setOpened(recordId);
  };
  if (opened) {
    return (
      <>
        <div>
          <Button look="quiet" icon={ChevronLeft} onPress={() => setOpened(undefined)}>
            The cast
          </Button>
        </div>
        <Sheet connection={connection} recordId={opened} aim={aimAtTargets} />
      </>
    );
  }
  if (!sheets.length) {
    return <Empty icon={Users} title="Nobody yet" advice="Make characters and ships on Starkeeper's own page." />;
  }
  const member = connection.member.value?.id ?? "";
  return (
    <ul class="cast" aria-label="Cast">
      {sheets.map(({ recordId, piece }) => (
        <li key={recordId}>
          <button type="button" onClick={() => open(recordId)}>
            <strong>{piece.name}</strong> <span class="help">{piece.subtitle}</span>
          </button>
          {piece.controllers.includes(member) && <Tag tone="accent">Yours</Tag>}
          {piece.hidden && <Tag>Hidden</Tag>}
        </li>
      ))}
    </ul>
  );
}
