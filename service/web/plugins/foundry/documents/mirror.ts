// One Gamemaster's browser keeps the world's actors, tokens and encounters in step with a spectator's view of the
// table.
import { effect } from "@preact/signals";
import { chore } from "../chores.ts";
import { mirrorTokens } from "../map/tokens.ts";
import { publicFeed, worldVersion } from "../session.ts";
import { mirrorActors } from "./actors.ts";
import { mirrorCombats } from "./combats.ts";

export function keepDocuments(): void {
  if (!game.user.isGM) return;
  const mirror = chore(async () => {
    const views = publicFeed.value?.views.value;
    if (!views) return;
    await mirrorActors(views);
    await mirrorTokens(views);
    await mirrorCombats(views);
  });
  effect(() => {
    worldVersion.value;
    if (publicFeed.value?.views.value) mirror();
  });
}
