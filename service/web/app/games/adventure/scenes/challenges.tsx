import type { adventure } from "/client/starkeeper.js";
import { Card, Screen } from "../../../../kit/layout.tsx";
import { Loaded, useLoad } from "../../../../kit/load.tsx";
import { api, once } from "../../../api.ts";
import type { Desk } from "../../../desk/desk.ts";
import { castOf } from "../../../encounters/cast.ts";
import type { SetUpProps } from "../../../encounters/kinds.ts";
import { SetUpChallenge } from "./challenge.tsx";
import { FORMS } from "./forms.ts";

export interface Guide extends adventure.ChallengeGuide {
  role: adventure.Role;
}

async function loadGuides(): Promise<Guide[]> {
  const [{ challenges }, { roles }] = await once("adventure/scenes/guides", () =>
    Promise.all([api.get("adventure/catalog/challenges"), api.get("adventure/catalog/roles")]),
  );
  return challenges.flatMap((guide) => {
    const role = roles.find(({ challenges }) => challenges.includes(guide.name));
    return role ? [{ ...guide, role }] : [];
  });
}

/** Load the sheets of everyone who could take a challenge, by id. */
function useSheets(desk: Desk) {
  const ids = castOf(desk, ["adventure.Character"]).map(({ recordId }) => recordId);
  const load = async (signal: AbortSignal) => {
    const read = async (id: string) => [id, await desk.read("adventure.Character", id, signal)] as const;
    return new Map(await Promise.all(ids.map(read)));
  };
  return useLoad(load, [ids.map((id) => id + desk.versionOf(id)).join()]);
}

export default function Challenges(props: SetUpProps) {
  const { desk, scene, path, prepared } = props;
  const guides = useLoad(loadGuides, []);
  const sheets = useSheets(desk);
  return (
    <Loaded from={guides}>
      {(all) => {
        const guide = all.find(({ name }) => (prepared ? prepared.start[name] : name === path[0]));
        if (guide) {
          return (
            <Loaded from={sheets}>
              {(read) => <SetUpChallenge key={guide.name} {...props} guide={guide} sheets={read} />}
            </Loaded>
          );
        }
        return (
          <Screen title="Choose a challenge" back={{ to: desk.to("scenes", "prepare"), label: "Set up a scene" }}>
            <div class="grid">
              {all.map(({ name, title, goal, role }) => (
                <Card
                  key={name}
                  title={title}
                  about={goal}
                  icon={FORMS[name]?.icon}
                  to={desk.to("scenes", "prepare", scene.key, name)}
                >
                  <p class="caption">{role.name}</p>
                </Card>
              ))}
            </div>
          </Screen>
        );
      }}
    </Loaded>
  );
}
