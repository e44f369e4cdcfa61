import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "./problems.tsx";

interface FormProps {
  /** The button's words. */
  verb: string;
  onSubmit(): Promise<unknown>;
  isIncomplete?: boolean;
  children: ComponentChildren;
}

/** A form outside any dialog. Enter or its button submits it, and an error appears above the button. */
export function Form({ verb, onSubmit, isIncomplete, children }: FormProps) {
  const [state, setState] = useState<{ isBusy?: boolean; error?: unknown }>({});
  const submit = async (event: Event) => {
    event.preventDefault();
    if (state.isBusy || isIncomplete) return;
    setState({ isBusy: true });
    try {
      await onSubmit();
      setState({});
    } catch (error) {
      setState({ error });
    }
  };
  return (
    <form class="stack" onSubmit={submit} onInput={() => state.error && setState({})}>
      {children}
      <Problem error={state.error} />
      <div>
        <button type="submit" class="button primary" aria-busy={state.isBusy} aria-disabled={isIncomplete}>
          {verb}
        </button>
      </div>
    </form>
  );
}
