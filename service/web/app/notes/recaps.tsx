import { Copy, FileText, MoonStar } from "lucide";
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Choice, Select } from "../../kit/choices.tsx";
import { copyText } from "../../kit/copying.ts";
import { Toggle } from "../../kit/fields.tsx";
import { saveFile } from "../../kit/files.tsx";
import { Empty, Panel } from "../../kit/layout.tsx";
import { Loaded, NotLoaded, useLoad } from "../../kit/load.tsx";
import { notify } from "../../kit/notify.ts";
import { go } from "../address.ts";
import type { TableDesk } from "../desk/table-desk.ts";
import { pageSetup } from "../print/paper.ts";
import { useNights } from "./editor.tsx";
import { NotesOn } from "./notes-on.tsx";

export function Recaps({ desk, night }: { desk: TableDesk; night: number }) {
  const draw = (all: common.Night[]) => {
    const nights = all.filter(({ startTime }) => startTime).reverse();
    const chosen = nights.find(({ number }) => number === night) ?? nights[0];
    if (!chosen) {
      const advice = "Each game night is summed up here, for whoever missed it. The first roll starts one.";
      return <Empty icon={MoonStar} title="No night has been played yet" advice={advice} />;
    }
    return <Recap desk={desk} nights={nights} night={chosen.number} />;
  };
  return <Loaded from={useNights(desk)}>{draw}</Loaded>;
}

function Recap({ desk, nights, night }: { desk: TableDesk; nights: common.Night[]; night: number }) {
  const [forEveryone, setForEveryone] = useState(true);
  const [arithmetic, setArithmetic] = useState(false);
  const asked = { night, forEveryone };
  const load = (signal: AbortSignal) => desk.client.get("tables/{tableId}/nights:recap", asked, { signal });
  const loading = useLoad(load, [desk, night, forEveryone, desk.version.value, desk.latestEvent]);
  // Copy is disabled until the chosen version has loaded, so that it never copies secrets from the one before.
  const recap = loading.isCurrent && !loading.error ? loading.value : undefined;
  const copy = async () => {
    await copyText(recap?.text ?? "");
    notify(forEveryone ? "Copied. Paste it into your chat." : "Copied, with what only you know.");
  };
  const print = async () => {
    const { blob, fileName } = await desk.client.call("tables/{tableId}/nights:print", {
      ...asked,
      arithmetic,
      page: pageSetup.value,
    });
    saveFile(blob, fileName);
  };
  const options = nights.map(({ number, endTime }) => ({
    value: String(number),
    label: endTime ? `Night ${number}` : `Night ${number}, in play`,
  }));
  return (
    <div class="columns">
      <div class="stack">
        <Select
          label="Game night"
          options={options}
          value={String(night)}
          onChange={(to) => go(desk.to("notes", "recaps", to))}
        />
        {loading.value && !loading.error ? <Story recap={loading.value} /> : <NotLoaded from={loading} />}
      </div>
      <div class="stack">
        <Panel title="Hand it round">
          <Choice
            label="Whose version"
            options={[
              { value: "everyone", label: "Everyone's", help: "Only what the whole table saw." },
              {
                value: "own",
                label: "Your own",
                help: desk.isGamekeeper ? "It names what is hidden." : "With your sheet and your secrets.",
              },
            ]}
            value={forEveryone ? "everyone" : "own"}
            onChange={(version) => setForEveryone(version === "everyone")}
          />
          <div class="row">
            <Button look="primary" icon={Copy} disabled={!recap} onPress={copy}>
              Copy for a chat
            </Button>
            <Button icon={FileText} onPress={print}>
              Report as a PDF
            </Button>
          </div>
          <Toggle label="Add every roll to the report" value={arithmetic} onChange={setArithmetic} />
        </Panel>
        <NotesOn desk={desk} night={night} title="Add to the recap" />
      </div>
    </div>
  );
}

function Story({ recap }: { recap: common.Recap }) {
  return (
    <Panel title="What happened">
      <p class="muted">{recap.title}</p>
      {!recap.sections.length && <p>Nothing has happened that is worth a line.</p>}
      {recap.sections.map(({ key, title, lines }) => (
        <div key={key} class="field">
          <h3 class="caption">{title}</h3>
          <ul class="recap-lines">
            {lines.map((line, place) => (
              <li key={place} class="prose">
                {line}
              </li>
            ))}
          </ul>
        </div>
      ))}
    </Panel>
  );
}
