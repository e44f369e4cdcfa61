// One member's connection to a table. All of a page's windows share one, because a browser opens only six connections
// to a server on plain HTTP.
import { computed } from "@preact/signals";
import { type common, Starkeeper } from "/client/starkeeper.js";
import type { Answers } from "../../kit/answers.ts";
import { isAwaited, isInPlay, scenesIn } from "../../kit/turns.ts";
import { Feed } from "./feed.ts";

export interface Seat {
  url: string;
  key: string;
  table: string;
}

export const VIEW = "tables/{tableId}/records/{recordId}:view";

export class Connection extends Feed {
  /** Every scene, the newest first. */
  readonly scenes = computed(() => scenesIn(this.views.value));
  /** The scenes that wait for this member. */
  readonly awaiting = computed(() =>
    this.scenes.value.filter((view) => isAwaited(view, this.opened.value.get(view.recordId), this.isGamekeeper)),
  );
  #spectators: Feed | undefined;

  constructor(seat: Seat) {
    super(new Starkeeper(seat), { open: isInPlay });
  }

  get isGamekeeper(): boolean {
    return this.member.value?.role === "ROLE_GAMEKEEPER";
  }

  controls(piece: common.Piece): boolean {
    return this.isGamekeeper || piece.controllers.includes(this.member.value?.id ?? "");
  }

  /**
   * Return a feed of what everyone may see. It opens a second stream, so call this only in a browser that publishes.
   */
  spectate(): Feed {
    this.#spectators ??= new Feed(this.client, { asSpectator: true });
    return this.#spectators;
  }

  /** Fetch a record's whole view. A scene's view lists only the piece in focus. */
  view(recordId: string, focus?: string, signal?: AbortSignal): Promise<common.View> {
    return this.client.get(VIEW, { recordId, focus, focusOnly: true }, { signal });
  }

  /**
   * Run a command. Repeated calls with one `requestId` act only once. It throws `STALE_COMMAND` if play has moved on
   * since `view`. The new view arrives through the feed.
   */
  run(view: common.View, command: common.Command, answers: Partial<Answers>, requestId: string) {
    const { targets, inputs, audience } = answers;
    const offered = { recordId: view.recordId, moment: view.scene?.moment, commandId: command.id };
    const request = { ...offered, targets, inputs, omitView: true };
    return this.client.call("commands:run", request, { requestId, visibility: audience });
  }

  override close(): void {
    super.close();
    this.#spectators?.close();
  }
}
