import { signal } from "@preact/signals";
import { X } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { Problem } from "./problems.tsx";
import { isSecondTap, noteAct } from "./taps.ts";

interface DialogProps {
  title: string;
  onClose(): void;
  /** The main button's words. Without them, the dialog has only a close button. */
  verb?: string;
  /**
   * The dialog closes when this succeeds, and shows the error if it fails. `signal` aborts if the user closes the
   * dialog first, so pass it to any call that can be cancelled.
   */
  onSubmit?(signal: AbortSignal): unknown;
  /** Something to draw beside the main button, such as a chance or a price. */
  aside?: ComponentChildren;
  isDangerous?: boolean;
  /** The main button does nothing while this is true. */
  isIncomplete?: boolean;
  /**
   * If this is a function, it gets the latest error, so that it can show each fault beside its field with `faultIn`.
   */
  children?: ComponentChildren | ((error: unknown) => ComponentChildren);
}

/** A modal dialog, which is open for as long as it is drawn. On a phone it rises from the foot of the screen. */
export function Dialog({ title, onClose, verb, aside, onSubmit, isDangerous, isIncomplete, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [lifetime] = useState(() => new AbortController());
  const [state, setState] = useState<{ isBusy?: boolean; error?: unknown }>({});
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => {
      lifetime.abort();
      dialog?.close();
    };
  }, [lifetime]);

  const submit = async (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    if (state.isBusy || isIncomplete || !onSubmit) return;
    setState({ isBusy: true });
    try {
      await onSubmit(lifetime.signal);
      if (!lifetime.signal.aborted) onClose();
    } catch (error) {
      setState({ error });
    }
  };
  const guard = (tap: MouseEvent) => (isSecondTap(tap) ? tap.preventDefault() : noteAct(tap));
  const closed = () => lifetime.signal.aborted || onClose();

  return (
    <dialog class="dialog" ref={element} aria-labelledby={titleId} onClose={closed}>
      <form onSubmit={submit}>
        <header class="dialog-head">
          <h2 id={titleId}>{title}</h2>
          <Button look="quiet" icon={X} label={verb ? "Cancel" : "Close"} onPress={onClose} />
        </header>
        <div class="dialog-body stack">{typeof children === "function" ? children(state.error) : children}</div>
        {verb && (
          <footer class="dialog-foot row">
            <Problem error={state.error} />
            {aside && <strong class="dialog-aside">{aside}</strong>}
            <button
              type="submit"
              class={isDangerous ? "button danger" : "button primary"}
              aria-busy={state.isBusy}
              aria-disabled={isIncomplete}
              onClick={guard}
            >
              {verb}
            </button>
          </footer>
        )}
      </form>
    </dialog>
  );
}

const questions = signal<readonly { id: number; dialog: VNode }[]>([]);
let asked = 0;

/** Open a dialog, and wait for its answer. If the user closes it, the answer is `undefined`. */
export function ask<T>(draw: (answer: (value?: T) => void) => VNode): Promise<T | undefined> {
  const id = asked++;
  return new Promise((resolve) => {
    const answer = (value?: T) => {
      questions.value = questions.value.filter((question) => question.id !== id);
      removeEventListener("hashchange", leave);
      resolve(value);
    };
    const leave = () => answer();
    addEventListener("hashchange", leave);
    questions.value = [...questions.value, { id, dialog: draw(answer) }];
  });
}

/** Ask before an action that is hard to take back. `verb` is the button's words, such as `Delete`. */
export async function confirm(title: string, consequence: string, verb: string): Promise<boolean> {
  const agreed = await ask<boolean>((answer) => (
    <Dialog title={title} verb={verb} isDangerous onSubmit={() => answer(true)} onClose={answer}>
      <p>{consequence}</p>
    </Dialog>
  ));
  return agreed === true;
}

/** Draws the dialogs that `ask` has opened. */
export function Questions() {
  return (
    <>
      {questions.value.map(({ id, dialog }) => (
        <div key={id}>{dialog}</div>
      ))}
    </>
  );
}
