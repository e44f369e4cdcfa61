import "./home.css";
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { LinkButton } from "../../kit/button.tsx";
import { SearchField } from "../../kit/fields.tsx";
import { Panel, Screen, Tag } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { capitalised, counted, matches } from "../../kit/words.ts";
import { addressOf } from "../address.ts";
import { api, once } from "../api.ts";
import type { PageProps } from "../pages.ts";

export default function About({ path: [game] }: PageProps) {
  const loading = useLoad(() => once("systems", () => api.get("systems")), []);
  const chosen = loading.value?.systems.find(({ id }) => id === game);
  if (chosen) return <Rulings key={chosen.id} system={chosen} />;
  return (
    <Screen title="The games and their credits" back={{ to: "#/", label: "Home" }}>
      <p class="narrow">
        Starkeeper is unofficial, and does not replace the books. Where a game's rules are silent it makes a ruling, and
        lists it here.
      </p>
      <Loaded from={loading}>
        {({ systems, version }) => (
          <>
            <div class="doors">
              {systems.map(({ id, name, description, credit }) => (
                <Panel key={id} title={name}>
                  <p>{description}</p>
                  <p class="help">{credit}</p>
                  <div>
                    <LinkButton to={addressOf("about", id)} label={`Rulings: ${name}`}>
                      Rulings
                    </LinkButton>
                  </div>
                </Panel>
              ))}
            </div>
            <p class="colophon help">
              Starkeeper {version}. To connect a virtual tabletop, see <a href="docs">the reference for programmers</a>.
            </p>
          </>
        )}
      </Loaded>
    </Screen>
  );
}

function Rulings({ system }: { system: common.System }) {
  const [search, setSearch] = useState("");
  const loading = useLoad((signal) => api.get("{system}/rulings", { system: system.id }, { signal }), []);
  const found = loading.value?.rulings.filter(({ topic, text, basis }) => matches(search, topic, text, basis)) ?? [];
  return (
    <div class="narrow">
      <Screen
        title={`Rulings for ${system.name}`}
        about="What Starkeeper does where the rules are silent, or at odds with themselves."
        back={{ to: "#/about", label: "The games" }}
      >
        <SearchField label="Search the rulings" value={search} onChange={setSearch} />
        <Loaded from={loading}>
          {() =>
            [...Map.groupBy(found, ({ topic }) => topic)].map(([topic, rulings]) => (
              <Topic key={topic} topic={topic} rulings={rulings} isOpen={search !== ""} />
            ))
          }
        </Loaded>
        {search && !found.length && <p class="muted">No ruling matches that search.</p>}
      </Screen>
    </div>
  );
}

function Topic({ topic, rulings, isOpen }: { topic: string; rulings: common.Ruling[]; isOpen: boolean }) {
  return (
    <details class="card" open={isOpen}>
      <summary>
        {capitalised(topic.replace(/[-_]/g, " "))} <span class="help">{counted(rulings.length, "ruling")}</span>
      </summary>
      <ul class="entries">
        {rulings.map(({ id, text, basis, option }) => (
          <li key={id}>
            <div>
              <p>{text.replaceAll("`", "")}</p>
              <p class="help">{basis.replaceAll("`", "")}</p>
              {option && <Tag>A house rule can change it</Tag>}
            </div>
          </li>
        ))}
      </ul>
    </details>
  );
}
