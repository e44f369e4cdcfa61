// The notice at the foot of the screen. There is one at a time, and `Notices` draws it.
import { signal } from "@preact/signals";
import type { common } from "/client/starkeeper.js";
import { isCancelled, wordsFor } from "./problems.tsx";

export interface Undo {
  /** Whether the change can still be taken back. This may read signals. */
  isOpen(): boolean;
  run(): Promise<void>;
}

/** The result of something that the user did. */
export interface Outcome {
  trace?: Partial<common.Trace> | undefined;
  undo?: Undo | undefined;
  /** Return what happened in a few sentences, once the table's event has arrived. This may read signals. */
  summary?: (() => string | undefined) | undefined;
}

export interface Notice extends Outcome {
  text?: string | undefined;
  isAlarm?: boolean;
}

export const notice = signal<Notice | undefined>(undefined);

/** Say what has been done, with its Undo if it has one. */
export function notify(text: string, { undo }: Outcome = {}): void {
  notice.value = { text, undo };
}

/** Show the dice and the lines of what has been done, with its Undo if it has one. */
export function showOutcome({ trace, undo, summary }: Outcome, otherwise = "Done."): void {
  const hasLines = Boolean(trace?.lines?.length || trace?.withheld);
  notice.value = hasLines ? { trace, undo, summary } : { text: otherwise, undo };
}

/** Show a failure that has no place of its own on the screen. */
export function report(error: unknown): void {
  if (!isCancelled(error)) notice.value = { text: wordsFor(error), isAlarm: true };
}
