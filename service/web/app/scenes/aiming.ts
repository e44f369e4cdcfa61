// How a tap on the board answers a command's questions.
import type { common } from "/client/starkeeper.js";
import { type Answers, completed, openChoices } from "../../kit/answers.ts";
import { placeInput, placeOf } from "../../kit/places.ts";

export type Place = { x: number; y: number };

/** What was tapped: a piece or a space by its id, a bare place, or both. */
export interface Aim {
  id?: string | undefined;
  place?: Place | undefined;
}

export function distance(from: Place, to: Place): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** Return the space that a place is in. */
export function spaceAt(board: common.Board | undefined, place: Place | undefined): common.Space | undefined {
  const isBands = board?.shape === "BOARD_SHAPE_BANDS";
  return board?.spaces.find((space) => {
    const its = placeOf(space);
    return place && its?.x === place.x && (isBands || its.y === place.y);
  });
}

/** Return the answers with the tap as one of them, or `undefined` if the command has no use for it. */
export function aimed(
  command: common.Command,
  given: Partial<Answers>,
  { id, place }: Aim,
  board: common.Board | undefined,
): Partial<Answers> | undefined {
  const space = spaceAt(board, place);
  const target = [id, space?.id].find((one) => command.targets.some((offered) => offered.id === one));
  if (target) return { ...given, targets: withTarget(command, given.targets ?? [], target) };
  const answering = (key: string, answer: unknown) => ({ ...given, inputs: { ...given.inputs, [key]: answer } });
  const answers = completed(command, given);
  for (const input of command.inputs) {
    const choice = openChoices(input, answers).find((one) => space && spaceAt(board, placeOf(one)) === space);
    if (choice) return answering(input.key, choice.value);
  }
  const input = placeInput(command);
  return input && place && answering(input.key, place);
}

function withTarget({ mostTargets }: common.Command, chosen: string[], target: string): string[] {
  if (mostTargets <= 1) return [target];
  return chosen.includes(target) ? chosen.filter((other) => other !== target) : [...chosen, target].slice(-mostTargets);
}

/**
 * Return the ids of the pieces and spaces that these commands can be aimed at, each with the first chance that is
 * listed for it.
 */
export function offeredBy(
  commands: common.Command[],
  board: common.Board | undefined,
): Map<string, number | undefined> {
  const offered = new Map<string, number | undefined>();
  for (const { targets, inputs } of commands) {
    const led = inputs.flatMap(({ choices }) => choices).flatMap((choice) => spaceAt(board, placeOf(choice)) ?? []);
    for (const { id } of led) offered.set(id, offered.get(id));
    for (const { id, chance } of targets) offered.set(id, offered.get(id) ?? chance);
  }
  return offered;
}
