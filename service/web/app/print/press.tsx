// The frame of every print: whom it is for, what goes in it, the paper, the preview and the button.
import { Download, Eye, Printer } from "lucide";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "../../kit/button.tsx";
import { Choice } from "../../kit/choices.tsx";
import { Toggle } from "../../kit/fields.tsx";
import { saveFile } from "../../kit/files.tsx";
import { Empty, FootBar, Panel, Tag } from "../../kit/layout.tsx";
import { notify } from "../../kit/notify.ts";
import type { Desk } from "../desk/desk.ts";
import { canFold, type Job, runJob } from "./job.ts";
import { Pages } from "./pages.tsx";
import { pageSetup } from "./paper.ts";

export interface PrintProps {
  desk: Desk;
  /** The id of the one thing to print, if the user came from its sheet. */
  only?: string | undefined;
}

export interface Edition {
  /** True for the Gamekeeper's edition, which has what players do not know. */
  hasSecrets: boolean;
  choose(hasSecrets: boolean): void;
}

/** The edition is never remembered, so that every print starts as one that is safe to hand out. */
export function useEdition(desk: Desk): Edition {
  const [hasSecrets, choose] = useState(false);
  return { hasSecrets: hasSecrets && desk.isGamekeeper, choose };
}

export const chartEdition = ({ hasSecrets }: Edition) =>
  hasSecrets ? "CHART_EDITION_GAMEKEEPER" : "CHART_EDITION_PLAYER";

interface PressProps {
  desk: Desk;
  /** Absent while there is nothing to print. */
  job: Job | undefined;
  /** Absent for a print that can hold no secret. */
  edition?: Edition;
  /** What to do when there is nothing to print. */
  advice?: string | undefined;
  /** The fields that choose what goes in it. */
  children?: ComponentChildren;
}

export function Press({ desk, job, edition, advice = "Tick something to print.", children }: PressProps) {
  const hasSecrets = edition?.hasSecrets ?? false;
  const preview = useRef<HTMLDivElement>(null);
  const save = async () => {
    if (!job) return;
    const { blob, fileName, warnings } = await runJob(desk, job);
    const isUnmarked = hasSecrets && !fileName.includes("gamekeeper");
    saveFile(blob, isUnmarked ? `gamekeeper-${fileName}` : fileName);
    notify([job.onScreen ? "Saved." : "Saved. Print it at actual size, not “fit to page”.", ...warnings].join(" "));
  };
  return (
    <>
      <div class="press">
        <div class="stack">
          {edition && desk.isGamekeeper && <Editions {...edition} />}
          {children && <Panel title="What goes in">{children}</Panel>}
          <Paper isPicture={job?.onScreen !== undefined} canFold={job !== undefined && canFold(job)} />
        </div>
        <div ref={preview}>
          <Panel title="Preview">
            {hasSecrets && <p class="problem">For your eyes only. It shows what players do not know.</p>}
            {job ? (
              <Pages key={String(hasSecrets)} desk={desk} job={job} />
            ) : (
              <Empty icon={Printer} title="Nothing to print yet" advice={advice} />
            )}
          </Panel>
        </div>
      </div>
      <FootBar>
        <span class="to-preview">
          <Button icon={Eye} label="Go to the preview" onPress={() => preview.current?.scrollIntoView()} />
        </span>
        {edition && desk.isGamekeeper && (hasSecrets ? <Tag tone="alert">Secret</Tag> : <Tag>Players</Tag>)}
        <Button look="primary" icon={Download} disabled={!job} onPress={save}>
          {job?.onScreen ? "Save the picture" : "Save the PDF"}
        </Button>
      </FootBar>
    </>
  );
}

function Editions({ hasSecrets, choose }: Edition) {
  return (
    <Panel title="Who it is for">
      <Choice
        label="Edition"
        options={[
          { value: "players", label: "Players'", help: "Safe to hand out. It leaves out whatever is hidden." },
          { value: "gamekeeper", label: "Gamekeeper's", help: "With opponents, and all that is hidden." },
        ]}
        value={hasSecrets ? "gamekeeper" : "players"}
        onChange={(edition) => choose(edition === "gamekeeper")}
      />
    </Panel>
  );
}

function Paper({ isPicture, canFold }: { isPicture: boolean; canFold: boolean }) {
  const { paper, inkSaver = false, booklet = false } = pageSetup.value;
  return (
    <Panel title="Paper and ink">
      {!isPicture && (
        <Choice
          label="Paper"
          options={[
            { value: "PAPER_A4", label: "A4" },
            { value: "PAPER_LETTER", label: "US Letter" },
          ]}
          value={paper}
          onChange={(to) => pageSetup.update((before) => ({ ...before, paper: to }))}
        />
      )}
      {canFold && (
        <Toggle
          label="Booklet"
          help="Two pages to a side. Print on both sides, flipping on the short edge, and fold."
          value={booklet}
          onChange={(to) => pageSetup.update((before) => ({ ...before, booklet: to }))}
        />
      )}
      <Toggle
        label="Save ink"
        help="Outlines on white, with no dark banners."
        value={inkSaver}
        onChange={(to) => pageSetup.update((before) => ({ ...before, inkSaver: to }))}
      />
    </Panel>
  );
}
