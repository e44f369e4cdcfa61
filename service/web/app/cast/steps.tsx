// The frame of every builder: steps that each have an address, a preview beside them, and the budgets at the foot.
import "./making.css";
import { Check, ChevronRight } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { LinkButton } from "../../kit/button.tsx";
import { Icon } from "../../kit/icon.tsx";
import { FootBar, Panel } from "../../kit/layout.tsx";

export interface Step {
  /** Its part of the address. */
  key: string;
  label: string;
  /** What is being chosen and why it matters, for someone who has not read the book. */
  about: string;
  /** What must be done or mended here. The last step lists these, with links. */
  toDo: string[];
  /** Whether the user has given everything that this step needs. */
  isDone: boolean;
  body: ComponentChildren;
  /** The `Budget`s that it spends from. */
  budgets?: ComponentChildren;
}

interface StepsProps {
  steps: Step[];
  /** The key of the step that the address names. */
  current: string | undefined;
  to(key: string): string;
  /** The live sheet. */
  beside: ComponentChildren;
  /** The button that ends the last step. */
  finish: ComponentChildren;
}

/** Draw this inside a `Screen`. The user can take the steps in any order. */
export function Steps({ steps, current, to, beside, finish }: StepsProps) {
  const step = steps.find(({ key }) => key === current) ?? steps[0];
  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [step?.key]);
  if (!step) return null;
  const next = steps[steps.indexOf(step) + 1];
  return (
    <>
      <nav class="tabs steps" aria-label="Steps" ref={list}>
        {steps.map(({ key, label, isDone }, place) => (
          <a key={key} href={to(key)} aria-label={label} aria-current={key === step.key ? "step" : undefined}>
            <span class={isDone ? "step-mark done" : "step-mark"} title={isDone ? "Done" : undefined}>
              {isDone ? <Icon of={Check} /> : place + 1}
            </span>
            {label}
          </a>
        ))}
      </nav>
      <div class="columns">
        <div class="stack">
          {!next && <ToDo steps={steps} to={to} />}
          <Panel key={step.key} title={step.label}>
            <p class="muted">{step.about}</p>
            {step.body}
          </Panel>
        </div>
        {beside}
      </div>
      <FootBar>
        {step.budgets}
        {next ? (
          <LinkButton look="primary" to={to(next.key)} label={`Next: ${next.label}`}>
            Next
            <Icon of={ChevronRight} />
          </LinkButton>
        ) : (
          finish
        )}
      </FootBar>
    </>
  );
}

function ToDo({ steps, to }: Pick<StepsProps, "steps" | "to">) {
  const unfinished = steps.filter(({ toDo }) => toDo.length);
  if (!unfinished.length) return null;
  return (
    <Panel title="Still to do">
      {unfinished.map(({ key, label, toDo }) => (
        <p key={key} class="problem">
          <a href={to(key)}>{label}</a>: {toDo.join(" ")}
        </p>
      ))}
    </Panel>
  );
}
