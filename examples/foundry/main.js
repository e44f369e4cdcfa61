import { createStarMapScene } from "./scene.js";
import { Starkeeper, chatText, unpack } from "./starkeeper.js";

const setting = (/** @type {"url" | "seat"} */ name) => game.settings.get("starkeeper", name);
const client = () => new Starkeeper(JSON.parse(setting("seat") || "{}"));
const complain = (/** @type {Error} */ error) => void ui.notifications.error(error.message);
let following = new AbortController();

Hooks.once("init", () => {
  // Every player's browser gets the world's settings. Only the address goes there: a key stays in its owner's browser.
  const text = { type: String, default: "" };
  game.settings.register("starkeeper", "url", { ...text, name: "Server", scope: "world", config: true });
  game.settings.register("starkeeper", "seat", { ...text, scope: "client", config: false });
  game.settings.register("starkeeper", "invitation", {
    ...text,
    name: "Your invitation",
    scope: "client",
    config: true,
    onChange: (invitation) => void (invitation && join(invitation).catch(complain)),
  });
});

Hooks.once("ready", () => {
  // For macros: game.modules.get("starkeeper").api.
  Object.assign(game.modules.get("starkeeper") ?? {}, { api: { client, attack, createStarMapScene } });
  if (setting("seat")) follow().catch(complain);
});

/** @param {string} invitation A link, which ends in the code, or the code alone. */
async function join(invitation) {
  const code = invitation.replace(/.*\//, "").trim();
  // The key is kept with its own server's address, so that it is never sent to another.
  const url = setting("url");
  const { key, table } = await new Starkeeper({ url }).call("invitations:accept", { code, name: game.user.name });
  await game.settings.set("starkeeper", "seat", JSON.stringify({ url, key, table: table.id }));
  await follow();
}

/**
 * Find the record that was stored with a Foundry document's UUID as its `externalId`.
 * @param {"onedice.Character" | "onedice.Battle"} kind @param {string} uuid
 */
async function stored(kind, uuid) {
  if (!setting("seat")) throw new Error("Paste your Starkeeper invitation in the settings first.");
  let pageToken = "";
  do {
    const page = await client().get("tables/{tableId}/records", { kind, pageToken });
    const found = page.records.find(({ value }) => unpack(value, kind)?.externalId === uuid);
    if (found) return { record: { id: found.id } };
    pageToken = page.nextPageToken;
  } while (pageToken);
  return undefined;
}

/** @param {Token.Implementation} token */
async function attack(token) {
  const [victim] = game.user.targets;
  if (!victim) throw new Error("Target a token first.");
  const attacker = await stored("onedice.Character", token.document.uuid);
  const target = await stored("onedice.Character", victim.document.uuid);
  if (!attacker || !target) throw new Error("Both tokens need a character at the table.");
  const { trace } = await client().call("onedice/attacks:resolve", {
    attacker: { character: attacker },
    target: { character: target },
    distance: metresBetween(token, victim),
  });
  await ChatMessage.create({ content: chatText(trace, { format: "html" }) });
}

/** Neighbours are hand to hand, which is 0. @param {Token.Implementation} one @param {Token.Implementation} other */
function metresBetween(one, other) {
  const { distance = 0, spaces = 0 } = canvas.grid?.measurePath([one.center, other.center], {}) ?? {};
  return spaces > 1 ? Math.round(distance) : 0;
}

Hooks.on("renderTokenHUD", (hud, html) => {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "control-icon" });
  button.append("⚔");
  button.ariaLabel = "Attack";
  button.onclick = () => hud.object && attack(hud.object).catch(complain);
  html.querySelector(".col.right")?.append(button);
});

/** Each browser follows the log with its own key, so each shows only the damage that its player may know of. */
async function follow() {
  following.abort();
  following = new AbortController();
  for await (const event of client().events({ after: "now", signal: following.signal })) {
    const { target, damage } = unpack(event.result, "onedice.AttackResult") ?? {};
    const token = canvas.tokens?.placeables.find(({ document }) => document.uuid === target?.character?.externalId);
    if (token?.visible && damage) canvas.interface?.createScrollingText(token.center, `−${damage}`);
  }
}

Hooks.on("combatTurnChange", (combat, prior, current) => {
  if (!game.user.isGM || !setting("seat")) return;
  if (prior.round && (current.round ?? 0) > prior.round) playRound(combat, prior.round).catch(complain);
});

/** @param {Combat.Implementation} combat @param {number} round */
async function playRound(combat, round) {
  const battle = await stored("onedice.Battle", combat.uuid);
  if (!battle) return;
  // The hook fires in every browser. They all make this id from the event, so the round is played once.
  const requestId = `${combat.uuid}/round/${round}`;
  const reply = await client().call("onedice/battles:advance", { battle, autoPlay: "AUTO_PLAY_ROUND" }, { requestId });
  if (game.users.activeGM?.isSelf) await ChatMessage.create({ content: chatText(reply.trace, { format: "html" }) });
}
