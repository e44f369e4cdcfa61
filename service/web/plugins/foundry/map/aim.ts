import { linkTo } from "../../shared/links.ts";
import type { Aiming } from "../../shared/offers.tsx";
import { actorIdOf, linkOf } from "../documents/cast.ts";
import { worldVersion } from "../session.ts";

/** Aim commands at the tokens that this user has targeted. */
export const aimAtTargets: Aiming = (view) => {
  worldVersion.value;
  const targets = [...game.user.targets].flatMap(({ document }) => {
    const link = linkOf(document.actor);
    if (!link) return [];
    if (!view.scene) return link.pieceId ? [] : link.recordId;
    return view.scene.pieces.find((piece) => actorIdOf(linkTo(view, piece)) === actorIdOf(link))?.id ?? [];
  });
  return { targets };
};
