// Reading and saving prepared encounters.
import type { common } from "/client/starkeeper.js";
import { confirm } from "../../kit/dialog.tsx";
import { notify } from "../../kit/notify.ts";
import { Refusal } from "../../kit/problems.tsx";
import type { Desk } from "../desk/desk.ts";
import { reduced, type Value } from "../desk/references.ts";
import { SCENE_KINDS, type SceneKind } from "./kinds.ts";

export interface Prepared {
  id: string;
  etag: string;
  name: string;
  notes: string;
  scene: SceneKind;
  /** The request that starts it, with the cast as references. */
  start: Value;
}

export async function readPrepared(desk: Desk, id: string, signal?: AbortSignal): Promise<Prepared> {
  const { record, name = "", notes = "", sceneKind, start } = await desk.read("Encounter", id, signal);
  const scene = start && SCENE_KINDS.find(({ kind }) => kind === sceneKind);
  if (!scene) throw new Refusal("This encounter holds nothing that can be started. Delete it, and set it up again.");
  return { id, etag: record?.etag ?? "", name, notes, scene, start: reduced(start as Value) };
}

export type Unsaved = Omit<Prepared, "id">;

function stored({ name, notes, scene, start }: Unsaved): common.EncounterInput {
  return { name, notes, sceneKind: scene.kind, start };
}

export async function keepNew(desk: Desk, encounter: Unsaved): Promise<void> {
  const outcome = await desk.add([{ kind: "Encounter", value: stored(encounter) }]);
  notify(`Kept ${encounter.name} for later.`, outcome);
}

/**
 * Save an edit. If the encounter has been saved elsewhere since `etag`, ask first, and return false if the user
 * cancels.
 */
export async function keepEdit(desk: Desk, id: string, encounter: Unsaved): Promise<boolean> {
  const latest = await desk.read("Encounter", id);
  if (latest.record?.etag !== encounter.etag) {
    const consequence =
      "It has been saved elsewhere since you began to change it. Saving replaces that version with yours.";
    if (!(await confirm(`Replace ${latest.name}?`, consequence, "Replace"))) return false;
  }
  notify(`Saved ${encounter.name}.`, await desk.replace("Encounter", id, { ...latest, ...stored(encounter) }));
  return true;
}
