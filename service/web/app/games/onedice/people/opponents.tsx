import type { onedice } from "/client/starkeeper.js";
import { useLoad } from "../../../../kit/load.tsx";
import { api, once, withHomebrew } from "../../../api.ts";
import type { MakerProps } from "../../things.ts";
import { FromTheBook } from "./from-the-book.tsx";
import { opponentWords } from "./words.ts";

type Opponent = onedice.Character & { name: string };

export default function Opponents({ desk }: MakerProps) {
  const own = desk.options("onedice").homebrew?.npcs;
  const load = async () => {
    const { npcs } = await once("onedice/people/npcs", () => api.get("onedice/catalog/npcs"));
    return withHomebrew(npcs as Opponent[], own as Opponent[]);
  };
  return (
    <FromTheBook<Opponent>
      desk={desk}
      kind="onedice.Character"
      title="Opponents from the book"
      noun="opponent"
      book={useLoad(load, [JSON.stringify(own)])}
      listing={(one) => ({ name: one.name, effect: opponentWords(one) })}
      about={({ experienceValue }) => (experienceValue ? `Each is worth ${experienceValue} Experience.` : "")}
      kept={(one) => ({ ...one, npc: true })}
    />
  );
}
