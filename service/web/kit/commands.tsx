// Draws a view's commands as buttons, and the form that asks a command's questions.
import { useState } from "preact/hooks";
import { type common, newRequestId } from "/client/starkeeper.js";
import {
  type Answers,
  asksNothing,
  completed,
  hasChance,
  isIncomplete,
  isRoll,
  listedChance,
  openChoices,
} from "./answers.ts";
import { Button } from "./button.tsx";
import { Choice, Choices, type Option, Select } from "./choices.tsx";
import { Dialog } from "./dialog.tsx";
import { NumberField, Stepper, TextField, Toggle } from "./fields.tsx";
import { useLoad } from "./load.tsx";
import { percent } from "./words.ts";
import "./styles/commands.css";
import { TYPING_PAUSE } from "./load.tsx";

const WIDEST_STEPPER = 100;
const MOST_LISTED = 4;

/** Runs a command. If it is called again with the same `requestId`, the command still acts only once. */
export type Run = (command: common.Command, answers: Partial<Answers>, requestId: string) => Promise<unknown>;

/** Runs a view's commands, and supplies what their forms need. */
export interface Runner {
  run: Run;
  /** The choices of who sees a roll. The first is the default. */
  audiences?: readonly Option<common.Visibility>[] | undefined;
  /** Return a command with its chances worked out for these answers. */
  draft?:
    | ((command: common.Command, answers: Answers, signal: AbortSignal) => Promise<common.Command | undefined>)
    | undefined;
}

interface OnOffer extends Runner {
  /** The commands that are on offer now. */
  commands: readonly common.Command[];
}

export function Chance({ of }: { of: number | undefined }) {
  return of === undefined ? null : <span class="chance">{percent(of)}</span>;
}

/** Return `press`, which runs a command or opens its form, and `form`, which the caller must draw. */
export function useCommands(offer: OnOffer) {
  const [open, setOpen] = useState<{ opened: common.Command; given: Partial<Answers> }>();
  // This is async so that the button ignores a double tap, whose second half would land in the form.
  const press = async (command: common.Command, given: Partial<Answers> = {}) =>
    asksNothing(command)
      ? offer.run(command, completed(command, given), newRequestId())
      : setOpen({ opened: command, given });
  return { press, form: open && <CommandForm {...offer} {...open} onClose={() => setOpen(undefined)} /> };
}

interface CommandsProps extends OnOffer {
  /** Whether each group is folded to one line until it is opened. */
  isFolded?: boolean;
  /** Answers with which every form begins. */
  given?: Partial<Answers>;
}

/** Draws commands under their groups' headings. If the commands change, a form that is open keeps its answers. */
export function Commands({ isFolded, given, ...offer }: CommandsProps) {
  const { press, form } = useCommands(offer);
  const groups = [...new Set(offer.commands.map(({ group }) => group))];
  const drawGroup = (group: string) => {
    const commands = offer.commands.filter((command) => command.group === group);
    const buttons = (
      <div class="row">
        {commands.map((command) => (
          <Button key={command.id} hint={command.help} onPress={() => press(command, given)}>
            {command.label}
            {asksNothing(command) && <Chance of={command.chance ?? command.targets[0]?.chance} />}
          </Button>
        ))}
      </div>
    );
    return isFolded && group ? (
      <details key={group} class="command-group">
        <summary>
          {group}
          <span class="help" aria-hidden="true" data-contents={commands.map(({ label }) => label).join(" · ")} />
        </summary>
        {buttons}
      </details>
    ) : (
      <div key={group} class="field">
        {group && groups.length > 1 && <h3 class="caption">{group}</h3>}
        {buttons}
      </div>
    );
  };
  return (
    <div class={isFolded ? "commands stack folded" : "commands stack"}>
      {groups.map(drawGroup)}
      {form}
    </div>
  );
}

/** Return a command with its chances for these answers, or `undefined` while they are being fetched. */
export function useChances(command: common.Command, answers: Answers, draft: Runner["draft"]) {
  const isUsual = command.inputs.every(({ key, default: usual }) => (answers.inputs[key] ?? null) === (usual ?? null));
  const isAsked = Boolean(draft) && hasChance(command) && !isUsual;
  const load = async (signal: AbortSignal) => (isAsked ? draft?.(command, answers, signal) : undefined);
  const loading = useLoad(load, [command, JSON.stringify([answers.targets, answers.inputs])], TYPING_PAUSE);
  if (!isAsked) return isUsual ? command : undefined;
  return loading.isCurrent && !loading.error ? loading.value : undefined;
}

interface FormProps extends OnOffer {
  /** The command as it was when the form opened. */
  opened: common.Command;
  /** Answers to begin with, such as a target that was tapped. */
  given?: Partial<Answers>;
  onClose(): void;
}

export function CommandForm({ opened, commands, given: first, run, audiences, draft, onClose }: FormProps) {
  const [requestId] = useState(newRequestId);
  // The first target is fixed as the form opens, so that it cannot change under the user's hand.
  const [given, setGiven] = useState<Partial<Answers>>({ targets: completed(opened, {}).targets, ...first });
  const offered = commands.find(({ id }) => id === opened.id);
  const command = offered ?? opened;
  const answers = completed(command, given);
  const drafted = useChances(command, answers, draft);
  const chance = listedChance(drafted ?? command, answers);
  const ask = (input: common.Input) => (
    <Question
      key={input.key}
      input={withChances(input, drafted)}
      answers={answers}
      onChange={(answer) => setGiven({ ...given, inputs: { ...given.inputs, [input.key]: answer } })}
    />
  );
  const rare = command.inputs.filter((input) => input.rare);
  const asksWhoSees = audiences !== undefined && isRoll(command);
  return (
    <Dialog
      title={command.label}
      verb={command.verb ?? command.label}
      aside={chance !== undefined && `${percent(chance)} chance`}
      isIncomplete={!offered || isIncomplete(command, answers)}
      onSubmit={() => run(command, answers, requestId)}
      onClose={onClose}
    >
      <p class="help">{command.help}</p>
      {!offered && <p class="problem">Things have changed, and this is no longer on offer.</p>}
      <Targets command={command} chosen={answers.targets} onChange={(targets) => setGiven({ ...given, targets })} />
      {command.inputs.filter((input) => !input.rare).map(ask)}
      {asksWhoSees && (
        <Audience
          options={audiences}
          value={given.audience}
          onChange={(audience) => setGiven({ ...given, audience })}
        />
      )}
      {rare.length > 0 && (
        <details>
          <summary>More options</summary>
          <div class="stack">{rare.map(ask)}</div>
        </details>
      )}
      {command.confirm && <strong>{command.confirm}</strong>}
    </Dialog>
  );
}

/** Return a question whose choices have the chances in `drafted`. Without a draft, they have no chances. */
export function withChances(input: common.Input, drafted: common.Command | undefined): common.Input {
  const known = drafted?.inputs.find(({ key }) => key === input.key)?.choices ?? [];
  const chances = new Map(known.map(({ value, chance }) => [value, chance]));
  return { ...input, choices: input.choices.map((choice) => ({ ...choice, chance: chances.get(choice.value) })) };
}

export function Audience(props: {
  options: readonly Option<common.Visibility>[];
  value: common.Visibility | undefined;
  onChange(audience: common.Visibility): void;
}) {
  return <Select label="Who sees it" {...props} value={props.value ?? props.options[0]?.value} />;
}

interface TargetsProps {
  command: common.Command;
  chosen: string[];
  /** Put a long list of targets in a drop-down, because a board beside the form shows them. */
  isTight?: boolean;
  onChange(targets: string[]): void;
}

export function Targets({ command, chosen, isTight, onChange }: TargetsProps) {
  const options = command.targets.map(({ id, label, help, chance }) => ({
    value: id,
    label,
    help,
    aside: <Chance of={chance} />,
  }));
  if (!options.length) return null;
  if (command.mostTargets > 1) {
    return (
      <Choices label="Choose any" options={options} values={chosen} most={command.mostTargets} onChange={onChange} />
    );
  }
  if (isTight && options.length > MOST_LISTED) {
    const lines = command.targets.map(({ id, label, help, chance }) => ({
      value: id,
      label: chance === undefined ? label : `${label}, ${percent(chance)}`,
      help,
    }));
    return (
      <Select
        label="Choose one, or tap the board"
        options={lines}
        value={chosen[0]}
        onChange={(id) => onChange([id])}
      />
    );
  }
  return (
    <Choice
      label={options.length > 1 ? "Choose one" : "The only choice"}
      options={options}
      value={chosen[0]}
      onChange={(id) => onChange([id])}
    />
  );
}

export function Question(props: { input: common.Input; answers: Answers; onChange(answer: unknown): void }) {
  const { input, answers, onChange } = props;
  const { label, min, max } = input;
  const answer = answers.inputs[input.key];
  switch (input.kind) {
    case "INPUT_KIND_CHOICE": {
      const options = openChoices(input, answers).map((one) => ({ ...one, aside: <Chance of={one.chance} /> }));
      const Chooser = input.rare ? Select : Choice;
      return <Chooser label={label} options={options} value={answer as string} onChange={onChange} />;
    }
    case "INPUT_KIND_NUMBER": {
      const isSmall = typeof answer === "number" && (max ?? 0) - (min ?? 0) <= WIDEST_STEPPER;
      if (isSmall) return <Stepper label={label} value={answer} min={min} max={max} onChange={onChange} />;
      return <NumberField label={label} value={answer as number | undefined} min={min} max={max} onChange={onChange} />;
    }
    case "INPUT_KIND_FLAG":
      return <Toggle label={label} value={answer === true} onChange={onChange} />;
    case "INPUT_KIND_PLACE": {
      const place = { x: 0, y: 0, ...(answer as object) };
      return (
        <div class="grid">
          <NumberField label={`${label}: across`} value={place.x} onChange={(x = 0) => onChange({ ...place, x })} />
          <NumberField label={`${label}: down`} value={place.y} onChange={(y = 0) => onChange({ ...place, y })} />
        </div>
      );
    }
    default: {
      const rows = (max ?? 0) > 500 ? 5 : undefined;
      return <TextField label={label} value={String(answer ?? "")} longest={max} rows={rows} onChange={onChange} />;
    }
  }
}
