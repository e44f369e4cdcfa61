// What a Gamekeeper decides about any record: who sees it, who plays it, and whether it stays.
import { isOpponent } from "../game/desk.js";
import { SCENES } from "../game/scenes.js";
import { ask } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { attempt, notify } from "../ui/notices.js";
import { action, button, checkbox, hint, labelled, select, tag } from "../ui/widgets.js";
import { nameOf } from "../views/cards.js";

const RECORD = "tables/{tableId}/records/{recordId}";
const SECRECIES = { hidden: { hidden: true }, name: { revealedFields: ["name"] } };

export const secrecyOf = ({ value: { secrecy } }) => (!secrecy ? "open" : secrecy.hidden ? "hidden" : "name");

/** The record is read afresh, since play may have changed it a moment ago. */
export async function setSecrecy(session, { id }, level) {
  const { value, etag } = await session.client.get(RECORD, { recordId: id });
  const change = level === "open" ? { clear: ["secrecy"] } : { value: { ...value, secrecy: SECRECIES[level] } };
  await session.client.update(RECORD, { recordId: id, etag, ...change });
  await session.refresh([id]);
  return true;
}

/** `whole` is for a map or a scene, of which a name alone is no use. */
export function secrecySwitch(session, thing, { whole = false } = {}) {
  const choices = [
    ["hidden", "Hidden from players"],
    !whole && ["name", "Name only"],
    ["open", "Shown to players"],
  ].filter(Boolean);
  const onchange = async ({ target }) => {
    if (!(await attempt("Saving", () => setSecrecy(session, thing, target.value)))) target.value = secrecyOf(thing);
  };
  return select(choices, secrecyOf(thing), {
    class: "small",
    "aria-label": `What players see of ${nameOf(thing)}`,
    onchange,
  });
}

export function assignButton(session, thing) {
  const assign = () => {
    const boxes = session.members
      .filter(({ role }) => role !== "ROLE_SPECTATOR")
      .map((member) => [member, checkbox(thing.controllers.includes(member.id))]);
    const hasPlayer = () => boxes.some(([{ role }, box]) => role === "ROLE_PLAYER" && box.checked);
    const show = checkbox(!hasPlayer() && !isOpponent(thing) && !SCENES[thing.kind]);
    const showing = h("div", {}, labelled("Show it to the other players too", show));
    const offer = () => (showing.hidden = !(thing.value.secrecy && hasPlayer()));
    for (const [, box] of boxes) box.addEventListener("change", offer);
    offer();
    const submit = async () => {
      const clear = !showing.hidden && show.checked ? ["secrecy"] : [];
      const memberIds = boxes.filter(([, box]) => box.checked).map(([{ id }]) => id);
      await session.client.update(RECORD, { recordId: thing.id, controllers: { memberIds }, clear });
      await session.refresh([thing.id]);
    };
    const content = [
      boxes.map(([{ name }, box]) => labelled(name, box)),
      hint("They roll and act for it, and see all of it but your private notes."),
      showing,
    ];
    return ask(`Who plays ${nameOf(thing)}?`, { content, verb: "Save", submit });
  };
  return button("Assign", assign, { look: "small", about: nameOf(thing) });
}

export function setAsideButton(session, { id, setAside }) {
  const change = async () => {
    await session.client.update(RECORD, { recordId: id, setAside: !setAside });
    await session.refresh([id]);
  };
  return action(setAside ? "Take it up again" : "Set it aside", change, { look: "small" });
}

export function approveButton(session, thing) {
  const approve = () => session.client.call(`${RECORD}:approve`, { recordId: thing.id, etag: thing.etag });
  return action("Approve", approve, { look: "small.primary", about: nameOf(thing) });
}

export function deleteButton(session, thing) {
  const restore = () => session.client.call(`${RECORD}:restore`, { recordId: thing.id });
  const remove = async () => {
    await session.client.delete(RECORD, { recordId: thing.id });
    notify(`Deleted ${nameOf(thing)}.`, { undo: session.isGamekeeper && restore });
  };
  return action("Delete", remove, { look: "small", about: nameOf(thing) });
}

export function keepingTags(session, thing) {
  const players = session.members.filter(({ id }) => thing.controllers.includes(id));
  return [
    thing.pending && tag("Waiting for approval", "alert"),
    players.map(({ id, name }) => (id === session.member.id ? tag("Yours", "good") : tag(name))),
  ];
}
