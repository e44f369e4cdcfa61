// The last step of every maker: adding what was made to the cast.
import { useState } from "preact/hooks";
import { Button } from "../../kit/button.tsx";
import { Toggle } from "../../kit/fields.tsx";
import { notify } from "../../kit/notify.ts";
import { counted } from "../../kit/words.ts";
import { goInstead } from "../address.ts";
import type { Desk, Kind, NewThing } from "../desk/desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import type { GameKey } from "../games/games.ts";

export function backToMakers(desk: Desk, game: GameKey) {
  return { to: desk.to("cast", "add", game), label: "Add to the cast" };
}

/** Keep new things, and say so. Then go to the new sheet, or to the cast if there are several. */
async function addToCast(desk: Desk, things: NewThing[]): Promise<void> {
  const outcome = await desk.add(things);
  const [id = "", ...more] = outcome.ids;
  const what = more.length
    ? counted(things.length, "sheet")
    : (things[0]?.value as { name?: string } | undefined)?.name || "it";
  notify(desk.isGamekeeper ? `Added ${what}.` : `Sent ${what} to the Gamekeeper, to be approved.`, outcome);
  goInstead(more.length ? desk.to("cast") : desk.to("cast", id));
}

/** The button that adds one thing to the cast, for a `FootBar`. It is disabled while there is no `value`. */
export function AddToCast(props: { desk: Desk; kind: Kind; value: object | undefined; onAdded?(): void }) {
  const { desk, kind, value, onAdded } = props;
  return <AddAllToCast desk={desk} things={value ? [{ kind, value }] : []} onAdded={onAdded} />;
}

export function AddAllToCast({ desk, things, onAdded }: { desk: Desk; things: NewThing[]; onAdded?(): void }) {
  const [isShown, setShown] = useState(false);
  const shown = things.map((thing) => ({ ...thing, isShown }));
  return (
    <div class="row">
      {desk instanceof TableDesk && desk.isGamekeeper && (
        <Toggle label="Show to players" value={isShown} onChange={setShown} />
      )}
      <Button look="primary" disabled={!things.length} onPress={() => addToCast(desk, shown).then(onAdded)}>
        {desk.isGamekeeper ? "Add to the cast" : "Send for approval"}
      </Button>
    </div>
  );
}
