// What every set-up has: a draft, a name and notes, and the buttons that keep it and start it.
import "../cast/making.css";
import "./encounters.css";
import { Bookmark, Play, RotateCcw } from "lucide";
import type { ComponentChildren } from "preact";
import { Button } from "../../kit/button.tsx";
import { TextField } from "../../kit/fields.tsx";
import { FootBar, Panel, Screen } from "../../kit/layout.tsx";
import type { Loading } from "../../kit/load.tsx";
import { Problem } from "../../kit/problems.tsx";
import { goInstead } from "../address.ts";
import { type Draft, discard, useDraft } from "../cast/draft.tsx";
import type { Value } from "../desk/references.ts";
import { isRefusal } from "../desk/stand-ins.ts";
import { keepEdit, keepNew } from "./keeping.ts";
import type { SetUpProps } from "./kinds.ts";
import { startScene } from "./starting.tsx";
import type { Trial } from "./trial.ts";

export interface Plan {
  name: string;
  notes: string;
  /** The version of the prepared encounter that the changes began from. */
  etag: string;
}

/** Return the draft of a set-up. A new set-up's draft is kept under `name`, and a prepared encounter's under its id. */
export function usePlan<T extends object>({ desk, prepared }: SetUpProps, name: string, blank: T): Draft<T & Plan> {
  const plan = { name: prepared?.name ?? "", notes: prepared?.notes ?? "", etag: prepared?.etag ?? "" };
  const draft = useDraft(desk, `encounter/${prepared?.id ?? name}`, { ...blank, ...plan });
  // Every change saves the whole draft, so that it is never mixed with a later party or a later version of the
  // encounter.
  return { ...draft, change: (part) => draft.change({ ...draft.value, ...part }) };
}

interface WorkbenchProps<T> extends SetUpProps {
  title: string;
  back?: { to: string; label: string };
  plan: Draft<T & Plan>;
  /** What it is called if the user does not say. */
  usualName: string;
  /** The request that would start the scene, without its name. It is absent while `advice` says what is missing. */
  request: Value | undefined;
  advice: string | undefined;
  trial: Loading<Trial | null>;
  /** Something to draw beside the set-up, such as its forecast. */
  aside: ComponentChildren;
  /** The aside in a few words, for a screen that is too narrow to show both. */
  verdict?: string | undefined;
  children: ComponentChildren;
}

export function Workbench<T>(props: WorkbenchProps<T>) {
  const { desk, scene, prepared, plan, usualName, request, advice, trial, verdict } = props;
  const { notes, etag } = plan.value;
  const name = plan.value.name.trim() || usualName;
  const start = { ...request, name };
  const refusal = trial.isCurrent && isRefusal(trial.error) ? trial.error : undefined;
  const write = (part: Partial<Plan>) => plan.change(part as Partial<T & Plan>);

  const keep = async () => {
    const encounter = { name, notes, etag, scene, start };
    if (!prepared) await keepNew(desk, encounter);
    else if (!(await keepEdit(desk, prepared.id, encounter))) return;
    plan.clear();
    goInstead(desk.to("scenes"));
  };
  // Starting clears the draft, unless that would lose notes, which a scene does not keep, or unsaved changes to an
  // encounter.
  const begin = () => startScene(desk, scene, start, prepared || notes.trim() ? undefined : plan.clear);

  const toScenes = { to: desk.to("scenes"), label: "Scenes" };
  const toKinds = props.back ?? { to: desk.to("scenes", "prepare"), label: "Set up a scene" };
  const reset = plan.isStarted && (
    <Button
      look="quiet"
      icon={RotateCcw}
      onPress={() => discard(plan, prepared ? "Dropped your changes." : "Cleared it.")}
    >
      {prepared ? "Drop my changes" : "Clear"}
    </Button>
  );
  return (
    <Screen
      title={prepared?.name ?? props.title}
      back={prepared ? toScenes : toKinds}
      actions={<div class="reset">{reset}</div>}
    >
      <div class="workbench">
        <div class="stack">{props.children}</div>
        <div class="stack workbench-aside">{props.aside}</div>
        <Panel title="Name and notes">
          <TextField
            label="Name"
            help="Players see it once it starts."
            placeholder={usualName}
            longest={200}
            value={plan.value.name}
            onChange={(typed) => write({ name: typed })}
          />
          <TextField
            label="Notes"
            help="Only you see these. They are saved when you keep it."
            rows={3}
            longest={20000}
            value={notes}
            onChange={(typed) => write({ notes: typed })}
          />
        </Panel>
      </div>
      <FootBar>
        <Problem error={refusal} />
        {advice && <p class="help">{advice}</p>}
        {!advice && !refusal && verdict && <p class="verdict">{verdict}</p>}
        <div class="row">
          <Button icon={Bookmark} disabled={!request} onPress={keep}>
            {prepared ? "Save" : "Keep for later"}
          </Button>
          <Button look="primary" icon={Play} disabled={!request || refusal !== undefined} onPress={begin}>
            Start
          </Button>
        </div>
      </FootBar>
    </Screen>
  );
}
