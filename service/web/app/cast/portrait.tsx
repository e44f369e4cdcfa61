// The picture at the head of a sheet. A tap enlarges it, and lets anyone who controls the sheet change it.
import { ImageOff, ImagePlus } from "lucide";
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { OpenFile } from "../../kit/files.tsx";
import { Icon } from "../../kit/icon.tsx";
import { notify } from "../../kit/notify.ts";
import { Problem } from "../../kit/problems.tsx";
import type { Desk } from "../desk/desk.ts";
import { imageInFile } from "../desk/pictures.ts";
import { Art, hasArt, Silhouette, usePortrait } from "./art.tsx";

const PICTURED = /\.(Character|Mooks|Ship|Vehicle)$/;
/** An iPhone turns its HEIC photos into JPEG for a page that asks for these. */
const FORMATS = "image/jpeg,image/png,image/webp,image/gif,image/avif";

interface Props {
  desk: Desk;
  view: common.View;
  piece: common.Piece;
}

const mayChange = ({ desk, view, piece }: Props) => PICTURED.test(view.kind) && desk.mayAct && desk.controls(piece);

export function Portrait(props: Props) {
  const { desk, piece } = props;
  const [isOpen, setOpen] = useState(false);
  if (!hasArt(piece) && !mayChange(props)) return null;
  return (
    <>
      <button
        type="button"
        class="portrait-button"
        aria-label="Portrait"
        title="Portrait"
        onClick={() => setOpen(true)}
      >
        {hasArt(piece) ? (
          <Art desk={desk} piece={piece} />
        ) : (
          <span class="art vacant">
            <Icon of={ImagePlus} />
            Portrait
          </span>
        )}
      </button>
      {isOpen && <Whole {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function Whole({ onClose, ...props }: Props & { onClose(): void }) {
  const { desk, view, piece } = props;
  const portrait = usePortrait(desk, piece.portrait);
  const [error, setError] = useState<unknown>();
  const change = async (file: File | undefined) => {
    try {
      const outcome = await desk.setPortrait(view.recordId, file && (await imageInFile(file)));
      notify(file ? "Saved the portrait." : "Removed the portrait.", outcome);
      onClose();
    } catch (failure) {
      setError(failure);
    }
  };
  return (
    <Dialog title={piece.name} onClose={onClose}>
      {portrait && <img class="whole-portrait" src={portrait} alt={`The portrait of ${piece.name}`} />}
      {!piece.portrait && piece.silhouette && (
        <span class="art whole-portrait">
          <Silhouette code={piece.silhouette} />
        </span>
      )}
      {mayChange(props) && (
        <>
          <p class="muted">
            A photo or a drawing of up to 10 MiB goes on the sheet, the tokens and the boards, for those who may see it.
          </p>
          <Problem error={error} />
          <div class="row">
            <OpenFile accept={FORMATS} icon={ImagePlus} onOpen={change}>
              {piece.portrait ? "Choose another picture" : "Choose a picture"}
            </OpenFile>
            {piece.portrait && (
              <Button look="quiet" icon={ImageOff} onPress={() => change(undefined)}>
                Remove the portrait
              </Button>
            )}
          </div>
        </>
      )}
    </Dialog>
  );
}
