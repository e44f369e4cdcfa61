// TABLE=ID KEY=KEY node tracker.js [URL] shows the table's newest scene, and plays your part in it.
import { createInterface } from "node:readline";
import { chatText, followViews, prepareCommand, Starkeeper } from "./starkeeper.js";

/** @import { common } from "./starkeeper.js" */
const { TABLE: table, KEY: key } = process.env;
const starkeeper = new Starkeeper({ url: process.argv[2] ?? "http://localhost:8080", table, key });
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const read = async () => String((await lines.next()).value ?? process.exit()).trim();
const odds = (chance = -1) => (chance < 0 ? "" : ` (${Math.round(100 * chance)}%)`);
const gauge = (/** @type {common.Bar | common.Track} */ bar) => `${bar.label} ${bar.value}/${bar.max ?? "?"}`;
const now = /** @type {{ scene?: common.Scene, offering?: common.View, isAsking?: boolean }} */ ({});

function show(/** @type {string} */ heading, /** @type {{ label: string, chance?: number }[]} */ options = []) {
  console.log([heading, ...options.map((one, place) => `  ${place + 1}. ${one.label}${odds(one.chance)}`)].join("\n"));
}

function draw({ scene, offering, isAsking } = now) {
  if (!scene || isAsking) return;
  show([`\n== ${scene.title}. ${scene.goal}`, ...(scene.board?.tracks.map(gauge) ?? [])].join("\n"));
  for (const { label, detail } of scene.board?.spaces ?? []) if (detail) show(`${label}: ${detail}`);
  for (const { id, name, side, bars, conditions } of scene.pieces) {
    const state = [side, ...bars.map(gauge), ...conditions.map(({ label }) => label)];
    show(`${scene.turn.actors.includes(id) ? ">" : " "} ${name}: ${state.join(", ")}`);
  }
  show(scene.turn.summary, offering?.scene?.commands);
}

/** @type {<One extends { label: string }>(question: string, options: One[]) => Promise<One[]>} */
const choose = async (question, options) => {
  if (!options.length) return [];
  show(`${question} [1]`, options);
  const chosen = ((await read()) || "1").split(/[ ,]+/).map((number) => options[Number(number) - 1]);
  return chosen.every(Boolean) ? chosen : choose(question, options);
};

async function play(/** @type {common.View} */ view, /** @type {common.Command} */ command) {
  const targets = (await choose(`Targets, up to ${command.mostTargets}`, command.targets)).map(({ id }) => id);
  const inputs = /** @type {Record<string, unknown>} */ ({});
  const earlier = (key = "") => String(key === "target" ? targets[0] : inputs[key]);
  for (const { key, label, kind, choices, default: usual } of command.inputs) {
    const fitting = choices.filter(({ onlyWith }) => !onlyWith || onlyWith.values.includes(earlier(onlyWith.key)));
    const shown = kind === "INPUT_KIND_PLACE" ? Object.values(usual ?? {}).join(" ") : (usual ?? "");
    if (!choices.length) show(`${label} [${shown}]`);
    const answer = choices.length ? (await choose(label, fitting))[0]?.value : await read();
    const [x, y] = answer?.split(/[ ,]+/).map(Number) ?? [];
    inputs[key] = answer && kind === "INPUT_KIND_PLACE" ? { x, y } : answer;
  }
  if (command.confirm) show(`${command.confirm} [y/N]`);
  if (command.confirm && (await read()) !== "y") return;
  const { trace } = await prepareCommand(starkeeper, view, command)({ targets, inputs });
  if (!trace.event) show(`\n[not logged] ${chatText(trace, { secrets: true })}`);
}

async function follow() {
  const updates = followViews(starkeeper, { open: (view) => view.scene?.turn.over === false });
  for await (const { views, opened, event, connected } of updates) {
    const view = [...views.values()].findLast(({ scene }) => scene);
    Object.assign(now, { scene: view?.scene, offering: view && opened.get(view.recordId) });
    if (event) show(`\n[${event.number}] ${chatText(event.trace, { secrets: true }) || event.summary}`);
    if (connected) draw();
    else show("Reconnecting…");
  }
}

follow();
for (;;) {
  const number = Number(await read());
  const command = now.offering?.scene?.commands[number - 1];
  now.isAsking = true;
  if (now.offering && command) await play(now.offering, command).catch((error) => show(`Refused: ${error.message}`));
  now.isAsking = false;
  draw();
}
