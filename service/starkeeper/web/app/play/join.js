// An invitation's code is in the address's fragment, which a browser never sends. Looking does not use it up.
import { api } from "../api.js";
import { submitForm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { problem } from "../ui/notices.js";
import { banner, labelled, panel } from "../ui/widgets.js";
import { enumWords } from "../ui/words.js";
import { keepSeat } from "./seats.js";

const DEVICES = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android device",
  Windows: "Windows PC",
  Macintosh: "Mac",
  Linux: "Linux PC",
};
const thisDevice = () => Object.entries(DEVICES).find(([sign]) => navigator.userAgent.includes(sign))?.[1] ?? "Browser";

export default async function page([code]) {
  let preview;
  try {
    preview = await api.call("invitations:preview", { code });
  } catch (error) {
    if (error.retryable) throw error;
    const tables = h("a.button", { href: "#/play" }, "See the tables on this device");
    return h("div", {}, banner("Invitation", "This invitation does not work"), panel("Why", problem(error), tables));
  }
  const { tableName, invitation } = preview;
  const name = !invitation.name && h("input", { required: true, maxlength: 200, autocomplete: "nickname" });
  const submit = async () => {
    const seat = await api.call("invitations:accept", {
      code,
      name: name ? name.value.trim() : undefined,
      device: thisDevice(),
    });
    keepSeat(seat);
    location.replace(`#/play/${seat.member.id}`);
  };
  const role = enumWords(invitation.role, "Role");
  const welcome = h(
    "p",
    {},
    `You are invited as ${invitation.name ? `${invitation.name}, ` : ""}a ${role}. This device will remember the table.`,
  );
  const content = [welcome, name && h("div.fields.roomy", {}, labelled("Your name", name))];
  return h(
    "div",
    {},
    banner("Invitation", tableName),
    panel("Take a seat", submitForm({ content, verb: "Join", doing: "Joining", submit })),
  );
}
