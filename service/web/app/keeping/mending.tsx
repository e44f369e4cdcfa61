// Mending a thing that the server refuses, such as one that an earlier release let through.
import { useState } from "preact/hooks";
import type { StarkeeperError } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { NumberField, TextField, Toggle } from "../../kit/fields.tsx";
import { Panel } from "../../kit/layout.tsx";
import { notify } from "../../kit/notify.ts";
import { capitalised, fieldWords } from "../../kit/words.ts";
import type { GameDesk } from "../desk/game-desk.ts";
import { idIn, type Value } from "../desk/references.ts";
import type { Thing } from "../desk/saved-games.ts";
import { nameIn } from "../desk/stand-ins.ts";
import { gameOf } from "../games/games.ts";

const MOST_FIELDS = 12;
const ENUM = /^[A-Z]+_[A-Z_]+$/;

/** The path to one part of a request, such as `["value", "cargo", "0"]`. */
type Path = string[];

const partAt = (whole: unknown, path: Path) => path.reduce((part, step) => (part as Value | undefined)?.[step], whole);

/** Return a copy with one part changed. If `part` is `undefined`, that part is removed. */
function withPart(whole: unknown, [step, ...rest]: Path, part: unknown): unknown {
  if (step === undefined) return part;
  const inner = withPart(partAt(whole, [step]), rest, part);
  if (Array.isArray(whole)) return whole.flatMap((item, place) => (String(place) === step ? (inner ?? []) : [item]));
  const { [step]: _, ...others } = whole as Value;
  return inner === undefined ? others : { ...(whole as Value), [step]: inner };
}

/** Return the paths of the figures and names in a part. */
function fieldsIn(part: unknown, path: Path): Path[] {
  if (typeof part === "number" || (typeof part === "string" && !ENUM.test(part))) return [path];
  if (typeof part !== "object" || part === null) return [];
  const own = Object.entries(part).filter(([step]) => !["record", "externalId", "id"].includes(step));
  return own.flatMap(([step, inner]) => fieldsIn(inner, [...path, step]));
}

function pathWords([root, ...steps]: Path): string {
  const words = steps.map((step) => (/^\d+$/.test(step) ? String(Number(step) + 1) : fieldWords(step).toLowerCase()));
  return capitalised([...(root === "options" ? ["house rules,"] : []), ...words].join(" ") || "it");
}

/** Find the part that a refusal is about, and say what is wrong with it. */
function diagnose(request: object, { message, metadata, violations: [violation] }: StarkeeperError) {
  const { field = "value", description = message } = violation ?? {};
  const path: Path = field.match(/[^.[\]"]+/g) ?? [];
  if (path.includes("@type")) return { why: "It is of a kind that this Starkeeper does not know. A newer one may." };
  const isInAnother = path.some((_, place) => place > 0 && idIn(partAt(request, path.slice(0, place + 1))));
  if (isInAnother) return { why: "Someone or something in it needs mending first." };
  const words = pathWords(path);
  const why =
    field === metadata.unknownField
      ? `${words} is not something that this Starkeeper knows.`
      : description.replace(field, words).replace(/^[a-z][\w.[\]]*(?= must)/, words);
  while (path.length > 1 && partAt(request, path) === undefined) path.pop();
  return { why, path };
}

function requestFor(desk: GameDesk, { kind, value }: Thing): { value: Value; options: object | undefined } {
  const game = gameOf(kind);
  return { value, options: game && desk.options(game) };
}

export function Mending({ desk }: { desk: GameDesk }) {
  const [chosen, setChosen] = useState<{ thing: Thing; why: string; path: Path }>();
  const faulty = desk.saved.value.things.filter(({ id }) => desk.faults.value.has(id));
  return (
    <Panel title="Needs mending">
      <p class="muted">These are kept just as they were, but cannot be played until they are mended.</p>
      <ul class="entries">
        {faulty.map((thing) => {
          const name = nameIn(thing.value);
          const { why, path } = diagnose(requestFor(desk, thing), desk.faults.value.get(thing.id) as StarkeeperError);
          return (
            <li key={thing.id}>
              <div>
                <strong>{name}</strong>
                <p>{why}</p>
              </div>
              <div class="row">
                {path && (
                  <Button look="primary" label={`Mend ${name}`} onPress={() => setChosen({ thing, why, path })}>
                    Mend
                  </Button>
                )}
                <Button
                  label={`Delete ${name}`}
                  onPress={async () => notify(`Deleted ${name}.`, await desk.remove(thing.id))}
                >
                  Delete
                </Button>
              </div>
            </li>
          );
        })}
      </ul>
      {chosen && <Mend desk={desk} {...chosen} onClose={() => setChosen(undefined)} />}
    </Panel>
  );
}

function Mend(props: { desk: GameDesk; thing: Thing; why: string; path: Path; onClose(): void }) {
  const { desk, thing, why, path, onClose } = props;
  const [before] = useState(() => requestFor(desk, thing));
  const [draft, setDraft] = useState<unknown>(before);
  const [isLeftOut, setLeftOut] = useState(false);
  const name = nameIn(thing.value);
  const save = async () => {
    const { value, options } = (isLeftOut ? withPart(before, path, undefined) : draft) as typeof before;
    const outcome = await desk.mend({ ...thing, value }, options);
    notify(desk.faults.value.has(thing.id) ? `${name} needs more mending.` : `Mended ${name}.`, outcome);
  };
  const fields = isLeftOut ? [] : fieldsIn(partAt(before, path), path).slice(0, MOST_FIELDS);
  return (
    <Dialog title={`Mend ${name}`} verb="Save" onSubmit={save} onClose={onClose}>
      <p class="problem">{why}</p>
      {fields.map((field) => {
        const shared = { label: pathWords(field), onChange: (part: unknown) => setDraft(withPart(draft, field, part)) };
        const part = partAt(draft, field);
        return typeof partAt(before, field) === "number" ? (
          <NumberField key={field.join()} {...shared} value={part as number | undefined} />
        ) : (
          <TextField key={field.join()} {...shared} value={part as string} />
        );
      })}
      {path.length > 1 && (
        <Toggle label={`Leave this out: ${pathWords(path)}`} value={isLeftOut} onChange={setLeftOut} />
      )}
    </Dialog>
  );
}
