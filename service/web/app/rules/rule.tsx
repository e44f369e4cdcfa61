// One house rule, with its usual value beside it. A change is kept at once.
import { Pencil, RotateCcw } from "lucide";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../kit/button.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { notify, report } from "../../kit/notify.ts";
import { Refusal } from "../../kit/problems.tsx";
import { counted } from "../../kit/words.ts";
import { changeOptions, mayChange, optionsIn, type Rulebook, refusalWords } from "./rulebook.ts";
import { SettingField } from "./setting-field.tsx";
import { gapIn, inWords, itemLabel, type Setting, summary, valueIn, withValue } from "./settings.ts";

interface RuleProps {
  book: Rulebook;
  rule: Setting;
}

const usualOf = ({ book, rule }: RuleProps) => valueIn(book.usual, rule);
const playedAs = (props: RuleProps) => valueIn(optionsIn(props.book), props.rule) ?? usualOf(props);
const isTable = (rule: Setting) => rule.kind === "SETTING_KIND_ROWS";
const isList = (rule: Setting) => isTable(rule) || rule.kind === "SETTING_KIND_NUMBERS";
const isTyped = (rule: Setting) => rule.kind === "SETTING_KIND_NUMBER" || rule.kind === "SETTING_KIND_DECIMAL";

const isUsual = (props: RuleProps, value: unknown) =>
  inWords(props.rule, value) === inWords(props.rule, usualOf(props));

export const isChanged = (props: RuleProps): boolean => !isUsual(props, playedAs(props));

function briefly(rule: Setting, value: unknown): string {
  return isTable(rule) ? `A table of ${counted((value as unknown[]).length, "row")}` : inWords(rule, value);
}

/** A rule that is set to its usual value is left out of the options. */
async function setRule(props: RuleProps, value: unknown): Promise<void> {
  const { book, rule } = props;
  const kept = isUsual(props, value) ? undefined : value;
  const outcome = await changeOptions(book, (before) => withValue(before, rule.field, kept));
  notify(`${rule.label}: ${briefly(rule, playedAs(props))}.`, outcome);
}

export function Rule(props: RuleProps) {
  const { book, rule } = props;
  const [resets, setResets] = useState(0);
  const row = useRef<HTMLFieldSetElement>(null);
  const reset = async () => {
    await setRule(props, undefined);
    setResets(resets + 1);
    row.current?.focus();
  };
  const Control = isList(rule) ? ListRule : SingleRule;
  return (
    <fieldset
      class={isChanged(props) ? "setting changed" : "setting"}
      aria-label={`Rule: ${rule.label}`}
      ref={row}
      tabIndex={-1}
    >
      {mayChange(book) ? <Control key={resets} {...props} /> : <Reading {...props} />}
      <div class="setting-usual">
        <p class="help">
          {rule.book ? `The book, ${rule.book}` : "Usual ruling"}: <strong>{briefly(rule, usualOf(props))}</strong>
        </p>
        {isChanged(props) && mayChange(book) && (
          <Button look="quiet" icon={RotateCcw} label={`Put back: ${rule.label}`} onPress={reset}>
            Put back
          </Button>
        )}
      </div>
      {(rule.rulings.length > 0 || isTable(rule)) && (
        <details class="setting-why">
          <summary>More about it</summary>
          <div class="stack">
            {rule.rulings.map(({ id, text }) => (
              <p key={id}>{text}</p>
            ))}
            {isTable(rule) && <Rows rule={rule} rows={usualOf(props)} />}
          </div>
        </details>
      )}
    </fieldset>
  );
}

function Reading(props: RuleProps) {
  const { rule } = props;
  return (
    <div>
      <p>
        {rule.label}: <strong>{briefly(rule, playedAs(props))}</strong>
      </p>
      {rule.help && <p class="help">{rule.help}</p>}
      {isTable(rule) && isChanged(props) && <Rows rule={rule} rows={playedAs(props)} />}
    </div>
  );
}

function Rows({ rule, rows }: { rule: Setting; rows: unknown }) {
  return (
    <ul class="small">
      {(rows as object[]).map((row, place) => (
        <li key={place}>
          <strong>{itemLabel(rule, place)}.</strong> {summary(rule.parts, row)}
        </li>
      ))}
    </ul>
  );
}

/** A rule with one value. A number is saved only when its typing ends, so that the 1 of 12 never reaches a sheet. */
function SingleRule(props: RuleProps) {
  const { rule } = props;
  const [given, setGiven] = useState<{ value: unknown }>();
  const [problem, setProblem] = useState<string>();
  const unsaved = useRef<{ value: unknown } | undefined>(undefined);
  const box = useRef<HTMLDivElement>(null);
  const keep = async () => {
    const change = unsaved.current;
    if (!change) return;
    unsaved.current = undefined;
    try {
      await setRule(props, change.value);
      setProblem(undefined);
    } catch (error) {
      setProblem(refusalWords(error));
      if (!box.current?.isConnected) report(new Refusal(`${rule.label} was not changed. ${refusalWords(error)}`));
    }
    setGiven((latest) => (latest === change ? undefined : latest));
  };
  useEffect(() => {
    document.addEventListener("visibilitychange", keep);
    return () => {
      document.removeEventListener("visibilitychange", keep);
      keep();
    };
  }, []);
  const change = (value: unknown) => {
    unsaved.current = { value };
    setGiven(unsaved.current);
    if (!isTyped(rule)) keep();
  };
  const dropIfUnreadable = () => {
    if (box.current?.querySelector("input:invalid")) unsaved.current = undefined;
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears what the field inside it does.
    <div ref={box} onInput={dropIfUnreadable} onFocusOut={keep} onKeyDown={({ key }) => key === "Enter" && keep()}>
      <SettingField setting={rule} value={given ? given.value : playedAs(props)} onChange={change} problem={problem} />
    </div>
  );
}

function ListRule(props: RuleProps) {
  const { rule } = props;
  const [draft, setDraft] = useState<unknown>();
  const gap = gapIn(rule, draft);
  const save = () => setRule(props, draft).catch((error) => Promise.reject(new Refusal(refusalWords(error))));
  return (
    <div class="row spread">
      <Reading {...props} />
      <Button icon={Pencil} label={`Change: ${rule.label}`} onPress={() => setDraft(playedAs(props))}>
        Change
      </Button>
      {draft !== undefined && (
        <Dialog
          title="Change a house rule"
          verb="Save"
          isIncomplete={Boolean(gap)}
          onSubmit={save}
          onClose={() => setDraft(undefined)}
        >
          <SettingField setting={rule} value={draft} onChange={setDraft} problem={gap} />
        </Dialog>
      )}
    </div>
  );
}
