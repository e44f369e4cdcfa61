// Messages, failures and progress.
import { h } from "./dom.js";
import { inPlainWords, plain } from "./words.js";

const SHOW_PROGRESS_AFTER = 400;

/** An open dialog makes the rest of the page inert, so it has a tray of its own. */
const tray = () => [...document.querySelectorAll("dialog[open] .notices")].at(-1) ?? document.getElementById("notices");

/** Show a message. An alarm stays until it is dismissed, a failure shows even over a dialog, and `undo` adds a button. */
export function notify(message, { failure = false, alarm = failure, undo } = {}) {
  const close = () => notice.remove();
  const notice = h(
    alarm ? "div.notice.alarm" : "div.notice",
    {},
    h("div", {}, message),
    undo && h("button", { type: "button", onclick: () => (close(), attempt("Undoing", undo)) }, "Undo"),
    h("button.icon", { type: "button", "aria-label": "Dismiss", onclick: close }, "×"),
  );
  const notices = document.getElementById("notices");
  for (const old of notices.querySelectorAll(failure ? ".notice:not(.progress)" : ".notice:not(.progress, .alarm)"))
    old.remove();
  (failure ? tray() : notices).append(notice);
  if (!alarm) setTimeout(close, undo ? 15_000 : 6000);
}

export function problem(error) {
  if (!error.reason) console.error(error);
  const faults = (error.violations ?? []).map(({ description }) => description);
  const more = faults.filter((fault) => !error.message.includes(fault));
  const list =
    more.length > 0 &&
    h(
      "ul",
      {},
      more.map((fault) => h("li", {}, plain(fault))),
    );
  return h("div.problem", { role: "alert" }, h("p", {}, inPlainWords(error)), list);
}

/** Do some work. If it is slow, show what it is, for how long it has run, and a way to stop waiting. */
export async function withProgress(label, work) {
  const controller = new AbortController();
  const [started, clock] = [Date.now(), h("span.muted", { "aria-hidden": "true" })];
  const notice = h(
    "div.notice.progress",
    {},
    h("div", {}, `${label}… `, clock, h("progress", { "aria-label": label })),
    work.length > 0 && h("button", { type: "button", onclick: () => controller.abort() }, "Stop"),
  );
  const timer = setInterval(() => {
    clock.textContent = `${Math.round((Date.now() - started) / 1000)} s`;
    if (!notice.isConnected) tray().append(notice);
  }, SHOW_PROGRESS_AFTER);
  try {
    return await work(controller.signal);
  } finally {
    clearInterval(timer);
    notice.remove();
  }
}

/** Do some work with a signal that aborts with `stop`, on leaving the page, and on closing the dialog that is open. */
export async function untilLeft(stop, work) {
  const controller = new AbortController();
  const [end, { signal }] = [() => controller.abort(), controller];
  stop.addEventListener("abort", end, { signal });
  addEventListener("hashchange", end, { signal });
  tray().closest("dialog")?.addEventListener("close", end, { signal });
  try {
    return await work(signal);
  } finally {
    end();
  }
}

export const wasStopped = (error) => error.name === "AbortError" || error.reason === "DICE_NEEDED";

/** Do some work with progress, and report a failure instead of throwing it. */
export async function attempt(label, work) {
  try {
    return await withProgress(label, work);
  } catch (error) {
    if (!wasStopped(error)) notify(problem(error), { failure: true });
  }
}
