// Commands as buttons. A command's form starts with the targets or the place picked on the host's map.
import type { common } from "/client/starkeeper.js";
import { type Answers, asksNothing, completed, listedChance } from "../../kit/answers.ts";
import { Button } from "../../kit/button.tsx";
import { Chance } from "../../kit/commands.tsx";
import { placeInput } from "../../kit/places.ts";
import type { Point } from "./scale.ts";

export interface Aim {
  /** The ids of pieces or spaces in a scene, or of records for a sheet. Any that a command cannot take are ignored. */
  targets?: readonly string[] | undefined;
  /** A place, in the board's unit. */
  place?: Point | undefined;
}

/** Returns what is picked on the host's map. It is called when buttons are drawn or pressed, and may read signals. */
export type Aiming = (view: common.View, command: common.Command) => Aim | undefined;

export function firstAnswers(command: common.Command, { targets = [], place }: Aim = {}): Partial<Answers> {
  const taken = targets.filter((id) => command.targets.some((target) => target.id === id));
  const input = placeInput(command);
  return {
    ...(taken.length > 0 && { targets: taken.slice(0, Math.max(command.mostTargets, 1)) }),
    ...(input && place && { inputs: { [input.key]: place } }),
  };
}

export interface OffersProps {
  commands: readonly common.Command[];
  given(command: common.Command): Partial<Answers>;
  press(command: common.Command, given: Partial<Answers>): Promise<unknown>;
  /** Whether each group is folded to one line until it is opened. */
  isFolded?: boolean;
  disabled?: boolean;
}

export function Offers({ commands, given, press, isFolded, disabled = false }: OffersProps) {
  const groups = [...new Set(commands.map(({ group }) => group))];
  const drawButton = (command: common.Command) => (
    <Button key={command.id} hint={command.help} disabled={disabled} onPress={() => press(command, given(command))}>
      {asksNothing(command) ? command.label : `${command.label}…`}
      <Chance of={listedChance(command, completed(command, given(command)))} />
    </Button>
  );
  const drawGroup = (group: string) => {
    const members = commands.filter((command) => command.group === group);
    const buttons = <div class="row">{members.map(drawButton)}</div>;
    return isFolded ? (
      <details key={group} class="command-group">
        <summary>
          {group || "More"}
          <span class="help" aria-hidden="true" data-contents={members.map(({ label }) => label).join(" · ")} />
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
  return <div class={isFolded ? "commands stack folded" : "commands stack"}>{groups.map(drawGroup)}</div>;
}
