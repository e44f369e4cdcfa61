// The last step of both making and importing a map: saving it.
import { useLayoutEffect, useState } from "preact/hooks";
import { Button, LinkButton } from "../../kit/button.tsx";
import { ask, Dialog } from "../../kit/dialog.tsx";
import { Toggle } from "../../kit/fields.tsx";
import { FootBar } from "../../kit/layout.tsx";
import { notify } from "../../kit/notify.ts";
import { listing } from "../../kit/words.ts";
import { goInstead } from "../address.ts";
import { type Desk, nameOf } from "../desk/desk.ts";
import type { MapKind } from "../desk/map-parts.ts";
import { MAP_KINDS } from "../desk/map-parts.ts";
import { TableDesk } from "../desk/table-desk.ts";

export interface NewMap {
  kind: MapKind;
  value: { name?: string };
}

interface KeepMapProps {
  desk: Desk;
  verb: string;
  /** Absent while there is nothing to keep. */
  make: ((signal: AbortSignal) => Promise<NewMap>) | undefined;
  onKept?(): void;
}

export const backToMaps = (desk: Desk) => ({ to: desk.to("map", "all"), label: "Maps" });

function agreeToAnother(desk: Desk, names: string[]): Promise<boolean | undefined> {
  const draw = (answer: (agreed?: boolean) => void) => (
    <Dialog title="Add another map?" verb="Add it" onSubmit={() => answer(true)} onClose={answer}>
      <p>
        {desk.title.value} already has {listing(names)}. Nothing is replaced, and every ship stays where it is.
      </p>
    </Dialog>
  );
  return ask(draw);
}

/** The bar that saves a new map. Leaving the screen, by Cancel or any other way, cancels the save. */
export function KeepMap({ desk, verb, make, onKept }: KeepMapProps) {
  const [isShown, setShown] = useState(false);
  const [lifetime] = useState(() => new AbortController());
  useLayoutEffect(() => () => lifetime.abort(), [lifetime]);
  const keep = async () => {
    const others = desk.all(...MAP_KINDS).map(nameOf);
    if (others.length && !(await agreeToAnother(desk, others))) return;
    const made = await make?.(lifetime.signal);
    if (!made || lifetime.signal.aborted) return;
    const outcome = await desk.add([{ ...made, isShown }]);
    const [id = ""] = outcome.ids;
    if (lifetime.signal.aborted) {
      await desk.remove(id);
      return;
    }
    notify(`Added ${made.value.name || "the map"}.`, outcome);
    onKept?.();
    goInstead(desk.to("map", id));
  };
  return (
    <FootBar>
      {desk instanceof TableDesk && <Toggle label="Show to players" value={isShown} onChange={setShown} />}
      <div class="row">
        <LinkButton to={backToMaps(desk).to}>Cancel</LinkButton>
        <Button look="primary" disabled={!make} onPress={keep}>
          {verb}
        </Button>
      </div>
    </FootBar>
  );
}
