import { messageForm } from "../forms/form.js";
import { isMessage, schemaOf, typeOf } from "../forms/schema.js";
import { submitForm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { fold, hint } from "../ui/widgets.js";
import { words } from "../ui/words.js";
import { withChanges } from "./options.js";

/** A system's options, less its homebrew, with a fold for each chapter that has its own. */
export function houseRules(desk, system) {
  const [type, now] = [`${system}.Options`, desk.options(system) ?? {}];
  const { properties } = schemaOf(type);
  const groups = Object.keys(properties).filter((name) => isMessage(properties[name]));
  const general = messageForm(type, now, { layout: "all", omit: groups });
  const chapters = groups
    .filter((name) => name !== "homebrew")
    .map((name) => [name, messageForm(typeOf(properties[name]), now[name], { layout: "all" })]);
  const read = () => ({
    ...general.read(),
    ...Object.fromEntries(chapters.map(([name, form]) => [name, form.read()])),
  });
  let saved = read();
  const submit = async () => {
    const chosen = read();
    await desk.setOptions(system, (present) => withChanges(present, saved, chosen));
    saved = chosen;
    notify("House rules saved.");
  };
  const content = [
    hint("Whatever you leave alone follows the book."),
    h(
      "div.stack.roomy",
      {},
      chapters.map(([name, form], place) => Object.assign(fold(words(name), form.node), { open: !place })),
      general.node,
    ),
  ];
  return submitForm({ content, verb: "Save house rules", submit });
}
