import { Button } from "../../../kit/button.tsx";
import { isInPlay } from "../../../kit/turns.ts";
import type { Connection } from "../../shared/connection.ts";
import type { Link } from "../../shared/links.ts";
import { Sheet } from "../../shared/sheet.tsx";
import { linkOf } from "../documents/cast.ts";
import { aimAtTargets } from "../map/aim.ts";
import { Seated } from "./seated.tsx";
import { ShadowContent } from "./shadow.tsx";
import { openTable } from "./table-window.tsx";

const UNLINKED =
  "This actor is only a token. Make characters and ships on Starkeeper's own page, and they appear here.";

export class PieceSheet extends foundry.applications.sheets.ActorSheetV2 {
  static override DEFAULT_OPTIONS = {
    classes: ["starkeeper"],
    window: { resizable: true },
    position: { width: 460, height: 640 },
  };
  readonly #content = new ShadowContent();

  override get title(): string {
    return this.actor.name;
  }

  protected override _renderHTML(): Promise<void> {
    const link = linkOf(this.actor);
    if (!link) return this.#content.draw(<p class="window muted">{UNLINKED}</p>);
    return this.#content.draw(<Seated>{(connection) => <Linked connection={connection} link={link} />}</Seated>);
  }

  protected override _replaceHTML(_result: unknown, frame: HTMLElement): void {
    this.#content.showIn(frame);
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    this.#content.clear();
  }
}

function Linked({ connection, link: { recordId, pieceId } }: { connection: Connection; link: Link }) {
  const isInScene = connection.scenes.value
    .filter(isInPlay)
    .some((view) => view.recordId === recordId || view.scene.pieces.some((piece) => piece.recordId === recordId));
  return (
    <>
      {isInScene && <Button onPress={() => openTable("Turn")}>In a scene: go to the turn</Button>}
      <Sheet connection={connection} recordId={recordId} pieceId={pieceId} aim={aimAtTargets} />
    </>
  );
}
