// Buttons for a campaign screen, which run the commands of the party's sheets.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { asksNothing } from "../../../kit/answers.ts";
import { Button } from "../../../kit/button.tsx";
import { Select } from "../../../kit/choices.tsx";
import { Commands, useCommands } from "../../../kit/commands.tsx";
import { Loaded } from "../../../kit/load.tsx";
import { type Desk, type Kind, nameOf } from "../../desk/desk.ts";
import { sheetRunner, useView } from "../../desk/viewing.ts";
import { mayPlay } from "./access.ts";
import { commandsOf, livingPartyOf } from "./sheets.ts";

interface Offered {
  desk: Desk;
  /** The ids of the commands. */
  ids: string[];
  /** What to show when none of them is on offer. */
  otherwise?: ComponentChildren;
}

interface ForEveryoneProps extends Offered {
  kind: Kind;
  /** Answers with which each form begins. */
  inputs?: Record<string, unknown>;
}

/** The Gamekeeper's commands that act on the whole party. Each form opens with everyone ticked. */
export function ForEveryone(props: ForEveryoneProps) {
  const [first] = livingPartyOf(props.desk, props.kind);
  return first && props.desk.isGamekeeper ? <FromSheet {...props} id={first.recordId} /> : null;
}

function FromSheet(props: ForEveryoneProps & { id: string }) {
  return <Loaded from={useView(props.desk, props.id)}>{(view) => <EveryonesButtons {...props} view={view} />}</Loaded>;
}

function EveryonesButtons({ desk, view, ids, inputs = {}, otherwise }: ForEveryoneProps & { view: common.View }) {
  const commands = commandsOf(view, ...ids);
  const { press, form } = useCommands({ commands, ...sheetRunner(desk, view) });
  const everyone = ({ targets, mostTargets }: common.Command) => targets.slice(0, mostTargets).map(({ id }) => id);
  return (
    <div class="row">
      {commands.map((command) => (
        <Button
          key={command.id}
          hint={command.help}
          onPress={() => press(command, { targets: everyone(command), inputs })}
        >
          {command.label}
        </Button>
      ))}
      {!commands.length && otherwise && <p class="muted">{otherwise}</p>}
      {form}
    </div>
  );
}

interface ByOneProps extends Offered {
  label: string;
  /** The candidates for the job, best first, each with their skill in words. */
  people: { view: common.View; skill: string }[];
}

/** Asks who does a job, and shows that character's commands for it. */
export function ByOne({ label, people, ...offered }: ByOneProps) {
  const [chosenId, choose] = useState("");
  const able = people.filter(({ view }) => mayPlay(view, offered.desk));
  const chosen = able.find(({ view }) => view.recordId === chosenId) ?? able[0];
  if (!chosen) return <p class="muted">Nobody whom you play can do this now.</p>;
  const id = chosen.view.recordId;
  const options = able.map(({ view, skill }) => ({ value: view.recordId, label: `${nameOf(view)} (${skill})` }));
  return (
    <>
      <Select label={label} options={options} value={id} onChange={choose} />
      <TheirButtons key={id} id={id} {...offered} />
    </>
  );
}

/** Add a command's only target to its label, because such a command may run with no form. */
function namingItsTarget(command: common.Command): common.Command {
  const { label, verb = label, targets } = command;
  if (targets.length !== 1) return command;
  const named = { ...command, label: `${label}: ${targets[0]?.label}` };
  // Giving a command a verb makes it open a form, so do that only if it has one already.
  return asksNothing(command) ? named : { ...named, verb };
}

function TheirButtons({ desk, id, ids, otherwise }: Offered & { id: string }) {
  const draw = (view: common.View) => {
    const commands = commandsOf(view, ...ids).map(namingItsTarget);
    return (
      <div>
        <Commands commands={commands} {...sheetRunner(desk, view)} />
        {!commands.length && <p class="muted">{otherwise}</p>}
      </div>
    );
  };
  return <Loaded from={useView(desk, id)}>{draw}</Loaded>;
}
