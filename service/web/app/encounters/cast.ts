// Which of the cast can be in a scene, and which are in a request.
import type { common } from "/client/starkeeper.js";
import { byName } from "../../kit/words.ts";
import { type Desk, type Kind, nameOf } from "../desk/desk.ts";
import { keptIn } from "../desk/references.ts";

/** Return the cast members who can be put in a scene, the party first. */
export function castOf(desk: Desk, kinds: Kind[]): common.View[] {
  const rank = ({ piece }: common.View) => (piece?.party ? 0 : 1);
  const playable = desk.all(...kinds).filter(({ notice, setAside }) => !notice && !setAside);
  return playable.sort((one, other) => rank(one) - rank(other) || byName(nameOf(one), nameOf(other)));
}

/** Return the party members that a new scene starts with. Anyone hidden or down is left out. */
export function defaultEntrants(desk: Desk, kinds: Kind[]): common.View[] {
  return castOf(desk, kinds).filter(({ piece }) => piece?.party && !piece.hidden && !piece.down);
}

/** Return the ids of the kept things that a request refers to. */
export function idsIn(request: object): string[] {
  return [...keptIn(request).keys()];
}

/** Return a text that changes whenever a request, the house rules or a sheet that it refers to does. */
export function versionOfRequest(desk: Desk, kind: Kind, request: object | undefined): string {
  const ids = idsIn(request ?? {});
  // A ship's version does not change when its officers do, so they are counted too.
  const officers = kind === "onedice.Battle" ? desk.all("onedice.Character").map(({ recordId }) => recordId) : [];
  return JSON.stringify([request, desk.packedOptions(kind), [...ids, ...officers].map((id) => desk.versionOf(id))]);
}
