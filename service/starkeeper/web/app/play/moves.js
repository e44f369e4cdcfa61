// The legal actions as buttons, and forms for what they leave open.
import { choiceForm } from "../forms/choice.js";
import { messageForm } from "../forms/form.js";
import { isGamekeepers, isMessage, isUnset, requestOf, schemaOf, typeOf } from "../forms/schema.js";
import { ask } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { action, button, fold, hint, labelled, select } from "../ui/widgets.js";
import { plain, words } from "../ui/words.js";

/** Messages in an action that are not one of its kinds. */
const EXTRAS = ["stakes"];
/** Fields that hold a participant's id. */
const ID_FIELDS = ["furtherTargets", "beneficiary", "aboard"];

const isStunt = ({ action: { stunt, plotChange } }) => !isUnset(stunt) || Boolean(plotChange);

/** @param scene `{ calls, cast, context, advance(request) }`, where `cast` is the participants. */
export function moves(scene) {
  const type = typeOf(schemaOf(requestOf(`${scene.calls}:advance`)).properties.actions.items);
  const { properties } = schemaOf(type);
  const kinds = Object.keys(properties).filter((name) => isMessage(properties[name]) && !EXTRAS.includes(name));
  const nameOf = (id) => scene.cast.find((one) => one.id === id)?.name ?? words(id);
  const named = (ids) => ids.map((id) => [id, nameOf(id)]);
  const everyone = named(scene.cast.map(({ id }) => id));
  const context = { ...scene.context, choices: Object.fromEntries(ID_FIELDS.map((name) => [name, everyone])) };
  const send = (chosen) => scene.advance({ actions: [chosen] });
  const isChallenge = scene.calls.endsWith("challenges");

  /** The fields of one kind of action, then those that any kind may have. */
  function details(kind, given = {}, layout) {
    const own = kind && messageForm(typeOf(properties[kind]), given[kind], { context, layout });
    const common = messageForm(type, given, {
      context,
      omit: ["actor", "target", "prompt", ...kinds],
    });
    return { node: [own?.node, common.node], read: () => ({ ...common.read(), ...(own && { [kind]: own.read() }) }) };
  }

  function adjust({ label, targets, action: given }, aimedAt) {
    const kind = kinds.find((name) => given[name]);
    // A challenge's action is itself a choice, already made. Only one that has a prompt is typed into.
    const typed = given.prompt ? Object.keys(given[kind]).filter((name) => given[kind][name]) : [];
    const layout = isChallenge ? `${typed.join(" ")} |` : undefined;
    const [form, target] = [details(kind, given, layout), targets.length > 0 && select(named(targets), aimedAt)];
    const submit = () => send({ ...form.read(), ...(target && { target: target.value }) });
    return ask(label, {
      content: [given.prompt && h("p", {}, given.prompt), target && labelled("Target", target), form.node],
      verb: "Do it",
      submit,
    });
  }

  function move(legal) {
    const { label, targets, action: given, actor } = legal;
    const target = targets.length > 1 && select(named(targets), given.target, { "aria-label": `Target of ${label}` });
    const aimedAt = () => (target ? target.value : given.target);
    const needsTyping = given.prompt || given.plotChange;
    const text =
      targets.length === 1 && !label.includes(nameOf(targets[0])) ? `${label}: ${nameOf(targets[0])}` : label;
    const look = /^(attack|fire)$/.test(kinds.find((name) => given[name])) && !isStunt(legal) ? "primary" : undefined;
    const go = needsTyping
      ? button(`${text}…`, () => adjust(legal, aimedAt()))
      : action(text, () => send({ ...given, target: aimedAt() }), { look });
    const more =
      !needsTyping &&
      h(
        "button.icon",
        {
          type: "button",
          title: "Options",
          "aria-label": `Options for ${label}, ${nameOf(actor)}`,
          onclick: () => adjust(legal, aimedAt()),
        },
        "⋯",
      );
    return h("div.move", {}, go, target, more);
  }

  /** Any kind of action, listed or not: a task, a target among friends, or the Gamekeeper's override. */
  function other(actors) {
    const isOpen = (kind) => !(context.player && isGamekeepers(properties[kind]));
    const offered = isChallenge ? ["override"] : kinds.filter(isOpen);
    const formFor = (kind) => {
      const { node, read } = details(kind);
      return { node: [hint(plain(properties[kind].description)), node], read };
    };
    const form = choiceForm(
      "What",
      offered.map((kind) => [kind, words(kind)]),
      formFor,
      context.player ? undefined : "override",
    );
    const actor = select(context.player ? named(actors) : [["", "—"], ...everyone], actors[0]);
    const target = select([["", "—"], ...everyone]);
    const who = [
      labelled("Who", actor, plain(properties.actor.description)),
      labelled("Target", target, plain(properties.target.description)),
    ];
    const submit = () => send({ ...form.read(), actor: actor.value, target: target.value });
    return ask("Something else", { content: [h("div.fields.roomy", {}, who), form.node], verb: "Do it", submit });
  }

  return {
    list(legalActions) {
      const actors = [...new Set(legalActions.map(({ actor }) => actor))];
      const block = (actor) => {
        const own = legalActions.filter((legal) => legal.actor === actor);
        const buttons = (some) => h("div.moves", {}, some.map(move));
        const stunts = own.filter(isStunt);
        return [
          h("h3.label", {}, actor ? nameOf(actor) : "The Gamekeeper"),
          buttons(own.filter((legal) => !isStunt(legal))),
          stunts.length > 0 && fold("Spend Stunt Points", buttons(stunts)),
        ];
      };
      return actors.map((actor) =>
        h("div.stack.form", { role: "group", "aria-label": `Actions of ${nameOf(actor)}` }, block(actor)),
      );
    },
    otherButton: (actors) =>
      (!context.player || (actors.length > 0 && !isChallenge)) &&
      button(context.player ? "Something else…" : "Override or something else…", () => other(actors), {
        look: "small",
      }),
  };
}
