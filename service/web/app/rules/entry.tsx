// One homebrew entry, with the book's value beside each figure.
import { FlaskConical, RotateCcw, Trash2 } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { StarkeeperError } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Select } from "../../kit/choices.tsx";
import { Empty, FootBar, Panel, Screen } from "../../kit/layout.tsx";
import { useLoad } from "../../kit/load.tsx";
import { notify } from "../../kit/notify.ts";
import { Problem } from "../../kit/problems.tsx";
import { capitalised } from "../../kit/words.ts";
import { goInstead } from "../address.ts";
import { StartAgain, useDraft } from "../cast/draft.tsx";
import type { Value } from "../desk/references.ts";
import {
  BadName,
  changeEntry,
  copyOf,
  type Entry,
  isSameName,
  namesFor,
  noteSource,
  ownEntries,
  type Shelf,
  sourceOf,
} from "./entries.ts";
import { addressIn, faultWords, mayChange, optionsIn, refusalWords } from "./rulebook.ts";
import { SettingField } from "./setting-field.tsx";
import {
  bySubject,
  gapIn,
  inWords,
  isAlike,
  type Setting,
  type SettingProps,
  valueAt,
  valueIn,
  withValue,
} from "./settings.ts";

interface EntryProps {
  shelf: Shelf;
  inBook: Entry[];
  /** The entry's name. For a new entry, it is the name of the book's entry that is being copied. */
  name: string;
  isNew: boolean;
}

/** The faults, by the field that each is shown beside. A fault of no one field is under `WHOLE`. */
type Faults = Record<string, string | undefined>;
const WHOLE = "";

const backOf = ({ book }: Shelf) => ({ to: addressIn(book, "homebrew"), label: "Homebrew" });

export function EntryScreen(props: EntryProps) {
  const { shelf, inBook, name, isNew } = props;
  const found = (isNew ? inBook : ownEntries(shelf)).find((entry) => entry.name === name);
  // An entry that another device deletes while it is open here can still be saved.
  const [opened] = useState(found);
  const entry = found ?? opened;
  if (entry && (mayChange(shelf.book) || !isNew))
    return <EntryForm {...props} start={isNew ? copyOf(shelf.kind, entry) : entry} />;
  return (
    <Screen title="Homebrew" back={backOf(shelf)}>
      <Empty
        icon={FlaskConical}
        title="That is not here"
        advice="It may have been renamed or deleted. Go back to the list."
      />
    </Screen>
  );
}

function withChanges(entry: Entry, changes: Value): Entry {
  const changed = Object.entries(changes).reduce<Value>(
    (before, [field, value]) => withValue(before, field, value),
    entry,
  );
  return { ...changed, name: String(changed.name ?? "").trim() };
}

function faultsIn(error: unknown, { kind }: Shelf): Faults {
  if (error instanceof BadName) return { name: error.message };
  const faults: Faults = {};
  for (const violation of error instanceof StarkeeperError ? error.violations : []) {
    const [, path = ""] = violation.field.split(new RegExp(`${kind.field}\\[\\d+]\\.`));
    const setting = kind.settings.find(({ field }) => path.split("[")[0] === field);
    faults[setting?.field ?? WHOLE] = faultWords(violation);
  }
  return Object.keys(faults).length ? faults : { [WHOLE]: refusalWords(error) };
}

function EntryForm({ shelf, inBook, name, isNew, start }: EntryProps & { start: Entry }) {
  const { book, kind } = shelf;
  // Only the figures that were touched are kept, so that another device's changes to the others stay.
  const draft = useDraft<Value>(
    book.desk,
    `homebrew/${book.game}/${kind.catalog}/${isNew ? "copy" : "own"}/${name}`,
    {},
  );
  const names = useLoad(() => namesFor(shelf), [JSON.stringify(optionsIn(book))]);
  const [faults, setFaults] = useState<Faults>({});
  const form = useRef<HTMLDivElement>(null);
  const showFault = () =>
    form.current?.querySelector<HTMLElement>("fieldset:has(.problem) :is(input, select, textarea, button)")?.focus();
  useLayoutEffect(() => {
    if (!form.current?.contains(document.activeElement)) showFault();
  }, [faults]);
  const entry = withChanges(start, draft.value);
  const source = isNew ? inBook.find((one) => one.name === name) : sourceOf(shelf, name, inBook);

  const finish = async (words: string, change: (latest?: Entry) => Entry | undefined) => {
    try {
      notify(words, await changeEntry(shelf, isNew ? undefined : name, change));
      if (source) noteSource(shelf, entry.name, source.name);
      draft.clear();
      goInstead(backOf(shelf).to);
    } catch (error) {
      setFaults(faultsIn(error, shelf));
    }
  };
  const save = async () => {
    const gaps = kind.settings.map((setting) => [setting.field, gapIn(setting, valueIn(entry, setting))]);
    const found: Faults = Object.fromEntries(gaps.filter(([, gap]) => gap));
    if (!entry.name) found.name = "Give it a name.";
    if (Object.keys(found).length || form.current?.querySelector("input:invalid")) return setFaults(found);
    await finish(`Saved ${entry.name}.`, (latest = start) => withChanges(latest, draft.value));
  };
  const draw = (setting: Setting) => {
    const { field } = setting;
    const onChange = (value: unknown) => {
      draft.change({ [field]: value ?? null });
      setFaults({ ...faults, [field]: undefined, [WHOLE]: undefined });
    };
    const shared = { setting, onChange, problem: faults[field], names: names.value };
    if (field !== "name")
      return <Figure key={field} {...shared} shelf={shelf} value={valueIn(entry, setting)} source={source} />;
    const typed = field in draft.value ? valueAt(draft.value, field) : start.name;
    const replaces = inBook.some((one) => isSameName(one.name, entry.name));
    return mayChange(book) && <NameField key={field} {...shared} value={typed} replaces={replaces} />;
  };
  const deletion = !isNew && mayChange(book) && (
    <Button
      look="quiet"
      icon={Trash2}
      label={`Delete ${name}`}
      onPress={() => finish(`Deleted ${name}.`, () => undefined)}
    >
      Delete
    </Button>
  );
  const about = isNew ? `A copy of ${name}` : `${capitalised(kind.noun)}, homebrew`;
  return (
    <Screen title={isNew ? `New ${kind.noun}` : name} about={about} back={backOf(shelf)} actions={deletion}>
      <Problem error={names.error} />
      {!isNew && (
        <div class="entry-source">
          <Select
            label="Compare with the book's"
            options={[
              ...(source ? [] : [{ value: "", label: "Choose one" }]),
              ...inBook.map(({ name }) => ({ value: name, label: name })),
            ]}
            value={source?.name ?? ""}
            onChange={(to) => noteSource(shelf, name, to)}
          />
        </div>
      )}
      <div class="stack" ref={form}>
        {bySubject(kind.settings).map(([subject, settings]) => (
          <Panel key={subject} title={subject}>
            <div class="figure-list">{settings.map(draw)}</div>
          </Panel>
        ))}
      </div>
      {mayChange(book) && (
        <FootBar>
          {faults[WHOLE] && (
            <p class="problem entry-refusal" role="alert">
              {faults[WHOLE]}
            </p>
          )}
          <StartAgain draft={draft} />
          <Button look="primary" onPress={save}>
            Save
          </Button>
        </FootBar>
      )}
    </Screen>
  );
}

function NameField({ replaces, ...props }: SettingProps & { replaces: boolean }) {
  return (
    <fieldset class="setting">
      <SettingField {...props} />
      <p class="help">
        {replaces
          ? "It replaces the book's entry of this name."
          : "Give it a name from the book to replace that entry."}
      </p>
    </fieldset>
  );
}

function Figure({ shelf, source, ...props }: SettingProps & { shelf: Shelf; source: Entry | undefined }) {
  const { setting, value, onChange } = props;
  const [resets, setResets] = useState(0);
  const row = useRef<HTMLFieldSetElement>(null);
  const inBook = valueIn(source, setting);
  const differs = source !== undefined && !isAlike(setting, value, inBook);
  const isProse = setting.kind === "SETTING_KIND_TEXT" && !setting.pattern;
  const isWide = setting.kind === "SETTING_KIND_ROWS" || setting.kind === "SETTING_KIND_NUMBERS";
  const reset = () => {
    onChange(inBook);
    setResets(resets + 1);
    row.current?.focus();
  };
  return (
    <fieldset
      class={`setting ${differs ? "changed" : ""} ${isWide ? "wide" : ""}`}
      aria-label={`Figure: ${setting.label}`}
      ref={row}
      tabIndex={-1}
    >
      {mayChange(shelf.book) ? (
        <SettingField key={resets} {...props} />
      ) : (
        <p class="prose">
          {setting.label}: <strong>{inWords(setting, value)}</strong>
        </p>
      )}
      {source && (differs || !isProse) && (
        <div class="setting-usual">
          <p class="help">
            The book: <strong>{inWords(setting, inBook)}</strong>
          </p>
          {differs && mayChange(shelf.book) && (
            <Button look="quiet" icon={RotateCcw} label={`Put back: ${setting.label}`} onPress={reset}>
              Put back
            </Button>
          )}
        </div>
      )}
    </fieldset>
  );
}
