// The answers in a command's form. They are worked out from the latest command each time, so that a form keeps its
// answers while other people play.
import type { common } from "/client/starkeeper.js";

export interface Answers {
  targets: string[];
  inputs: Record<string, unknown>;
  /** Who sees the result at a table. If this is absent, the usual people do. */
  audience?: common.Visibility | undefined;
}

/**
 * Whether one tap runs a command. A command with a `verb` always opens its form, because its label does not say what it
 * will do.
 */
export function asksNothing(command: common.Command): boolean {
  return !command.confirm && !command.verb && command.targets.length <= 1 && command.inputs.length === 0;
}

/** Return the choices that the earlier answers allow. */
export function openChoices(input: common.Input, { targets, inputs }: Answers): common.Choice[] {
  return input.choices.filter(({ onlyWith }) => {
    const earlier = onlyWith?.key === "target" ? targets[0] : inputs[onlyWith?.key ?? ""];
    return !onlyWith || onlyWith.values.includes(String(earlier));
  });
}

/**
 * Fill in the answers that the user has not touched. If the target that they chose has gone, no other takes its place.
 */
export function completed(command: common.Command, given: Partial<Answers>): Answers {
  const offered = command.targets.map(({ id }) => id);
  const targets = given.targets?.filter((id) => offered.includes(id)) ?? offered.slice(0, 1);
  const answers: Answers = { targets, inputs: {}, audience: given.audience };
  for (const input of command.inputs) {
    const isTouched = given.inputs !== undefined && input.key in given.inputs;
    let answer = isTouched ? given.inputs?.[input.key] : input.default;
    if (input.kind === "INPUT_KIND_CHOICE") {
      const open = openChoices(input, answers).map(({ value }) => value);
      answer = [answer, input.default, ...open].find((value) => open.includes(value as string));
    }
    answers.inputs[input.key] = answer ?? undefined;
  }
  return answers;
}

export function isIncomplete(command: common.Command, { targets, inputs }: Answers): boolean {
  const lacksTarget = command.targets.length > 0 && targets.length === 0;
  return lacksTarget || command.inputs.some(({ key, required }) => required && (inputs[key] ?? "") === "");
}

/**
 * Return the chance that a command lists for these answers. It lists none if more than one answer differs from its
 * default.
 */
export function listedChance(command: common.Command, answers: Answers): number | undefined {
  const usual = completed(command, { targets: answers.targets });
  const [changed, ...more] = command.inputs.filter(({ key }) => answers.inputs[key] !== usual.inputs[key]);
  if (more.length || answers.targets.length > 1) return undefined;
  if (changed) return changed.choices.find(({ value }) => value === answers.inputs[changed.key])?.chance;
  return command.chance ?? command.targets.find(({ id }) => id === answers.targets[0])?.chance;
}

export function hasChance(command: common.Command): boolean {
  return [command, ...command.targets].some(({ chance }) => chance !== undefined);
}

/** Whether a command rolls for something that may succeed or fail. */
export function isRoll(command: common.Command): boolean {
  return hasChance(command) || command.inputs.some(({ key }) => key === "purpose");
}
