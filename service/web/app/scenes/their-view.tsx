// A Gamekeeper looks at a scene through one player's eyes, or through everyone's.
import { ChevronLeft, EyeOff } from "lucide";
import { StarkeeperError } from "/client/starkeeper.js";
import { LinkButton } from "../../kit/button.tsx";
import { Empty, Screen, Tag } from "../../kit/layout.tsx";
import { NotLoaded, useLoad } from "../../kit/load.tsx";
import { useTitle } from "../../kit/title.ts";
import { listing } from "../../kit/words.ts";
import { namesById } from "../club/members.ts";
import type { Desk } from "../desk/desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { Watched } from "./watched.tsx";

const UNSEEN = ["RECORD_NOT_FOUND", "CONCEALED"];

export default function TheirView({ desk, id, memberId }: { desk: Desk; id: string; memberId: string | undefined }) {
  const loading = useLoad((signal) => desk.viewAs(id, memberId, signal), [id, memberId, desk.version.value]);
  const names = namesById(desk instanceof TableDesk ? desk.members.value : []);
  const title = `As ${names.get(memberId ?? "") ?? "everyone"} sees it`;
  const back = { to: desk.to("scenes", id), label: "Back to your own view" };
  useTitle(title);
  const scene = loading.value?.scene;
  const isUnseen = loading.error instanceof StarkeeperError && UNSEEN.includes(loading.error.reason);
  if (!scene || isUnseen) {
    return (
      <Screen title={title} back={back}>
        {isUnseen ? (
          <Empty icon={EyeOff} title="Nothing" advice="This scene is hidden, so they do not know that it is there." />
        ) : (
          <NotLoaded from={loading} />
        )}
      </Screen>
    );
  }
  const buttons = scene.commands.map(({ label }) => `“${label}”`);
  return (
    <Watched desk={desk} scene={scene} beats={[]} leave={<LinkButton look="quiet" icon={ChevronLeft} {...back} />}>
      <div>
        <Tag tone="accent">{title}</Tag>
      </div>
      {memberId && <p class="small">{buttons.length ? `They can choose ${listing(buttons)}.` : "They are waiting."}</p>}
    </Watched>
  );
}
