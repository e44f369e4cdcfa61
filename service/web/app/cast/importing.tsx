// The frame of every importer. It shows the pasted or opened text, what was read from it, and the lines that could not
// be read.
import "./making.css";
import { FileUp } from "lucide";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { TextField, Toggle } from "../../kit/fields.tsx";
import { base64Of, OpenFile } from "../../kit/files.tsx";
import { FootBar, Panel, Tag } from "../../kit/layout.tsx";
import { TYPING_PAUSE, useLoad } from "../../kit/load.tsx";
import { notify } from "../../kit/notify.ts";
import { Alert, Problem } from "../../kit/problems.tsx";
import { counted } from "../../kit/words.ts";
import { type Desk, type NewThing, nameOf } from "../desk/desk.ts";
import { gravestFirst, requireRoom, SPREADSHEETS, textOf, UNSAFE } from "../opening.ts";
import { AddAllToCast } from "./adding.tsx";
import { useDraft } from "./draft.tsx";

const LONGEST_QUOTE = 300;
const LONGEST_TEXT_MEGABYTES = 1;
const ONLY_THE_GAMEKEEPER = "It is marked as a secret, so only the Gamekeeper can add it.";
const NOTHING_YET = "Nothing yet. Paste some text or open a file, and it is listed here.";
const NOTHING_READ = "Nothing could be read.";

export interface Row extends NewThing {
  name: string;
  /** What it is, and its main figures. */
  about: string;
}

export interface Reading {
  rows: Row[];
  problems: readonly common.Problem[];
}

interface ImporterProps {
  desk: Desk;
  /** The name of its draft, such as `onedice/import`. */
  name: string;
  /** What can be pasted. */
  help: string;
  example: string;
  /** The file extensions that it opens, if they are not those of spreadsheets. */
  accept?: string;
  /** Reads the text. Passing a different function makes the importer read it again. */
  read(text: string, signal: AbortSignal): Promise<Reading>;
  /** Reads filled-in sheets from a PDF in base64. Each problem's `line` is a page number. */
  readPdf?(pdf: string, signal: AbortSignal): Promise<Reading>;
  /** Any fields that choose how the text is read. */
  children?: ComponentChildren;
}

function isSecret({ value }: Row): boolean {
  return "secrecy" in value && Boolean(value.secrecy);
}

/** Draw this inside a `Screen`. The text is cleared only once every line of it has been read and added. */
export function Importer(props: ImporterProps) {
  const { desk, name, help, example, accept = SPREADSHEETS, read, readPdf, children } = props;
  const draft = useDraft(desk, name, { text: "", ticks: {} as Record<string, boolean> });
  const { text, ticks } = draft.value;
  const [pdf, setPdf] = useState<{ name: string; data: string }>();
  const findings = useRef<HTMLDivElement>(null);
  const readSource = async (signal: AbortSignal): Promise<Reading & { text?: string }> => {
    if (pdf && readPdf) return readPdf(pdf.data, signal);
    return { text, ...(text.trim() ? await read(text, signal) : { rows: [], problems: [] }) };
  };
  const reading = useLoad(readSource, [text, read, pdf, readPdf], TYPING_PAUSE);
  const { rows = [], problems = [], text: source } = reading.error ? {} : (reading.value ?? {});
  const open = async (file: File) => {
    if (readPdf && /\.pdf$/i.test(file.name)) {
      requireRoom(file);
      setPdf({ name: file.name, data: await base64Of(file) });
      draft.change({ ticks: {} });
      return;
    }
    const opened = await textOf(file, LONGEST_TEXT_MEGABYTES);
    if (opened === undefined) return;
    setPdf(undefined);
    draft.change({ text: opened, ticks: {} });
    const undo = { isOpen: () => true, run: async () => draft.change({ text, ticks }) };
    if (text.trim()) notify(`Opened ${file.name} in place of the text that was here.`, { undo });
  };
  const taken = new Set(desk.everything.map(nameOf));
  const listed = rows.map((row, place) => {
    const key = `${place}/${row.name}`;
    const isBarred = isSecret(row) && !desk.isGamekeeper;
    const remarks = [
      row.about,
      isSecret(row) && (isBarred ? ONLY_THE_GAMEKEEPER : "It stays hidden from players."),
      taken.has(row.name) && "The cast has one of this name already.",
    ];
    const isTicked = !isBarred && (ticks[key] ?? !taken.has(row.name));
    return { row, key, isTicked, about: remarks.filter(Boolean).join(" ") };
  });
  const ticked = listed.filter(({ isTicked }) => isTicked).map(({ row }) => row);
  const isUnsafe = problems.some(({ aboutSecrecy }) => aboutSecrecy);
  const unread = new Set(problems.filter(({ warning }) => !warning).map(({ line }) => line)).size;
  return (
    <>
      <div class="columns">
        <Panel title={pdf ? "The file" : "The text"}>
          {pdf ? (
            <p>The sheets are read from {pdf.name}.</p>
          ) : (
            <TextField
              label="Paste here"
              help={help}
              rows={9}
              placeholder={example}
              value={text}
              onChange={(typed) => draft.change({ text: typed })}
            />
          )}
          <div class="row">
            <OpenFile accept={readPdf ? `${accept},.pdf` : accept} icon={FileUp} onOpen={open}>
              Open a file
            </OpenFile>
            {pdf && <Button onPress={() => setPdf(undefined)}>Paste text instead</Button>}
          </div>
          {children}
        </Panel>
        <div class="stack" ref={findings}>
          <Problem error={reading.error} />
          {isUnsafe && <Alert text={UNSAFE} />}
          {problems.length > 0 && <Lines text={source} problems={problems} />}
          <Panel title="What was read">
            {!rows.length && <p class="muted">{reading.error || problems.length ? NOTHING_READ : NOTHING_YET}</p>}
            {listed.map(({ row, key, isTicked, about }) => (
              <Toggle
                key={key}
                label={row.name}
                help={about}
                value={isTicked}
                onChange={(isOn) => draft.change({ ticks: { ...ticks, [key]: isOn } })}
              />
            ))}
          </Panel>
        </div>
      </div>
      <FootBar>
        <div class="row" role="status">
          {rows.length > 0 && <Tag>{`${ticked.length} of ${rows.length} to add`}</Tag>}
          {unread > 0 && (
            <Button look="quiet" hint="Show why" onPress={() => findings.current?.scrollIntoView()}>
              <Tag tone="alert">
                <u>{pdf ? `${counted(unread, "sheet")} to check` : `${counted(unread, "line")} not read`}</u>
              </Tag>
            </Button>
          )}
        </div>
        <AddAllToCast
          desk={desk}
          things={reading.isCurrent && !isUnsafe ? ticked : []}
          onAdded={() => (unread || pdf ? draft.change({ ticks: {} }) : draft.clear())}
        />
      </FootBar>
    </>
  );
}

/** Lists the problems. Without `text`, the source is a PDF and each problem is about a page. */
function Lines({ text, problems }: { text: string | undefined; problems: readonly common.Problem[] }) {
  const lines = text?.split(/\r\n|\r|\n/);
  return (
    <Panel title={lines ? "Lines to check" : "Sheets to check"}>
      <ul class="stack ruled">
        {gravestFirst(problems).map(({ line, message, warning, aboutSecrecy }, place) => (
          <li key={place} class="field">
            <div class="row">
              <strong>{`${lines ? "Line" : "Page"} ${line}`}</strong>
              {warning ? <Tag>Warning</Tag> : <Tag tone="alert">{aboutSecrecy ? "Must be mended" : "Left out"}</Tag>}
            </div>
            {lines && <p class="quoted-line muted">{lines[line - 1]?.slice(0, LONGEST_QUOTE)}</p>}
            <p>{message}</p>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
