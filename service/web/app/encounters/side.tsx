// One side of a fight or a battle, and those on it.
import { Minus, Pencil, Plus, Trash2, X } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../kit/button.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { Icon } from "../../kit/icon.tsx";
import { Panel, Tag } from "../../kit/layout.tsx";
import { Bars, Conditions } from "../../kit/pieces.tsx";
import type { Desk } from "../desk/desk.ts";
import { idIn } from "../desk/references.ts";
import type { ConflictRules } from "./conflict.tsx";
import { colourOf } from "./forecast-chart.tsx";
import { type Entrant, entrantName, type Lineup, type Side } from "./lineup.ts";
import { mostCopiesOf, Recruiting } from "./recruiting.tsx";
import { choice, MoreSettings, number, type Setting, SettingFields, toggle, valueAt, withValue } from "./settings.tsx";

const HIDDEN = "body.secrecy.hidden";

export interface SideProps {
  desk: Desk;
  rules: ConflictRules;
  lineup: Lineup;
  place: number;
  onChange(part: Partial<Lineup>): void;
}

export function SidePanel(props: SideProps) {
  const { desk, rules, lineup, place, onChange } = props;
  const { sides, entrants } = lineup;
  const side = sides[place] as Side;
  const name = side.name.trim() || "Unnamed side";
  const [open, setOpen] = useState<"side" | "recruits" | number>();
  const close = () => setOpen(undefined);
  const members = [...entrants.entries()].filter(([, entrant]) => entrant.side === place);
  const setEntrant = (at: number, entrant: Entrant) =>
    onChange({ entrants: entrant.count ? entrants.with(at, entrant) : entrants.toSpliced(at, 1) });
  const setSide = (changed: Side) => onChange({ sides: sides.with(place, changed) });
  const naming: Setting = { type: "text", key: "name", label: "Name", longest: 60 };
  const own = { value: side, onChange: (changed: Side) => setSide({ ...changed, name: changed.name ?? "" }) };
  const removeSide = () => {
    const others = entrants.filter((one) => one.side !== place);
    close();
    onChange({
      sides: sides.toSpliced(place, 1),
      entrants: others.map((one) => (one.side > place ? { ...one, side: one.side - 1 } : one)),
    });
  };
  const adjusted = typeof open === "number" && entrants[open];
  return (
    <div class={`side ${colourOf(place)}`}>
      <Panel
        title={name}
        actions={
          !rules.SideForm && (
            <Button look="quiet" icon={Pencil} label={`Rename ${name}`} onPress={() => setOpen("side")} />
          )
        }
      >
        {rules.SideForm && <rules.SideForm {...props} />}
        {members.length ? (
          <ul class="entrants">
            {members.map(([at, entrant]) => (
              <EntrantRow
                key={at}
                desk={desk}
                rules={rules}
                entrant={entrant}
                onChange={(changed) => setEntrant(at, changed)}
                onAdjust={() => setOpen(at)}
              />
            ))}
          </ul>
        ) : (
          <p class="muted">Nobody is on this side yet.</p>
        )}
        <Button
          look={members.length ? undefined : "primary"}
          icon={Plus}
          label={`Add to ${name}`}
          onPress={() => setOpen("recruits")}
        >
          Add
        </Button>
        <MoreSettings {...own} settings={rules.moreSideSettings ?? []} />
      </Panel>
      {open === "recruits" && <Recruiting {...props} title={`Add to ${name}`} onClose={close} />}
      {open === "side" && (
        <Dialog title="This side" verb="Done" onSubmit={close} onClose={close}>
          <SettingFields {...own} settings={[naming]} />
          {sides.length > 2 && (
            <Button look="danger" icon={Trash2} onPress={removeSide}>
              Take this side out
            </Button>
          )}
        </Dialog>
      )}
      {adjusted && (
        <Adjusting {...props} entrant={adjusted} onSave={(changed) => setEntrant(open, changed)} onClose={close} />
      )}
    </div>
  );
}

interface RowProps {
  desk: Desk;
  rules: ConflictRules;
  entrant: Entrant;
  onChange(entrant: Entrant): void;
  onAdjust(): void;
}

function EntrantRow({ desk, rules, entrant, onChange, onAdjust }: RowProps) {
  const id = idIn(entrant.body);
  const piece = id ? desk.views.value.get(id)?.piece : undefined;
  const name = entrantName(desk, entrant);
  const { count } = entrant;
  const setCount = (to: number) => onChange({ ...entrant, count: to });
  return (
    <li class="entrant">
      <div class="entry">
        <button type="button" class="entrant-name" aria-label={`Adjust ${name}`} onClick={onAdjust}>
          <strong>{name}</strong>
          <Icon of={Pencil} />
        </button>
        {id ? (
          <Button look="quiet" icon={X} label={`Take out ${name}`} onPress={() => setCount(0)} />
        ) : (
          <>
            <Button
              look="quiet"
              icon={count > 1 ? Minus : Trash2}
              label={count > 1 ? `One fewer: ${name}` : `Take out ${name}`}
              onPress={() => setCount(count - 1)}
            />
            <strong class="entrant-count" aria-live="polite">
              {count}
            </strong>
            <Button
              look="quiet"
              icon={Plus}
              label={`One more: ${name}`}
              disabled={count >= mostCopiesOf(entrant)}
              onPress={() => setCount(count + 1)}
            />
          </>
        )}
      </div>
      <p class="help">{id ? (piece?.subtitle ?? "They are left out.") : rules.figures(entrant)}</p>
      {Boolean(valueAt(entrant, HIDDEN)) && (
        <div>
          <Tag>Hidden from players</Tag>
        </div>
      )}
      {piece && <Bars piece={piece} most={1} />}
      {piece && <Conditions piece={piece} />}
    </li>
  );
}

/** Complete an entrant's secrecy, so that players learn only its name when it is revealed. */
function withItsSecrecy(entrant: Entrant): Entrant {
  const isHidden = valueAt(entrant, HIDDEN);
  if (isHidden === undefined) return entrant;
  return withValue(entrant, "body.secrecy", isHidden ? { hidden: true, revealedFields: ["name"] } : undefined);
}

function Adjusting(props: SideProps & { entrant: Entrant; onSave(entrant: Entrant): void; onClose(): void }) {
  const { desk, rules, lineup, onSave, onClose } = props;
  const [entrant, setEntrant] = useState(props.entrant);
  const isOfCast = Boolean(idIn(entrant.body));
  const own: Setting[] = [
    { type: "text", key: "body.name", label: "Name", longest: 100 },
    number("count", "How many", 1, mostCopiesOf(entrant)),
    toggle(HIDDEN, "Hidden from the players", "They do not know that it is there until it is revealed or detected."),
  ];
  const sides = choice(
    "side",
    "Side",
    lineup.sides.map(({ name }, place) => [place, name]),
  );
  const settings = [...(isOfCast ? [] : own), sides, ...(rules.entrantSettings?.(entrant, lineup) ?? [])];
  const isNamed = isOfCast || String(entrant.body.name ?? "").trim() !== "";
  return (
    <Dialog
      title={entrantName(desk, props.entrant)}
      verb="Done"
      isIncomplete={!isNamed}
      onSubmit={() => onSave(withItsSecrecy(entrant))}
      onClose={onClose}
    >
      <SettingFields settings={settings} value={entrant} onChange={setEntrant} />
    </Dialog>
  );
}
