import { figure } from "./words.ts";

const MOST_BOXES = 20;

function Track({ value, max }: { value: number; max: number }) {
  const share = max > 0 ? Math.min(Math.max(value / max, 0), 1) : 0;
  return (
    <div class={max <= MOST_BOXES ? "bar-track boxed" : "bar-track"} style={{ "--boxes": Math.max(max, 1) }}>
      <div class="bar-fill" style={{ width: `${share * 100}%` }} />
    </div>
  );
}

/** A bar for a figure that counts down, such as Health. */
export function Bar({ label, value, max }: { label: string; value: number; max: number }) {
  return (
    <div class={value * 3 <= max ? "bar low" : "bar"}>
      <span>{label}</span>
      <strong class="figure">
        {figure(value)} / {figure(max)}
      </strong>
      <Track value={value} max={max} />
    </div>
  );
}

/** A bar that shows how much is left to spend. */
export function Budget({ label, spent, total }: { label: string; spent: number; total: number }) {
  const left = total - spent;
  return (
    <div class={left < 0 ? "bar low over" : "bar"} aria-live="polite" aria-atomic="true">
      <span>{label}</span>
      <strong class="figure">{left < 0 ? `${figure(-left)} over` : `${figure(left)} left`}</strong>
      <Track value={left < 0 ? total : left} max={total} />
    </div>
  );
}
