import type { common } from "/client/starkeeper.js";
import type { Answers } from "../../../kit/answers.ts";
import { Button } from "../../../kit/button.tsx";
import { Chance } from "../../../kit/commands.tsx";
import type { Choosing } from "../choosing.ts";

interface ButtonsProps {
  choosing: Choosing;
  commands: common.Command[];
  /** Return the answers that a command starts with. */
  given?(command: common.Command): Partial<Answers> | undefined;
}

/** Commands under their headings. The heading shares their line, since a phone has few to spare. */
export function Buttons({ choosing, commands, given }: ButtonsProps) {
  const groups = [...Map.groupBy(commands, ({ group }) => group)];
  const button = (command: common.Command) => {
    const answers = given?.(command);
    const target = command.targets.find(({ id }) => id === answers?.targets?.[0]) ?? command.targets[0];
    return (
      <Button
        key={command.id}
        hint={command.help}
        disabled={choosing.isBusy}
        onPress={() => choosing.press(command, answers)}
      >
        {command.label}
        <Chance of={command.chance ?? target?.chance} />
      </Button>
    );
  };
  return (
    <div class="play-buttons">
      {groups.map(([group, members]) => (
        <fieldset key={group}>
          <legend class={groups.length > 1 ? "caption" : "unseen"}>{group}</legend>
          {members.map(button)}
        </fieldset>
      ))}
    </div>
  );
}
