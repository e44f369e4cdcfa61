import OBR, { buildImageUpload, buildSceneUpload } from "@owlbear-rodeo/sdk";
import { Starkeeper, chatText, unpack } from "./starkeeper.js";

const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const complain = (/** @type {Error} */ error) => OBR.notification.show(error.message, "ERROR");

// Room, scene and player metadata are sent to everyone, so a key is kept in this browser, with the server that it is for.
const seatName = () => `starkeeper/${OBR.room.id}`;
const client = () => new Starkeeper(JSON.parse(localStorage.getItem(seatName()) ?? "{}"));
let following = new AbortController();

async function join() {
  const url = field("url").value;
  const code = field("code").value.replace(/.*\//, "").trim(); // An invitation's link ends in its code.
  const guest = { code, name: await OBR.player.getName(), device: "Owlbear Rodeo" };
  const { key, table } = await new Starkeeper({ url }).call("invitations:accept", guest);
  localStorage.setItem(seatName(), JSON.stringify({ url, key, table: table.id }));
  await follow();
}

/** Nothing is broadcast: each browser reads its own view of the log. */
async function follow() {
  following.abort();
  following = new AbortController();
  for await (const { trace, memberName } of client().events({ after: "now", signal: following.signal })) {
    if (trace?.lines.length) await OBR.notification.show(chatText(trace, { title: memberName, limit: 400 }));
  }
}

/** @param {string} kind */
async function records(kind) {
  const found = [];
  let pageToken = "";
  do {
    const page = await client().get("tables/{tableId}/records", { kind, pageToken });
    found.push(...page.records);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return found;
}

/** The character was stored with its token's id as its `externalId`. */
async function check() {
  const [token] = (await OBR.player.getSelection()) ?? [];
  const characters = await records("onedice.Character");
  const found = token && characters.find(({ value }) => unpack(value, "onedice.Character")?.externalId === token);
  if (!found) throw new Error("Select a token that has a character at the table.");
  const character = { record: { id: found.id } };
  await client().call("onedice/checks:resolve", { character, skillName: field("skill").value, target: 6 });
}

async function map() {
  const sector = (await records("onedice.StarSector")).at(-1);
  if (!sector) throw new Error("The table has no star sector yet.");
  /** @type {import("./starkeeper.js").onedice.RenderStarMapRequest} */
  const request = {
    sector: { record: { id: sector.id } },
    edition: "CHART_EDITION_PLAYER",
    format: "STAR_MAP_FORMAT_PNG",
  };
  const layout = await client().call("onedice/maps:layout", request);
  const { blob, fileName } = await client().call("onedice/maps:render", request);
  const image = buildImageUpload(new File([blob], fileName, { type: blob.type }))
    .dpi(layout.cellSize)
    .offset({ x: layout.offsetX, y: layout.offsetY });
  const scene = buildSceneUpload()
    .name(sector.name)
    .gridType(layout.grid === "CLUSTER_GRID_HEX" ? "HEX_HORIZONTAL" : "SQUARE")
    .baseMap(image.build());
  await OBR.assets.uploadScenes([scene.build()]);
}

OBR.onReady(() => {
  for (const [id, work] of Object.entries({ join, check, map })) field(id).onclick = () => work().catch(complain);
  if (localStorage.getItem(seatName())) follow().catch(complain);
});
