// The pieces that the prints are made of too: banners, panels, boxes and tracks.
import { h, newId } from "./dom.js";
import { attempt } from "./notices.js";

export function banner(kicker, title, ...below) {
  return h("div.banner", {}, h("p.kicker", {}, kicker), h("h1", {}, title), below);
}

export const panel = (title, ...children) => h("section.panel", {}, h("h2.tab", {}, title), children);

export const row = (...children) => h("div.row", {}, children);

export const hint = (...text) => h("p.hint", {}, text);

export const empty = (...text) => h("p.empty", {}, text);

export const tag = (text, tone) => h(tone ? `span.tag.${tone}` : "span.tag", {}, text);

/** `about` tells a screen reader which of many like buttons this is. */
export function button(label, onclick, { look, about } = {}) {
  const name = about && `${label}: ${about}`;
  return h(look ? `button.${look}` : "button", { type: "button", onclick, "aria-label": name }, label);
}

/** A button whose work calls the server. It shows progress and failure, and ignores a second tap meanwhile. */
export function action(label, work, { doing = "Working", ...settings } = {}) {
  const node = button(
    label,
    async () => {
      if (node.ariaDisabled) return;
      node.ariaDisabled = "true";
      await attempt(doing, work);
      node.ariaDisabled = null;
    },
    settings,
  );
  return node;
}

/** Links to the parts of a page, as `{ part: label }`. */
export function tabs(label, base, parts, current) {
  const link = ([part, name]) => h("a", { href: `${base}/${part}`, "aria-current": part === current && "page" }, name);
  return h("nav.tabs", { "aria-label": label }, Object.entries(parts).map(link));
}

/** A drop-down list of `[value, label]` pairs. */
export function select(choices, value, attributes = {}) {
  const known = choices.some(([choice]) => String(choice) === String(value));
  const options = choices.map(([choice, label]) => h("option", { value: String(choice) }, label));
  return h("select", { ...attributes, value: known ? String(value) : undefined }, options);
}

export function labelled(label, control, note) {
  control.id ||= newId();
  const name = h("label", { for: control.id }, label);
  const help = note && h("p.hint", { id: newId() }, note);
  if (help) control.setAttribute("aria-describedby", help.id);
  return control.type === "checkbox"
    ? h("div.field.check", {}, control, name, help)
    : h("div.field", {}, name, control, help);
}

export const checkbox = (checked, attributes = {}) => h("input", { type: "checkbox", checked, ...attributes });

export const fold = (label, ...children) => h("details", {}, h("summary", {}, label), children);

const known = ([, value]) => value !== undefined && value !== "";

/** Labelled figures, as `[label, value]` pairs. Those that are not known are left out. */
export function figures(pairs, look = "boxes") {
  const figure = ([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return pairs.some(known) && h(`dl.${look}`, {}, pairs.filter(known).map(figure));
}

const MOST_BOXES = 30;

export function track(label, now, most) {
  if (!most) return null;
  now ??= most;
  const bar = h(now <= most / 3 ? "div.bar.low" : "div.bar", {
    "--share": Math.max(0, Math.min(1, now / most)),
    "--boxes": most <= MOST_BOXES ? most : 1,
  });
  return h("div.track", {}, h("span", {}, label), h("b", {}, `${now} / ${most}`), bar);
}

export function card(title, subtitle, ...children) {
  const head = h("header", {}, h("h3", {}, title), subtitle && h("p", {}, subtitle));
  return h("article.card", {}, head, h("div.body", {}, children));
}

/** One entry of a list: what it is, and its controls. */
export const entry = (what, ...controls) => h("li", {}, h("div.what", {}, what), row(controls));
