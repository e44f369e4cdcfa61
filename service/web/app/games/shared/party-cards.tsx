// The party on a campaign screen: its cards, and notices about who is missing from it.
import { Plus, Users } from "lucide";
import type { common } from "/client/starkeeper.js";
import { LinkButton } from "../../../kit/button.tsx";
import { Card, Empty, Panel } from "../../../kit/layout.tsx";
import { useLoad } from "../../../kit/load.tsx";
import { Bars, Conditions } from "../../../kit/pieces.tsx";
import { allRecords } from "../../club/records.ts";
import { type Desk, type Kind, nameOf, unpacked } from "../../desk/desk.ts";
import { TableDesk } from "../../desk/table-desk.ts";
import type { GameKey } from "../games.ts";
import "./shared.css";
import { inPlay } from "./sheets.ts";

export function NoParty({ desk, game, advice }: { desk: Desk; game: GameKey; advice: string }) {
  return (
    <Empty icon={Users} title="Nobody is in the party yet" advice={advice}>
      {desk.mayAct && (
        <LinkButton look="primary" icon={Plus} to={desk.to("cast", "add", game)}>
          Add to the cast
        </LinkButton>
      )}
    </Empty>
  );
}

/** Lists for a table's Gamekeeper the characters who would be in the party if players could see their sheets. */
export function LeftOut({ desk, kind }: { desk: Desk; kind: Kind }) {
  const concealed = inPlay(desk, kind).filter(({ piece }) => piece?.concealed && !piece.party);
  const load = async (signal: AbortSignal) => {
    if (!(desk instanceof TableDesk && desk.isGamekeeper && concealed.length)) return [];
    const records = await allRecords(desk.client, kind, signal);
    return records.filter(({ value }) => !unpacked<{ npc?: boolean }>(value).npc).map(({ id }) => id);
  };
  const ids = useLoad(load, [desk, desk.version.value, concealed.length]).value ?? [];
  const waiting = concealed.filter(({ recordId }) => ids.includes(recordId));
  if (!waiting.length) return null;
  return (
    <Panel title="Not in the party yet">
      <p class="muted">The players cannot see their sheets. Open one to show it, or to hand it to a player.</p>
      <div class="row">
        {waiting.map((view) => (
          <LinkButton key={view.recordId} to={desk.to("cast", view.recordId)}>
            {nameOf(view)}
          </LinkButton>
        ))}
      </div>
    </Panel>
  );
}

/** A card for each view. `bars` chooses which bars to draw, by key. */
export function PartyCards({ desk, views, bars }: { desk: Desk; views: common.View[]; bars(key: string): boolean }) {
  return (
    <div class="grid party-cards">
      {views.map(
        ({ recordId, piece }) =>
          piece && (
            <Card key={recordId} title={piece.name} to={desk.to("cast", recordId)}>
              <Bars piece={{ ...piece, bars: piece.bars.filter(({ key }) => bars(key)) }} />
              <Conditions piece={piece} />
            </Card>
          ),
      )}
    </div>
  );
}
