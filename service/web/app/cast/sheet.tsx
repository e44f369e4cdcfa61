// Any game's sheet, drawn from its view. It has the buttons that roll, rest, heal, repair and trade.
import { Archive, ArchiveRestore, SearchX, Trash2 } from "lucide";
import type { common } from "/client/starkeeper.js";
import { Button, LinkButton } from "../../kit/button.tsx";
import { Commands } from "../../kit/commands.tsx";
import { confirm } from "../../kit/dialog.tsx";
import { Empty, Panel, Screen } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { notify } from "../../kit/notify.ts";
import { Bars, ConditionsExplained, Facts } from "../../kit/pieces.tsx";
import { Problem } from "../../kit/problems.tsx";
import { goInstead } from "../address.ts";
import { type Desk, nameOf } from "../desk/desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { sheetRunner, useView } from "../desk/viewing.ts";
import { gameOf } from "../games/games.ts";
import { thingsOf } from "../games/things.ts";
import { Lazy } from "../lazy.tsx";
import { NotesOn } from "../notes/notes-on.tsx";
import { PrintSheet } from "../print/links.tsx";
import { Approval } from "./approval.tsx";
import { Portrait } from "./portrait.tsx";
import { featuredIn, QuickRolls } from "./quick-rolls.tsx";
import { playedBy, Sharing } from "./sharing.tsx";
import "./cast.css";
import { NotLoaded } from "../../kit/load.tsx";
import type { SceneView } from "../../kit/turns.ts";
import { liveScenes } from "../scenes/turns.ts";

const MOST_UNFOLDED = 6;
/** The commands and facts that a table adds to a sheet. They are drawn in panels of their own. */
const TABLES_COMMANDS = /^(table|note)-/;

export function useTools(desk: Desk, id: string) {
  const game = gameOf(desk.views.value.get(id)?.kind ?? "");
  return useLoad(async () => (await thingsOf(game)).tools, [game]);
}

export function backToSheet(desk: Desk, id: string) {
  const view = desk.views.value.get(id);
  return { to: desk.to("cast", id), label: view ? nameOf(view) : "Sheet" };
}

export function Sheet({ desk, id }: { desk: Desk; id: string }) {
  const loading = useView(desk, id);
  const allTools = useTools(desk, id).value;
  const back = { to: desk.to("cast"), label: "Cast" };
  const view = loading.value;
  const isGone = desk.views.value.has(id) ? view?.scene : loading.error;
  if (isGone) return <Missing back={back} />;
  if (!view?.piece || !allTools || !desk.views.value.has(id)) {
    return (
      <Screen title={backToSheet(desk, id).label} back={back}>
        <NotLoaded from={loading} />
      </Screen>
    );
  }
  const { piece } = view;
  const runner = sheetRunner(desk, view);
  const tools = allTools.filter((tool) => tool.isFor(view, desk));
  const replaced = tools.flatMap(({ replaces = [] }) => replaces);
  const commands = piece.commands.filter(({ id }) => !replaced.includes(id) && !TABLES_COMMANDS.test(id));
  const quick = commands.filter(featuredIn);
  const others = commands.filter((command) => !quick.includes(command));
  const about = [piece.subtitle, playedBy(desk, piece)].filter(Boolean).join(" · ");
  const toolButtons = tools.map(({ key, label, icon }) => (
    <LinkButton key={key} icon={icon} to={desk.to("cast", id, key)}>
      {label}
    </LinkButton>
  ));
  return (
    <Screen
      title={piece.name}
      about={about}
      back={back}
      art={<Portrait {...{ desk, view, piece }} />}
      actions={<PrintSheet desk={desk} view={view} />}
    >
      <Problem error={loading.error} />
      {view.pending && desk instanceof TableDesk && <Approval desk={desk} view={view} />}
      {view.setAside && <PutAway desk={desk} view={view} />}
      <InScenes desk={desk} id={id} />
      {piece.bars.length > 0 && (
        <div class="vitals">
          <Bars piece={piece} />
        </div>
      )}
      <ConditionsExplained piece={piece} />
      <div class="sheet">
        <div class="stack sheet-play">
          {quick.length > 0 && <QuickRolls commands={quick} {...runner} />}
          {tools.length > 0 && <div class="row">{toolButtons}</div>}
          {others.length > 0 && (
            <Panel title="What you can do">
              <Commands commands={others} isFolded={others.length > MOST_UNFOLDED} {...runner} />
            </Panel>
          )}
          {desk instanceof TableDesk && <Sharing desk={desk} view={view} />}
        </div>
        <div class="sheet-facts">
          <Sections sections={piece.facts.filter(({ key }) => key !== "notes")} />
          {!view.pending && <NotesOn desk={desk} about={id} title="Notes about this" />}
        </div>
      </div>
      {desk.mayManage && !view.pending && <Removal desk={desk} view={view} />}
    </Screen>
  );
}

function Missing({ back }: { back: { to: string; label: string } }) {
  return (
    <Screen title="Sheet" back={back}>
      <Empty icon={SearchX} title="This sheet is not here" advice="It may have been deleted, or hidden.">
        <LinkButton to={back.to}>Open the cast</LinkButton>
      </Empty>
    </Screen>
  );
}

/** Links to the scenes that a piece is in, since many of its sheet's commands are not offered until those end. */
function InScenes({ desk, id }: { desk: Desk; id: string }) {
  const hasThem = ({ scene }: SceneView) => scene.pieces.some(({ recordId }) => recordId === id);
  return (
    <>
      {liveScenes(desk)
        .filter(hasThem)
        .map((view) => (
          <p key={view.recordId} class="banner">
            In play now: <a href={desk.to("scenes", view.recordId)}>{nameOf(view)}</a>
          </p>
        ))}
    </>
  );
}

export async function putAway(desk: Desk, view: common.View, isAside: boolean): Promise<void> {
  const outcome = await desk.setAside(view.recordId, isAside);
  notify(isAside ? `Put ${nameOf(view)} away.` : `Brought ${nameOf(view)} back.`, outcome);
}

function PutAway({ desk, view }: { desk: Desk; view: common.View }) {
  return (
    <div class="banner row spread">
      <p>This has been put away, and takes no part in what the party does.</p>
      {desk.mayManage && (
        <Button icon={ArchiveRestore} onPress={() => putAway(desk, view, false)}>
          Bring back
        </Button>
      )}
    </div>
  );
}

function Removal({ desk, view }: { desk: Desk; view: common.View }) {
  const remove = async () => {
    const consequence = "Undo lasts only until the table's next change. To keep the sheet, put it away instead.";
    if (desk instanceof TableDesk && !(await confirm(`Delete ${nameOf(view)}?`, consequence, "Delete"))) return;
    notify(`Deleted ${nameOf(view)}.`, await desk.remove(view.recordId));
    goInstead(desk.to("cast"));
  };
  return (
    <div class="row">
      {!view.setAside && (
        <Button look="quiet" icon={Archive} onPress={() => putAway(desk, view, true)}>
          Put away
        </Button>
      )}
      <Button look="quiet" icon={Trash2} label={`Delete ${nameOf(view)}`} onPress={remove}>
        Delete
      </Button>
    </div>
  );
}

export function Sections({ sections }: { sections: readonly common.Section[] }) {
  return (
    <div class="stack">
      {sections.map(({ title, facts }) => (
        <Panel key={title} title={title}>
          <Facts facts={facts} />
        </Panel>
      ))}
    </div>
  );
}

export function ToolScreen({ desk, id, tool, path }: { desk: Desk; id: string; tool: string; path: string[] }) {
  const view = desk.views.value.get(id);
  return (
    <Loaded from={useTools(desk, id)}>
      {(tools) => {
        const found = view && tools.find((one) => one.key === tool && one.isFor(view, desk));
        return found ? <Lazy load={found.load} props={{ desk, id, path }} /> : <Sheet desk={desk} id={id} />;
      }}
    </Loaded>
  );
}
