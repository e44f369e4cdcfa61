import { Eye, X } from "lucide";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { ask, Dialog } from "../../../kit/dialog.tsx";
import { Loaded, useLoad } from "../../../kit/load.tsx";
import { Facts } from "../../../kit/pieces.tsx";
import type { Desk } from "../../desk/desk.ts";
import { type Aim, aimed } from "../aiming.ts";
import { Buttons } from "./buttons.tsx";
import type { DockProps } from "./dock.tsx";
import { State } from "./state.tsx";

/** A piece or a space that has been tapped, and what can be aimed at it. */
export function Tapped(props: DockProps & { aim: Aim; onActFor(pieceId: string): void }) {
  const { desk, view, choosing, stage, aim, onActFor } = props;
  const { board, pieces } = view.scene;
  const { own, gamekeepers, piece: acting } = choosing.offers;
  const piece = pieces.find(({ id }) => id === aim.id);
  const space = board?.spaces.find(({ id }) => id === aim.id);
  // A command that takes only a place is offered when a space is tapped, but not when a piece is.
  const given = (command: common.Command) => {
    const answers = aimed(command, {}, aim, board);
    return space || answers?.targets ? answers : undefined;
  };
  const commands = [...own, ...gamekeepers].filter(given);
  const showSheet = (one: common.Piece) =>
    void ask((close) => <PieceSheet desk={desk} id={view.recordId} piece={one} onClose={close} />);
  return (
    <>
      <div class="row spread acting">
        <h2>{piece?.name ?? space?.label ?? "No longer here"}</h2>
        <Button look="quiet" icon={X} label="Back to your choices" onPress={choosing.cancel} />
      </div>
      {space?.detail && <p class="small">{space.detail}</p>}
      {acting && acting.id !== piece?.id && own.some(given) && <p class="help">{acting.name} can:</p>}
      <Buttons choosing={choosing} commands={commands} given={given} />
      {piece && <State stage={stage} piece={piece} />}
      {piece && (
        <div class="row">
          {desk.controls(piece, view.recordId) && desk.mayAct && !view.scene.turn?.over && (
            <Button onPress={() => onActFor(piece.id)}>Act for {piece.name}</Button>
          )}
          <Button icon={Eye} onPress={() => showSheet(piece)}>
            Sheet
          </Button>
        </div>
      )}
    </>
  );
}

function PieceSheet({ desk, id, piece, onClose }: { desk: Desk; id: string; piece: common.Piece; onClose(): void }) {
  const loading = useLoad((signal) => desk.view(id, piece.id, signal), [desk.version.value]);
  return (
    <Dialog title={piece.name} onClose={onClose}>
      <Loaded from={loading}>
        {({ scene }) =>
          scene?.pieces[0]?.facts.length ? (
            scene.pieces[0].facts.map(({ title, facts }) => (
              <div key={title} class="field">
                <h3 class="caption">{title}</h3>
                <Facts facts={facts} />
              </div>
            ))
          ) : (
            <p class="muted">Nothing more is known.</p>
          )
        }
      </Loaded>
      {desk.views.value.has(piece.recordId) && <a href={desk.to("cast", piece.recordId)}>Open it in the cast</a>}
    </Dialog>
  );
}
