// A table's members, invitations and devices, for its own people and for the admin.
import { ask, confirmed } from "../ui/dialogs.js";
import { h, latest } from "../ui/dom.js";
import { problem } from "../ui/notices.js";
import { action, button, entry, hint, labelled, panel, row, select, tag } from "../ui/widgets.js";
import { enumWords } from "../ui/words.js";
import { ROLES, day, invite, signInAgain } from "./invitations.js";

const MEMBER = "tables/{tableId}/members/{memberId}";

/** Return `{ node, reload }`. `manages` is true for a Gamekeeper or an admin, and `me` is a member's own id. */
export function people(client, { manages, me }) {
  const node = h("div.stack");
  const reload = latest(node, draw, problem);
  const then = (work) => async () => {
    await work();
    await reload();
  };

  function change(member) {
    const [name, role] = [
      h("input", { required: true, maxlength: 200, value: member.name }),
      select(ROLES, member.role),
    ];
    const submit = () =>
      client.update(MEMBER, { memberId: member.id, name: name.value.trim(), role: manages ? role.value : undefined });
    return ask(`Change ${member.name}`, {
      content: h("div.fields.roomy", {}, labelled("Name", name), manages && labelled("Role", role)),
      verb: "Save",
      submit,
    });
  }

  function memberLine(member) {
    const [about, isMe] = [{ look: "small", about: member.name }, member.id === me];
    const remove = () =>
      confirmed(
        isMe ? "Leave this table?" : `Remove ${member.name}?`,
        "Every device of theirs is shut out. Their characters stay.",
        isMe ? "Leave" : "Remove",
        () => client.delete(MEMBER, { memberId: member.id }),
      );
    return entry(
      [h("b", {}, member.name), " ", tag(enumWords(member.role, "Role")), " ", isMe && tag("You", "good")],
      (manages || isMe) && [
        button(
          isMe ? "Add a device" : "Restore access",
          then(() => signInAgain(client, member, { lost: !isMe })),
          about,
        ),
        button(
          "Change",
          then(() => change(member)),
          about,
        ),
        button(isMe ? "Leave" : "Remove", then(remove), about),
      ],
    );
  }

  function invitationLine({ id, name, role, expireTime }) {
    const withdraw = then(() => client.delete("tables/{tableId}/invitations/{invitationId}", { invitationId: id }));
    const what = [name || "Anyone", hint(`${enumWords(role, "Role")}, until ${day(expireTime)}`)];
    return entry(what, action("Withdraw", withdraw, { look: "small", about: name || "Anyone" }));
  }

  function deviceLine({ id, device, createTime, current }, owner) {
    const what = `${owner?.name}: ${device || "a device"}`;
    const revoke = () =>
      confirmed("Shut this device out?", `${what}. It will need a new invitation.`, "Shut it out", () =>
        client.delete("tables/{tableId}/keys/{keyId}", { keyId: id }),
      );
    return entry(
      [what, hint(`Since ${day(createTime)}`)],
      current ? tag("This device") : button("Shut out", then(revoke), { look: "small", about: what }),
    );
  }

  async function draw() {
    const lists = ["members", "keys", ...(manages ? ["invitations"] : [])].map((list) =>
      client.get(`tables/{tableId}/${list}`),
    );
    const { members, keys, invitations = [] } = Object.assign({}, ...(await Promise.all(lists)));
    const ownerOf = ({ memberId }) => members.find(({ id }) => id === memberId);
    return [
      panel(
        "People",
        manages &&
          row(
            button(
              "Invite someone…",
              then(() => invite(client)),
              { look: "primary" },
            ),
          ),
        h("ul.entries", {}, members.map(memberLine)),
      ),
      invitations.length > 0 && panel("Unused invitations", h("ul.entries", {}, invitations.map(invitationLine))),
      keys.length > 0 &&
        panel(
          "Devices",
          h(
            "ul.entries",
            {},
            keys.map((key) => deviceLine(key, ownerOf(key))),
          ),
        ),
    ];
  }

  reload();
  return { node, reload };
}

export function peoplePanels(session, signal) {
  const { node, reload } = people(session.client, { manages: session.isGamekeeper, me: session.member.id });
  session.addEventListener("happened", ({ detail }) => detail.kind === "EVENT_KIND_PEOPLE" && reload(), { signal });
  return node;
}
