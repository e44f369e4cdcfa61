// A trial starts a scene without saving it, to learn whether the rules accept its set-up and how it would begin.
import type { common } from "/client/starkeeper.js";
import { type Loading, useLoad } from "../../kit/load.tsx";
import { api } from "../api.ts";
import { type Desk, type Kind, pack } from "../desk/desk.ts";
import { filled, keptIn, type Value } from "../desk/references.ts";
import { idsIn, versionOfRequest } from "./cast.ts";
import type { SceneKind } from "./kinds.ts";

const PAUSE = 200;

export interface Trial {
  /** The scene as it would begin. */
  state: Value;
  /** A challenge's view. A fight or a battle shows a forecast instead. */
  scene?: common.Scene | undefined;
  /** The server's warnings about things that the user has probably overlooked. */
  warnings: string[];
}

async function tried(desk: Desk, scene: SceneKind, request: Value, signal: AbortSignal): Promise<Trial> {
  const read = async (id: string) => {
    const kind = desk.views.value.get(id)?.kind as Kind;
    return desk.read(kind, id, signal);
  };
  const sheets = keptIn(await Promise.all(idsIn(request).map(read)));
  const whole = filled(request, (id) => sheets.get(id) ?? {});
  const reply = (await desk.tryOut(scene.start, { ...whole, dice: { seed: "trial" } }, signal)) as Value;
  const state = reply[scene.noun] as Value;
  const view = scene.forecast
    ? undefined
    : await api.call("views:describe", { value: pack(scene.kind, state), focusOnly: true }, { signal });
  return { state, scene: view?.scene, warnings: (reply.warnings ?? []) as string[] };
}

/** With no request, there is nothing to try yet, and the value is null. */
export function useTrial(desk: Desk, scene: SceneKind, request: Value | undefined): Loading<Trial | null> {
  const load = async (signal: AbortSignal) => (request ? tried(desk, scene, request, signal) : null);
  return useLoad(load, [desk, versionOfRequest(desk, scene.kind, request)], PAUSE);
}
