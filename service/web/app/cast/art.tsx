// A piece's portrait, or else a ship's silhouette.
import "./art.css";
import { useEffect, useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { once } from "../api.ts";
import type { Desk } from "../desk/desk.ts";

/** Return a portrait's object URL, once it has loaded. Each portrait is fetched once, however often it is drawn. */
export function usePortrait(desk: Desk, digest: string | undefined): string | undefined {
  const [found, setFound] = useState<{ digest: string; address: string }>();
  const isFound = found?.digest === digest;
  // A portrait that could not be fetched is tried again after each change at the desk.
  const attempt = digest && !isFound && desk.version.value;
  useEffect(() => {
    if (!digest || isFound) return;
    let isWanted = true;
    const load = async () => {
      const picture = await desk.picture(digest);
      if (!picture) throw new Error("The picture is missing.");
      return URL.createObjectURL(picture);
    };
    // A failure is not reported, because the piece is still drawn with its initials.
    once(`portrait ${desk.to()} ${digest}`, load).then(
      (address) => isWanted && setFound({ digest, address }),
      () => undefined,
    );
    return () => {
      isWanted = false;
    };
  }, [desk, digest, attempt]);
  return isFound ? found?.address : undefined;
}

/** A ship's outline, in the colour of the text around it. */
export function Silhouette({ code }: { code: string }) {
  const address = new URL(`client/silhouettes/${encodeURIComponent(code)}.svg`, document.baseURI);
  return <span class="silhouette" style={{ maskImage: `url("${address}")` }} />;
}

export const hasArt = ({ portrait, silhouette }: common.Piece) => Boolean(portrait || silhouette);

/** A piece's portrait or silhouette. It has no alternative text, because it is always beside the piece's name. */
export function Art({ desk, piece }: { desk: Desk; piece: common.Piece }) {
  const portrait = usePortrait(desk, piece.portrait);
  if (!hasArt(piece)) return null;
  return (
    <span class="art">
      {portrait ? <img src={portrait} alt="" /> : piece.silhouette && <Silhouette code={piece.silhouette} />}
    </span>
  );
}
