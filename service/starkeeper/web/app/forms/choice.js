// A form whose fields depend on a choice.
import { fill, h } from "../ui/dom.js";
import { labelled, select } from "../ui/widgets.js";

/** `make(value)` gives the `{ node, read }` for a choice. What was typed for one is still there on coming back to it. */
export function choiceForm(label, choices, make, first) {
  const [choice, body, made] = [select(choices, first), h("div.stack"), new Map()];
  const current = () => made.get(choice.value) ?? made.set(choice.value, make(choice.value)).get(choice.value);
  const show = () => fill(body, current().node);
  choice.addEventListener("change", show);
  show();
  return {
    node: h("div.stack", {}, labelled(label, choice), body),
    chosen: () => choice.value,
    read: () => current().read(),
  };
}
