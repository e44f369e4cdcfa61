// Elements are built, never parsed, so whatever people type stays text.

/** Make an element: `h("p.hint", { onclick }, "text", child)`. Attributes and children that are false or null are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  fill(node, children);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (name === "value") node.value = value;
    else node.setAttribute(name, value === true ? "" : value);
  }
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
}

let lastId = 0;
export const newId = () => `id-${++lastId}`;

const CONTROLS = "button, a, input, select, textarea, summary";
const nameOf = (control) => control.ariaLabel ?? control.labels?.[0]?.textContent ?? control.textContent;

/** Replace an element's children, and leave the keyboard on the control of the same name. */
export function redraw(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement;
  const opened = new Set([...node.querySelectorAll("details[open] > summary")].map(nameOf));
  fill(node, children);
  for (const summary of node.querySelectorAll("summary"))
    if (opened.has(nameOf(summary))) summary.parentNode.open = true;
  if (!focused || focused === node) return;
  node.tabIndex = -1;
  const same = [...node.querySelectorAll(CONTROLS)].find((control) => nameOf(control) === nameOf(focused));
  (same ?? node).focus({ preventScroll: true });
}

/** An element that is drawn again when `source` fires "change" and what `select` returns is different. */
export function live(source, signal, select, draw) {
  const node = h("div.stack");
  let shown;
  const update = () => {
    const data = select();
    const signature = JSON.stringify([data]);
    if (signature !== shown) redraw(node, draw(data));
    shown = signature;
  };
  source.addEventListener("change", update, { signal });
  update();
  return node;
}

/** Return a function that draws what `load` gives into `node`, unless a later call has overtaken it. */
export function latest(node, load, explain) {
  let turn = 0;
  return async (...given) => {
    const mine = ++turn;
    node.ariaBusy = "true";
    const content = await load(...given).catch(explain);
    if (mine !== turn) return;
    node.ariaBusy = null;
    redraw(node, content);
  };
}
