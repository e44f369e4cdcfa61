import type { onedice } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { FootBar, Panel, Screen, Tag } from "../../../../kit/layout.tsx";
import { Loaded, useLoad } from "../../../../kit/load.tsx";
import { notify } from "../../../../kit/notify.ts";
import { goInstead } from "../../../address.ts";
import { discard, useDraft } from "../../../cast/draft.tsx";
import { Preview } from "../../../cast/preview.tsx";
import { backToSheet } from "../../../cast/sheet.tsx";
import { saveEdit } from "../../../desk/editing.tsx";
import { useSheet } from "../../shared/sheets.ts";
import type { ToolProps } from "../../things.ts";
import { officersIn, type Post, postsOn, readOfficers, Stations, stillHere } from "./stations.tsx";

const SHOWN = ["officers", "rolls", "weapons", "crew"];

export default function Officers(props: ToolProps) {
  const { desk, id } = props;
  const stored = useSheet(desk, "onedice.Ship", id);
  return (
    <Screen title="Officers" back={backToSheet(desk, id)}>
      <Loaded from={stored}>{(ship) => <Posting {...props} ship={ship} />}</Loaded>
    </Screen>
  );
}

function Posting({ desk, id, ship }: ToolProps & { ship: onedice.Ship }) {
  const draft = useDraft<{ posts?: Post[] }>(desk, `officers/${id}`, {});
  const { posts: kept, unlisted } = postsOn(ship);
  const posts = stillHere(desk, draft.value.posts ?? kept, unlisted);
  const crewed = useLoad(
    async (signal) => ({ ...ship, officers: await readOfficers(desk, posts, unlisted, signal) }),
    [ship, draft.value],
  );
  const leave = () => goInstead(desk.to("cast", id));
  const save = async () => {
    const outcome = await saveEdit(desk, "onedice.Ship", id, ship, { ...ship, officers: officersIn(posts, unlisted) });
    draft.clear();
    notify("Saved.", outcome);
    leave();
  };
  const cancel = () => {
    if (draft.isStarted) discard(draft, "Your changes were not saved.");
    leave();
  };
  return (
    <>
      <div class="columns">
        <Panel title="Stations">
          <p class="muted">
            An officer's player works their stations, and the number is their bonus there. One officer can hold several.
          </p>
          <Stations desk={desk} posts={posts} unlisted={unlisted} onChange={(posts) => draft.change({ posts })} />
        </Panel>
        <Preview desk={desk} kind="onedice.Ship" value={crewed.value ?? ship} sections={SHOWN} />
      </div>
      <FootBar>
        {draft.isStarted && <Tag>Not saved yet</Tag>}
        <div class="row">
          <Button onPress={cancel}>Cancel</Button>
          <Button look="primary" disabled={!draft.isStarted} onPress={save}>
            Save
          </Button>
        </div>
      </FootBar>
    </>
  );
}
