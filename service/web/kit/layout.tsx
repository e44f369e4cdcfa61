import { ChevronLeft, type IconNode } from "lucide";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Icon } from "./icon.tsx";
import { useTitle } from "./title.ts";

interface ScreenProps {
  title: string;
  /** A line under the title. */
  about?: string | undefined;
  /** The link back to the parent screen. */
  back?: { to: string; label: string } | undefined;
  /** A picture before the title. */
  art?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A whole screen, under its title. The title also names the browser's tab. */
export function Screen({ title, about, back, art, actions, children }: ScreenProps) {
  useTitle(title);
  return (
    <div class="screen stack">
      <header class="screen-head">
        <div>
          {back && (
            <a class="back caption" href={back.to}>
              <Icon of={ChevronLeft} />
              {back.label}
            </a>
          )}
          <div class="titled">
            {art}
            <div>
              <h1>{title}</h1>
              {about && <p class="muted">{about}</p>}
            </div>
          </div>
        </div>
        {actions && <div class="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Panel({ title, actions, children }: Pick<ScreenProps, "title" | "actions" | "children">) {
  const id = useId();
  return (
    <section class="panel" aria-labelledby={id}>
      <header class="panel-head">
        <h2 id={id}>{title}</h2>
        {actions && <div class="row">{actions}</div>}
      </header>
      <div class="panel-body stack">{children}</div>
    </section>
  );
}

interface CardProps {
  title: string;
  /** The address that the whole card links to. */
  to?: string | undefined;
  icon?: IconNode | undefined;
  /** A picture before the title. */
  art?: ComponentChildren;
  about?: string | undefined;
  children?: ComponentChildren;
}

export function Card({ title, to, icon, art, about, children }: CardProps) {
  const heading = (
    <>
      {icon && <Icon of={icon} />}
      {title}
    </>
  );
  return (
    <article class="card stack" aria-label={title}>
      <div class="titled">
        {art}
        <div>
          <h3>
            {to ? (
              <a class="card-link" href={to}>
                {heading}
              </a>
            ) : (
              heading
            )}
          </h3>
          {about && <p class="help">{about}</p>}
        </div>
      </div>
      {children}
    </article>
  );
}

/**
 * Fills a screen that has nothing on it yet. `advice` says what to do next, and the children are buttons that do it.
 */
export function Empty(props: { icon: IconNode; title: string; advice: string; children?: ComponentChildren }) {
  return (
    <div class="empty stack">
      <Icon of={props.icon} />
      <h2>{props.title}</h2>
      <p class="muted">{props.advice}</p>
      {props.children && <div class="row">{props.children}</div>}
    </div>
  );
}

export function Tag({
  tone,
  hint,
  children,
}: {
  tone?: "accent" | "alert";
  hint?: string;
  children: ComponentChildren;
}) {
  return (
    <span class={`tag ${tone ?? ""}`} title={hint}>
      {children}
    </span>
  );
}

/** Links to the parts of one screen, each of which has its own address. */
export function Tabs({ label, tabs }: { label: string; tabs: { to: string; label: string; isCurrent: boolean }[] }) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <a key={tab.to} href={tab.to} aria-current={tab.isCurrent ? "page" : undefined}>
          {tab.label}
        </a>
      ))}
    </nav>
  );
}

/** A bar that stays at the foot of the screen, for budgets and the button that finishes the job. */
export function FootBar({ children }: { children: ComponentChildren }) {
  return <div class="foot-bar">{children}</div>;
}
