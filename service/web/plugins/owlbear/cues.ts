// The notifications and the badge, which reach a user while the popover is closed.
import OBR from "@owlbear-rodeo/sdk";
import { computed, effect } from "@preact/signals";
import type { Connection } from "../shared/connection.ts";
import { STATUS_WORDS } from "../shared/feed.ts";
import { oneAtATime } from "./room.ts";
import { showsResults } from "./storage.ts";

/** A loss is announced only after this many milliseconds, because a proxy may briefly cut a quiet stream. */
const BRIEF_LOSS = 3000;

export function announce(words: string, variant: "DEFAULT" | "INFO" | "SUCCESS" | "WARNING" | "ERROR"): void {
  OBR.notification.show(words, variant).catch(console.warn);
}

/**
 * Pop up each result that rolls dice or passes the turn. A plain move is left out, because everyone can see it on the
 * map. Return a function that stops this.
 */
export function announceResults(connection: Connection): () => void {
  const turns = computed(() => JSON.stringify(connection.scenes.value.map(({ scene }) => scene.turn)));
  let turnsBefore = "";
  const stopNoting = effect(() => {
    if (connection.status.value === "live") turnsBefore = turns.peek();
  });
  const stopListening = connection.onEvent(async ({ summary, trace, withheld }) => {
    const isNews = Boolean(trace?.rolls.length) || turns.value !== turnsBefore;
    turnsBefore = turns.value;
    if (!isNews || !summary || withheld || !showsResults.now.value || (await OBR.action.isOpen())) return;
    announce(summary, "DEFAULT");
  });
  return () => {
    stopNoting();
    stopListening();
  };
}

/** Return what stops it. */
export function announceTurns(connection: Connection): () => void {
  const cue = computed(() => {
    const scene = connection.awaiting.value[0]?.scene;
    return scene ? `Your turn: ${scene.title}` : "";
  });
  return effect(() => {
    if (cue.value) announce(cue.value, "INFO");
  });
}

/** Return what stops it. */
export function announceStatus(connection: Connection): () => void {
  let hasWarned = false;
  const warn = () => {
    hasWarned = true;
    announce(STATUS_WORDS.lost, "WARNING");
  };
  return effect(() => {
    const status = connection.status.value;
    if (status === "signed out") announce(`Starkeeper: ${STATUS_WORDS[status]}`, "ERROR");
    if (status === "live" && hasWarned) announce("Starkeeper is answering again.", "SUCCESS");
    hasWarned = false;
    const timer = status === "lost" ? setTimeout(warn, BRIEF_LOSS) : undefined;
    return () => clearTimeout(timer);
  });
}

/** Keep the badge on Starkeeper's button. */
export function keepBadge(connectionNow: () => Connection | undefined): void {
  const badge = computed(() => {
    const connection = connectionNow();
    if (connection?.status.value === "lost" || connection?.status.value === "signed out") return "!";
    return connection?.awaiting.value.length ? "Turn" : undefined;
  });
  badge.subscribe(oneAtATime(() => OBR.action.setBadgeText(badge.value)));
}
