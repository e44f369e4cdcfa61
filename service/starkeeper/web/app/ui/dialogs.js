import { fill, h, newId } from "./dom.js";
import { problem, wasStopped, withProgress } from "./notices.js";
import { button, labelled, row } from "./widgets.js";

export function showDialog(title, ...children) {
  const [heading, opener] = [h("h2", { id: newId() }, title), document.activeElement];
  const dialog = h(
    "dialog",
    { "aria-labelledby": heading.id },
    h(
      "header",
      {},
      heading,
      h("button.icon", { type: "button", "aria-label": "Close", onclick: () => dialog.close() }, "×"),
    ),
    h("div.body.stack", {}, children),
    h("div.notices", { role: "status" }),
  );
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (!opener?.isConnected) document.querySelector("main").focus({ preventScroll: true });
  });
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector(".body :is(input, select, textarea)")?.focus();
  return dialog;
}

/** A form that keeps what was typed when `submit` fails, and says why. */
export function submitForm({ content, verb, doing = "Working", submit, beside, look = "primary" }) {
  const [failure, send] = [h("div"), h(`button.${look}`, {}, verb)];
  const onsubmit = async (event) => {
    event.preventDefault();
    if (send.ariaDisabled) return;
    send.ariaDisabled = "true";
    fill(failure);
    try {
      await withProgress(doing, submit);
    } catch (error) {
      if (!wasStopped(error)) fill(failure, problem(error));
      failure.scrollIntoView({ block: "center" });
    }
    send.ariaDisabled = null;
  };
  const form = h("form.stack", { onsubmit }, content, failure, h("div.row.send", {}, send, beside));
  // A browser cannot point at a fault inside something folded away.
  const unfold = ({ target }) =>
    form.querySelectorAll("details").forEach((part) => (part.open ||= part.contains(target)));
  form.addEventListener("invalid", unfold, true);
  return form;
}

/** Ask in a dialog, which closes once `submit` has worked. Resolves to what it returned, or undefined if cancelled. */
export function ask(title, { submit = () => true, ...form }) {
  return new Promise((resolve) => {
    const finish = async () => {
      resolve(await submit());
      dialog.close();
    };
    const cancel = button("Cancel", () => dialog.close());
    const dialog = showDialog(title, submitForm({ ...form, submit: finish, beside: [cancel, form.beside] }));
    dialog.addEventListener("close", () => resolve());
  });
}

export function confirmed(title, consequence, verb, submit) {
  return ask(title, { content: h("p", {}, consequence), verb, submit, look: "danger" });
}

/** Ask for the face of a physical die, for the client's `askForDie`. */
export function askForDie({ sides, purpose, problem: fault }) {
  return new Promise((resolve) => {
    const give = (face) => (resolve(face), dialog.close());
    const typed = h("input", { type: "number", min: 1, max: sides, required: true });
    const faces =
      sides <= 20
        ? row(
            Array.from({ length: sides }, (_, place) =>
              button(String(place + 1), () => give(place + 1), { look: "face" }),
            ),
          )
        : submitForm({ content: labelled("It shows", typed), verb: "Use it", submit: () => give(typed.value) });
    const dialog = showDialog(
      `Roll a d${sides}`,
      h("p", {}, fault ?? `This is for ${purpose}. What does it show?`),
      faces,
    );
    dialog.addEventListener("close", () => resolve(null));
  });
}
