import { Download, Rocket } from "lucide";
import { useCallback, useState } from "preact/hooks";
import { Button, LinkButton } from "../../../kit/button.tsx";
import { Choices } from "../../../kit/choices.tsx";
import { saveFile } from "../../../kit/files.tsx";
import { Empty, Panel, Screen, Tabs } from "../../../kit/layout.tsx";
import { backToMakers } from "../../cast/adding.tsx";
import { Importer } from "../../cast/importing.tsx";
import { type Desk, nameOf } from "../../desk/desk.ts";
import { readSheets } from "../shared/sheet-json.ts";
import type { MakerProps } from "../things.ts";
import { fileOf, SHIP_READER } from "./ship-files.ts";
import { SHIP } from "./shipyard.ts";

const EXAMPLE = `{"name": "Wren", "size": "Small",
 "modules": [{"name": "C-Beam"}]}`;

export default function Transfer({ desk, path: [part] }: MakerProps) {
  const isExport = part === "export";
  const read = useCallback((text: string, signal: AbortSignal) => readSheets(desk, SHIP_READER, text, signal), [desk]);
  const tabs = [
    { to: desk.to("cast", "add", "spacerock", "import"), label: "Import", isCurrent: !isExport },
    { to: desk.to("cast", "add", "spacerock", "import", "export"), label: "Export", isCurrent: isExport },
  ];
  return (
    <Screen title="Import or export" back={backToMakers(desk, "spacerock")}>
      <Tabs label="Import or export" tabs={tabs} />
      {isExport ? (
        <Export desk={desk} />
      ) : (
        <Importer
          desk={desk}
          name="spacerock/import"
          accept=".json,.txt"
          help="Ships that were exported from Starkeeper, or written as JSON in the same way."
          example={EXAMPLE}
          read={read}
        />
      )}
    </Screen>
  );
}

function Export({ desk }: { desk: Desk }) {
  const ships = desk.all(SHIP).filter(({ piece }) => piece && (!piece.concealed || desk.controls(piece)));
  const [ids, setIds] = useState(ships.filter(({ piece }) => !piece?.concealed).map(({ recordId }) => recordId));
  if (!ships.length) {
    return (
      <Empty icon={Rocket} title="There is no ship to export" advice="Add one to the cast first.">
        <LinkButton to={backToMakers(desk, "spacerock").to}>Add a ship</LinkButton>
      </Empty>
    );
  }
  const options = ships.map((view) => ({
    value: view.recordId,
    label: nameOf(view),
    help: view.piece?.concealed ? "Players do not know all about it." : undefined,
  }));
  const save = async () => {
    const ships = await Promise.all(ids.map((id) => desk.read(SHIP, id)));
    saveFile(fileOf(await desk.withPictures(ships)), "ships.json");
  };
  return (
    <div class="narrow">
      <Panel title="Save to a file">
        <Choices label="Ships" help="Private notes are left out." options={options} values={ids} onChange={setIds} />
        <div>
          <Button look="primary" icon={Download} disabled={!ids.length} onPress={save}>
            Save the ships
          </Button>
        </div>
      </Panel>
    </div>
  );
}
