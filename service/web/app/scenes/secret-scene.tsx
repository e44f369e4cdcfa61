// Tells a table's Gamekeeper that a scene is hidden from the players, and offers to show it.
import { Eye } from "lucide";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { useLoad } from "../../kit/load.tsx";
import { notify } from "../../kit/notify.ts";
import type { SceneView } from "../../kit/turns.ts";
import { unpacked } from "../desk/desk.ts";
import { RECORD } from "../desk/routes.ts";
import type { TableDesk } from "../desk/table-desk.ts";
import { Banner } from "../shell/banner.tsx";

/** Play neither hides nor shows a scene, so it is read again only after one of these. */
const MAY_CHANGE_SECRECY = ["EVENT_KIND_RECORD", "EVENT_KIND_UNDO"];

export function SecretScene({ desk, view }: { desk: TableDesk; view: SceneView }) {
  const { recordId, scene } = view;
  const lastChange = desk.recent.value.findLast(({ kind }) => MAY_CHANGE_SECRECY.includes(kind));
  const hidden = useLoad((signal) => isHidden(desk, recordId, signal), [recordId, lastChange]);
  if (!hidden.value) return null;
  const show = async () => {
    const shown = await desk.client.update(RECORD, { recordId, visibility: "VISIBILITY_PUBLIC" });
    notify(`The players can now see ${scene.title}.`, { undo: desk.undoOf(shown) });
  };
  return (
    <Banner text="The players cannot see this scene.">
      <Button look="primary" icon={Eye} onPress={show}>
        Show the scene
      </Button>
    </Banner>
  );
}

async function isHidden(desk: TableDesk, recordId: string, signal: AbortSignal): Promise<boolean> {
  const { value } = await desk.client.get(RECORD, { recordId }, { signal });
  return unpacked<{ secrecy?: common.Secrecy }>(value).secrecy?.hidden === true;
}
