// The background page, which Owlbear keeps loaded. It does the work that must go on while the popover is closed.
import OBR, { type ContextMenuIconFilter } from "@owlbear-rodeo/sdk";
import { computed, effect } from "@preact/signals";
import { wordsFor } from "../../kit/problems.tsx";
import type { Connection } from "../shared/connection.ts";
import { announce, announceResults, announceStatus, announceTurns, keepBadge } from "./cues.ts";
import { keepDistances } from "./distances.ts";
import { LINK, linkedTokens, publishLinks } from "./links.ts";
import { drawOverlays } from "./overlays.ts";
import { followRoom, map, oneAtATime, owlbear, TOKEN_LAYERS } from "./room.ts";
import { askedToken, openSeating } from "./storage.ts";

function complain(error: unknown): void {
  announce(wordsFor(error), "WARNING");
}

function addContextMenu(): Promise<void> {
  const icon = new URL("icon.svg", location.href).href;
  const isLinked: ContextMenuIconFilter = {
    max: 1,
    every: [{ key: ["metadata", LINK], operator: "!=", value: undefined }],
  };
  const mayBeLinked: ContextMenuIconFilter = {
    max: 1,
    roles: ["GM"],
    every: [{ key: "type", value: "IMAGE" }],
    some: TOKEN_LAYERS.map((value) => ({ key: "layer", value, coordinator: "||" })),
  };
  const open = async (tokenId: string) => {
    await owlbear(OBR.action.open());
    askedToken.set(tokenId);
  };
  return OBR.contextMenu.create({
    id: "starkeeper/token",
    icons: [
      { icon, label: "Open sheet", filter: isLinked },
      { icon, label: "Link to a piece", filter: mayBeLinked },
    ],
    onClick: ({ items }) => open(items[0]?.id ?? "").catch(complain),
  });
}

/** Start the background work for one connection. Return a function that stops it. */
function attend(connection: Connection): () => void {
  const publish = oneAtATime(async () => connection.status.value === "live" && publishLinks(connection));
  const stops = [
    announceResults(connection),
    announceTurns(connection),
    announceStatus(connection),
    keepDistances(connection, complain),
    computed(() => linkedTokens(connection)).subscribe(publish),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

OBR.onReady(() => {
  const { connection } = openSeating();
  const linked = computed(() => (connection.value ? linkedTokens(connection.value) : []));
  const draw = oneAtATime(async () => {
    // A bar would show players where a hidden token is.
    const seesHidden = (await OBR.player.getRole()) === "GM";
    const seen = linked.value.filter(({ token }) => token.visible || seesHidden);
    if (map.value) await drawOverlays(seen, map.value.grid);
  });
  followRoom();
  addContextMenu().catch(complain);
  keepBadge(() => connection.value);
  linked.subscribe(draw);
  effect(() => connection.value && attend(connection.value));
});
