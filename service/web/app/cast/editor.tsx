// The frame of every editor. Changes are a draft until they are saved, and a preview beside the form shows their
// effect.
import "./making.css";
import type { ComponentChildren } from "preact";
import { Button } from "../../kit/button.tsx";
import { type Labelled, NumberField } from "../../kit/fields.tsx";
import { FootBar, Screen, Tabs, Tag } from "../../kit/layout.tsx";
import { Loaded, TYPING_PAUSE, useLoad } from "../../kit/load.tsx";
import { notify } from "../../kit/notify.ts";
import { faultIn, Problem } from "../../kit/problems.tsx";
import { figure } from "../../kit/words.ts";
import { goInstead } from "../address.ts";
import { api } from "../api.ts";
import { type Desk, type Kind, pack, unpacked } from "../desk/desk.ts";
import { saveEdit } from "../desk/editing.tsx";
import { type Draft, discard, useDraft } from "./draft.tsx";
import { Preview } from "./preview.tsx";
import { backToSheet } from "./sheet.tsx";

/** What a form needs, whether its thing is new or is being edited. */
export interface Editing<T> {
  /** The thing as the user has left it. */
  value: T;
  /** The thing with its figures worked out. It lags a little behind `value`. */
  revised: T | undefined;
  /** Whether `revised` is up to date, and the rules accept it. */
  isSound: boolean;
  error: unknown;
  /** Change some fields. A field that is set to `undefined` is worked out by the rules again. */
  change(part: Partial<T>): void;
  /** Return the value to show for a worked-out figure: what the user has typed, or else what the rules give. */
  shown<Field extends keyof T>(field: Field): T[Field] | undefined;
  /** Return what is wrong with a field, such as `weapons[2]`. */
  fault(path: string): string | undefined;
}

/** Work out a thing's figures as it changes. `before` is absent for a new one. */
export function useEditing<T extends object>(
  desk: Desk,
  kind: Kind,
  { value, before }: { value: T; before?: T },
  onChange: (value: T) => void,
): Editing<T> {
  const revise = async (signal: AbortSignal) => {
    const request = { value: pack(kind, value), before: before && pack(kind, before) };
    const reply = await api.call("edits:apply", { ...request, options: desk.packedOptions(kind) }, { signal });
    return unpacked<T>(reply.value);
  };
  const { value: revised, error, isCurrent } = useLoad(revise, [value, before], TYPING_PAUSE);
  return {
    value,
    revised,
    error,
    isSound: isCurrent && !error,
    change: (part) => onChange({ ...value, ...part }),
    shown: (field) => (value[field] === before?.[field] ? undefined : value[field]) ?? (revised ?? value)[field],
    fault: (path) => faultIn(error, `value.${path}`),
  };
}

interface EditorProps<T> {
  desk: Desk;
  kind: Kind;
  id: string;
  /** For a form with tabs: each tab's label by its key in the address, and the current tab's key. */
  parts?: { labels: Record<string, string>; current: string };
  children(editing: Editing<T>): ComponentChildren;
}

type Edit<T> = { before?: T; value?: T };

/** The whole screen of a tool whose key is `edit`. */
export function Editor<T extends object>(props: EditorProps<T>) {
  const { desk, kind, id, parts } = props;
  const draft = useDraft<Edit<T>>(desk, `edit/${id}`, {});
  const stored = useLoad(async (signal) => (await desk.read(kind, id, signal)) as T, [id, desk.version.value]);
  const back = backToSheet(desk, id);
  const tabs = Object.entries(parts?.labels ?? {}).map(([key, label]) => ({
    to: desk.to("cast", id, "edit", key),
    label,
    isCurrent: key === parts?.current,
  }));
  return (
    <Screen title={`Edit ${back.label}`} back={back}>
      {parts && <Tabs label="Parts of the sheet" tabs={tabs} />}
      <Loaded from={stored}>{(latest) => <Form {...props} draft={draft} latest={latest} />}</Loaded>
    </Screen>
  );
}

function Form<T extends object>(props: EditorProps<T> & { draft: Draft<Edit<T>>; latest: T }) {
  const { desk, kind, id, draft, latest, children } = props;
  const { before = latest, value = latest } = draft.value;
  const editing = useEditing(desk, kind, { value, before }, (changed) => draft.change({ before, value: changed }));
  const leave = () => goInstead(desk.to("cast", id));
  const save = async () => {
    const outcome = await saveEdit(desk, kind, id, before, value);
    draft.clear();
    notify("Saved.", outcome);
    leave();
  };
  const cancel = () => {
    if (draft.isStarted) discard(draft, "Your changes were not saved.");
    leave();
  };
  return (
    <>
      <div class="columns">
        <div class="stack">{children(editing)}</div>
        <Preview desk={desk} kind={kind} value={editing.revised ?? before} />
      </div>
      <FootBar>
        <Problem error={editing.error} />
        {draft.isStarted && <Tag>Not saved yet</Tag>}
        <div class="row">
          <Button onPress={cancel}>Cancel</Button>
          <Button look="primary" disabled={!draft.isStarted} onPress={save}>
            Save
          </Button>
        </div>
      </FootBar>
    </>
  );
}

interface FigureProps extends Labelled {
  value: number | undefined;
  /** What the rules give, if they give anything. */
  usual: number | undefined;
  /** What the rules work it out from, such as `Strong`. */
  follows: string;
  /** Whether the figure was set by hand. By default, it was if it differs from `usual`. */
  isByHand?: boolean | undefined;
  min?: number | undefined;
  max: number;
  /** This gets `undefined` when the user resets the figure. */
  onChange(value: number | undefined): void;
}

/** A field for a figure that the rules work out. Once it is set by hand, it is marked and has a reset button. */
export function Figure({ usual, follows, isByHand, help, min = 0, ...field }: FigureProps) {
  if (usual === undefined) return <NumberField {...field} min={min} help={help} />;
  const isOwn = isByHand ?? (field.value !== undefined && field.value !== usual);
  return (
    <div class="field">
      <NumberField {...field} min={min} help={isOwn ? undefined : `Follows ${follows}`} />
      {isOwn && (
        <div class="row tags">
          <Tag tone="accent">Set by hand</Tag>
          <Button
            look="quiet"
            label={`Reset to ${figure(usual)}: ${field.label}`}
            onPress={() => field.onChange(undefined)}
          >
            Reset to {figure(usual)}
          </Button>
        </div>
      )}
    </div>
  );
}
