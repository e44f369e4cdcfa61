import { recall, remember } from "../storage.js";
import { ask, showDialog } from "../ui/dialogs.js";
import { h, latest } from "../ui/dom.js";
import { picture } from "../ui/files.js";
import { problem } from "../ui/notices.js";
import { button, checkbox, hint, labelled, row, select } from "../ui/widgets.js";

export const ROLES = [
  ["ROLE_PLAYER", "Player"],
  ["ROLE_SPECTATOR", "Spectator"],
  ["ROLE_GAMEKEEPER", "Gamekeeper"],
];
const ONLY_HERE = /^(localhost|127\.[\d.]+|\[::1\])$/;

export const day = (time) => new Date(time).toLocaleDateString("en-GB", { day: "numeric", month: "long" });

/** Show an invitation as a link and a QR code. */
export function showInvitation(client, { code, name, expireTime }) {
  const onlyHere = ONLY_HERE.test(location.hostname);
  const address = h("input", { value: (onlyHere && recall("address")) || client.url, autocomplete: "off" });
  const [link, qr] = [h("input", { readonly: true }), h("div.qr")];
  const render = () => client.with({ table: undefined }).call("qrCodes:render", { text: link.value });
  const drawCode = latest(qr, async () => picture(await render(), "QR code of the invitation"), problem);
  const update = () => {
    link.value = `${address.value
      .trim()
      .replace(/^(?!https?:\/\/)/i, "http://")
      .replace(/\/+$/, "")}/#/join/${code}`;
    drawCode();
  };
  address.addEventListener("change", () => (remember("address", address.value), update()));
  update();
  // A page on plain HTTP, as on a club's own network, has no navigator.clipboard.
  const copy = button(
    "Copy the link",
    () => {
      link.select();
      if (document.execCommand("copy")) copy.textContent = "Copied";
    },
    { look: "primary" },
  );
  showDialog(
    name ? `Invitation for ${name}` : "Invitation",
    qr,
    labelled("Link", link),
    row(copy, navigator.share && button("Share…", () => navigator.share({ url: link.value }).catch(() => {}))),
    hint(`It works once, until ${day(expireTime)}, and cannot be shown again.`),
    onlyHere &&
      labelled(
        "This computer's address on the network",
        address,
        "Phones cannot reach “localhost”. Put in what they can reach, such as http://192.168.1.20:8080.",
      ),
  );
}

async function invitation(client, title, content, fields) {
  const made = await ask(title, {
    content,
    verb: "Make the invitation",
    submit: () => client.call("tables/{tableId}/invitations", fields()),
  });
  if (made) showInvitation(client, made);
}

export function invite(client) {
  const [name, role] = [h("input", { maxlength: 200 }), select(ROLES)];
  const content = h(
    "div.fields.roomy",
    {},
    labelled("Their name", name, "They choose, if it is left empty."),
    labelled("Role", role),
  );
  return invitation(client, "Invite someone", content, () => ({ name: name.value.trim(), role: role.value }));
}

export function signInAgain(client, member, { lost }) {
  const revoke = checkbox(lost);
  const content = [
    h("p", {}, `Whoever uses this invitation plays as ${member.name}, with the same characters.`),
    labelled("Shut out the old devices", revoke, "For a lost phone. It happens when the invitation is used."),
  ];
  return invitation(client, `A way back in for ${member.name}`, content, () => ({
    memberId: member.id,
    revokeKeys: revoke.checked,
  }));
}
