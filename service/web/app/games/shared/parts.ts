// Screens that come in parts: a builder's steps, and the tabs of an editor or a campaign.
import type { Step } from "../../cast/steps.tsx";

/** Return a builder's step. It counts as done once the user has made its choice and it has nothing left to do. */
export function step(parts: Omit<Step, "isDone">, isChosen = true): Step {
  return { ...parts, isDone: isChosen && !parts.toDo.length };
}

/** Return the key of the tab that an address asks for, or the first tab's if there is no such tab. */
export function chosenPart<Key extends string>(tabs: Record<Key, unknown>, asked: string | undefined): Key {
  const keys = Object.keys(tabs) as [Key, ...Key[]];
  return keys.find((key) => key === asked) ?? keys[0];
}
