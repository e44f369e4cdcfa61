// Keeps an encounter in the combat tracker for each scene in play.

import { isInPlay, type SceneView, scenesIn } from "../../../kit/turns.ts";
import { linkTo } from "../../shared/links.ts";
import { idFor } from "../ids.ts";
import { combatIdOf, stageOf, tokenOn } from "../map/stage.ts";
import { nameOf } from "./actors.ts";
import { actorIdOf, type Views } from "./cast.ts";

export async function mirrorCombats(views: Views): Promise<void> {
  const inPlay = scenesIn(views).filter(isInPlay).reverse();
  for (const combat of game.combats.contents) {
    const recordId = combat.getFlag("starkeeper", "recordId");
    if (recordId && !inPlay.some((view) => view.recordId === recordId)) await combat.delete();
  }
  for (const view of inPlay) {
    const combat = game.combats.get(combatIdOf(view.recordId)) ?? (await create(view));
    if (combat) await update(combat, view);
  }
}

function create({ recordId }: SceneView) {
  // The encounter is tied to no map, so that the tracker shows it on every map.
  const combat = { _id: combatIdOf(recordId), scene: null, active: true, flags: { starkeeper: { recordId } } };
  return Combat.create(combat, { keepId: true });
}

async function update(combat: Combat.Stored, view: SceneView): Promise<void> {
  const { pieces, turn } = view.scene;
  const map = stageOf(view.recordId)?.map;
  const combatants = pieces.map((piece, place) => {
    const actorId = actorIdOf(linkTo(view, piece));
    const token = map && tokenOn(map, actorId);
    return {
      _id: idFor("combatant", piece.id),
      name: nameOf(piece),
      actorId,
      tokenId: token?.id ?? null,
      sceneId: token?.parent?.id ?? null,
      // Foundry sorts by initiative, but a view gives only the order. So count down along that order.
      initiative: pieces.length - place,
      defeated: piece.down,
    };
  });
  const held = combat.combatants.map(({ id }) => id ?? "");
  const gone = held.filter((id) => !combatants.some(({ _id }) => _id === id));
  const staying = combatants.filter(({ _id }) => held.includes(_id));
  const arrived = combatants.filter(({ _id }) => !held.includes(_id));
  if (gone.length) await combat.deleteEmbeddedDocuments("Combatant", gone);
  if (staying.length) await combat.updateEmbeddedDocuments("Combatant", staying);
  if (arrived.length) await combat.createEmbeddedDocuments("Combatant", arrived, { keepId: true });
  const awaited = pieces.findIndex(({ id }) => turn?.actors.includes(id));
  await combat.update({ round: Math.max(turn?.round ?? 1, 1), turn: awaited < 0 ? null : awaited });
}

/**
 * Return a Combat class for which the rules decide the turn. In one of the table's encounters, the tracker's buttons
 * call `instead`.
 */
export function followingCombat(instead: () => void) {
  return class FollowingCombat<Kind extends Combat.SubType = Combat.SubType> extends Combat<Kind> {
    async #unlessFollowing(usual: () => Promise<this>): Promise<this> {
      if (!this.flags.starkeeper?.recordId) return usual();
      instead();
      return this;
    }

    override nextTurn() {
      return this.#unlessFollowing(() => super.nextTurn());
    }

    override previousTurn() {
      return this.#unlessFollowing(() => super.previousTurn());
    }

    override nextRound() {
      return this.#unlessFollowing(() => super.nextRound());
    }

    override previousRound() {
      return this.#unlessFollowing(() => super.previousRound());
    }

    override endCombat() {
      return this.#unlessFollowing(() => super.endCombat());
    }
  };
}
