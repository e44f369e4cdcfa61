import type { IconNode } from "lucide";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "./icon.tsx";
import { report } from "./notify.ts";
import { isSecondTap, noteAct } from "./taps.ts";

interface Face {
  look?: "primary" | "danger" | "quiet";
  icon?: IconNode;
  /** The button's name for a screen reader. Give one if the button has no words, or they do not say what it acts on. */
  label?: string;
  children?: ComponentChildren;
}

interface ButtonProps extends Face {
  /** If this returns a promise, the button is busy until it settles, ignores a double tap, and reports a failure. */
  onPress(): unknown;
  /** A disabled button can still take the focus, so that someone using a keyboard keeps their place. */
  disabled?: boolean;
  /** The tooltip. */
  hint?: string;
}

function classOf({ look, children }: Face): string {
  return `button ${look ?? ""} ${children === undefined ? "bare" : ""}`;
}

export function Button(props: ButtonProps) {
  const { onPress, icon, label, hint, disabled, children } = props;
  const [isBusy, setBusy] = useState(false);
  const press = (tap: MouseEvent) => {
    if (disabled || isBusy || isSecondTap(tap)) return;
    const work = onPress();
    if (!(work instanceof Promise)) return;
    noteAct(tap);
    setBusy(true);
    work.catch(report).finally(() => setBusy(false));
  };
  return (
    <button
      type="button"
      class={classOf(props)}
      aria-label={label}
      title={hint ?? (children === undefined ? label : undefined)}
      aria-disabled={disabled}
      aria-busy={isBusy}
      onClick={press}
    >
      {icon && <Icon of={icon} />}
      {children}
    </button>
  );
}

/** A link that looks like a button. */
export function LinkButton(props: Face & { to: string }) {
  return (
    <a class={classOf(props)} href={props.to} aria-label={props.label}>
      {props.icon && <Icon of={props.icon} />}
      {props.children}
    </a>
  );
}
