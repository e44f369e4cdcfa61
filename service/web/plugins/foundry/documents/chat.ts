// Posts results to chat as a spectator would read them. Private results are never posted, because Foundry sends even a
// whisper to every browser.
import { effect } from "@preact/signals";
import type { common } from "/client/starkeeper.js";
import { chore } from "../chores.ts";
import { idFor } from "../ids.ts";
import { liveConnection, publicFeed, worldsTable } from "../session.ts";
import { asHtml, inform } from "../text.ts";

const MOST_DICE = 20;
const MOST_LINES = 60;
const RESULTS: common.EventKind[] = ["EVENT_KIND_PLAY", "EVENT_KIND_UNDO"];

/** For each table, the number of the last event that was posted, or that happened before this browser connected. */
const postedUpTo = new Map<string, number>();

function notePosted(table: string, number: number): void {
  postedUpTo.set(table, Math.max(postedUpTo.get(table) ?? 0, number));
}

export function keepChat(): void {
  // Every browser tracks what has been posted, so that any of them can take over the posting.
  Hooks.on("createChatMessage", (message) => {
    const { table, event } = message.flags.starkeeper ?? {};
    if (table && event) notePosted(table, event);
  });
  effect(() => {
    const connection = liveConnection.value;
    const table = connection?.table.peek();
    if (table && !postedUpTo.has(table.id)) notePosted(table.id, table.lastEvent);
    return connection?.onEvent(({ trace, memberId, memberName, summary }) => {
      const isAnothers = memberId !== connection.member.peek()?.id;
      if (trace?.private && summary && isAnothers) inform(`${memberName}, in private: ${summary}`);
    });
  });
  const post = chore(postResults);
  effect(() => {
    if (publicFeed.value?.events.value) post();
  });
}

async function postResults(): Promise<void> {
  const table = worldsTable.value;
  for (const event of publicFeed.value?.events.value ?? []) {
    if (!publicFeed.value) return;
    const posted = game.messages.get(idFor("message", table, event.number, event.time ?? ""));
    // Delete the message of an undone event, because a Gamekeeper may undo to take back a secret.
    if (posted && (event.undone || event.withheld) && game.user.isGM) await posted.delete();
    const isResult = RESULTS.includes(event.kind) && event.summary && !event.withheld && !event.undone;
    const isNew = !posted && event.number > (postedUpTo.get(table) ?? Infinity);
    if (isResult && isNew) await ChatMessage.create(messageFor(table, event), { keepId: true });
  }
}

function messageFor(table: string, { number, time, memberName, summary, trace }: common.Event) {
  const dice = trace?.rolls.slice(0, MOST_DICE) ?? [];
  return {
    _id: idFor("message", table, number, time ?? ""),
    speaker: { alias: memberName },
    content: `<div class="starkeeper-result"><p>${asHtml(summary)}</p>${diceHtml(dice)}${stepsHtml(trace)}</div>`,
    rolls: dice.map(rollOf),
    sound: dice.length ? CONFIG.sounds.dice : null,
    flags: { starkeeper: { table, event: number } },
  };
}

/** Return a Foundry roll that shows the server's face. Each die is a separate roll, because their sum means nothing. */
function rollOf({ sides, face }: common.Roll) {
  const die = new foundry.dice.terms.Die({ number: 1, faces: sides, results: [{ result: face, active: true }] });
  return Roll.fromTerms([die]);
}

function diceHtml(dice: common.Roll[]): string {
  const faces = dice.map(({ sides, face }) => `<li><small>d${sides}:</small>${face}</li>`);
  return faces.length ? `<ul>${faces.join("")}</ul>` : "";
}

function stepsHtml(trace: common.Trace | undefined): string {
  const lines = trace?.lines ?? [];
  const shown = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), "The rest is in Starkeeper's log."] : lines;
  const steps = shown.map((line) => `<p>${asHtml(line)}</p>`);
  return steps.length ? `<details><summary>Every step</summary>${steps.join("")}</details>` : "";
}
