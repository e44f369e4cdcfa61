import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { isMissingCode, Problem } from "./problems.tsx";

/** In milliseconds: how long a load that follows the user's typing waits for the next key. */
export const TYPING_PAUSE = 150;

export interface Loading<T> {
  /** The latest answer. It stays while a newer one is fetched, so that the screen does not jump. */
  value: T | undefined;
  /** Why the latest try failed, if it did. */
  error: unknown;
  /** False while `value` or `error` is the answer to an earlier question. */
  isCurrent: boolean;
  retry(): void;
}

/**
 * Call `load`, and call it again whenever one of `inputs` changes. Each call first waits `pause` milliseconds, so that
 * typing can finish.
 */
export function useLoad<T>(load: (signal: AbortSignal) => Promise<T>, inputs: unknown[], pause = 0): Loading<T> {
  const [tries, setTries] = useState(0);
  const asked = [...inputs, tries];
  const [answer, setAnswer] = useState<{ value?: T; error?: unknown; to: unknown[] }>({ to: [] });
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(async () => {
      try {
        const value = await load(signal);
        if (!signal.aborted) setAnswer({ value, to: asked });
      } catch (error) {
        if (!signal.aborted) setAnswer(({ value }) => ({ value, error, to: asked }));
      }
    }, pause);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, asked);
  const isCurrent = asked.every((input, place) => Object.is(input, answer.to[place]));
  return { value: answer.value, error: answer.error, isCurrent, retry: () => setTries(tries + 1) };
}

/** Draws the value once it has loaded. Until then it shows that it is waiting, or why it failed. */
export function Loaded<T>({ from, children }: { from: Loading<T>; children: (value: T) => ComponentChildren }) {
  return from.value === undefined ? <NotLoaded from={from} /> : children(from.value);
}

/** Shows why a load failed, with a button to try again, or else that it is still on its way. */
export function NotLoaded({ from }: { from: Loading<unknown> }) {
  if (!from.error) return <Waiting />;
  return (
    <div class="stack">
      <Problem error={from.error} />
      <div>
        {isMissingCode(from.error) ? (
          <Button onPress={() => location.reload()}>Reload</Button>
        ) : (
          <Button onPress={from.retry}>Try again</Button>
        )}
      </div>
    </div>
  );
}

export function Waiting({ words = "Loading…" }: { words?: string | undefined }) {
  return (
    <p class="loading" aria-busy="true">
      {words}
    </p>
  );
}
