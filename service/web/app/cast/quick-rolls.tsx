// One-tap tiles for the commonest rolls. They are a command's featured choices, such as trained skills and weapons.
import { useState } from "preact/hooks";
import { type common, newRequestId } from "/client/starkeeper.js";
import { type Answers, completed, openChoices } from "../../kit/answers.ts";
import { Button } from "../../kit/button.tsx";
import { Select } from "../../kit/choices.tsx";
import { Audience, Chance, type Runner, useChances, useCommands, withChances } from "../../kit/commands.tsx";
import { Panel } from "../../kit/layout.tsx";

/** A label such as `Pilot +3` or `Guns: d10 + d8`. */
const NAME_AND_FIGURE = /^(.+?)(?:: | (?=[+-]?\d+$))(.+)$/;

/** Return the question that has featured choices, if a command has one. */
export function featuredIn(command: common.Command): common.Input | undefined {
  return command.inputs.find(({ choices }) => choices.some(({ featured }) => featured));
}

export function QuickRolls({ commands, ...runner }: Runner & { commands: common.Command[] }) {
  return (
    <Panel title="Tap to roll">
      {commands.map((command) => (
        <Tiles key={command.id} command={command} runner={runner} />
      ))}
    </Panel>
  );
}

/**
 * Return the questions to show above the tiles. They are the first besides the featured one, such as the difficulty,
 * and any whose default comes from the situation, such as gravity.
 */
function settingsOf(command: common.Command, featured: common.Input | undefined): common.Input[] {
  const others = command.inputs.filter((input) => input !== featured && !input.rare && input.choices.length);
  return others.filter((input, place) => place === 0 || input.default !== input.choices[0]?.value);
}

function Tiles({ command, runner }: { command: common.Command; runner: Runner }) {
  const [chosen, setChosen] = useState<Partial<Answers>>({});
  const question = featuredIn(command);
  const settings = settingsOf(command, question);
  // A setting that is no longer shown must not affect the roll.
  const kept = Object.entries(chosen.inputs ?? {}).filter(([key]) => settings.some((one) => one.key === key));
  const given = { ...chosen, inputs: Object.fromEntries(kept) };
  const { press, form } = useCommands({ commands: [command], ...runner });
  const answers = completed(command, given);
  const drafted = useChances(command, answers, runner.draft);
  if (!question) return null;
  // A roll that is aimed at someone opens its form, so that nobody is shot by a stray tap.
  const isAtOnce = !command.targets.length && !command.confirm;
  const roll = ({ value }: common.Choice) => {
    const tapped = { ...given, inputs: { ...given.inputs, [question.key]: value } };
    return isAtOnce ? runner.run(command, completed(command, tapped), newRequestId()) : press(command, tapped);
  };
  const [first, ...unusual] = settings.map((setting) => (
    <Select
      key={setting.key}
      label={setting.label}
      options={openChoices(setting, answers).map(({ value, label }) => ({ value, label }))}
      value={answers.inputs[setting.key] as string}
      onChange={(answer) => setChosen({ ...given, inputs: { ...given.inputs, [setting.key]: answer } })}
    />
  ));
  return (
    <>
      {isAtOnce && (first || runner.audiences) && (
        <div class="side-by-side">
          {first}
          {runner.audiences && (
            <Audience
              options={runner.audiences}
              value={given.audience}
              onChange={(audience) => setChosen({ ...given, audience })}
            />
          )}
        </div>
      )}
      {isAtOnce && unusual}
      <div class="tiles">
        {withChances(question, drafted)
          .choices.filter(({ featured }) => featured)
          .map((choice) => (
            <Tile key={choice.value} choice={choice} onPress={() => roll(choice)} />
          ))}
        <Button look="quiet" hint={command.help} onPress={() => press(command, given)}>
          {command.label}
        </Button>
      </div>
      {form}
    </>
  );
}

function Tile({ choice, onPress }: { choice: common.Choice; onPress(): unknown }) {
  const [, name = choice.label, figure] = NAME_AND_FIGURE.exec(choice.label) ?? [];
  return (
    <Button hint={choice.help} onPress={onPress}>
      <span class="tile-name">{name}</span>{" "}
      <span class="tile-figures">
        {figure} <Chance of={choice.chance} />
      </span>
    </Button>
  );
}
