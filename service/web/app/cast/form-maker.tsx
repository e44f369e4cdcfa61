import type { ComponentChildren } from "preact";
import { FootBar, Screen } from "../../kit/layout.tsx";
import { Problem } from "../../kit/problems.tsx";
import type { Desk, Kind } from "../desk/desk.ts";
import { gameOf } from "../games/games.ts";
import { AddToCast, backToMakers } from "./adding.tsx";
import { StartAgain, useDraft } from "./draft.tsx";
import { type Editing, useEditing } from "./editor.tsx";
import { Preview } from "./preview.tsx";

interface FormMakerProps<T> {
  desk: Desk;
  kind: Kind;
  title: string;
  /** What the form starts with. The rules must accept it. */
  blank: T;
  children(editing: Editing<T>): ComponentChildren;
}

/** The whole screen of a maker that is a single form. An `Editor` can use the same form. */
export function FormMaker<T extends object>({ desk, kind, title, blank, children }: FormMakerProps<T>) {
  const draft = useDraft(desk, kind, { value: blank });
  const editing = useEditing(desk, kind, draft.value, (value) => draft.change({ value }));
  const { revised, isSound, error } = editing;
  return (
    <Screen title={title} back={backToMakers(desk, gameOf(kind) ?? desk.game)} actions={<StartAgain draft={draft} />}>
      <div class="columns">
        <div class="stack">{children(editing)}</div>
        {revised && <Preview desk={desk} kind={kind} value={revised} />}
      </div>
      <FootBar>
        <Problem error={error} />
        <AddToCast desk={desk} kind={kind} value={isSound ? revised : undefined} onAdded={draft.clear} />
      </FootBar>
    </Screen>
  );
}
