// The preview: pictures of the real pages, since a phone cannot show a PDF inside a page.
import { ChevronLeft, ChevronRight } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../kit/button.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { blobOf } from "../../kit/files.tsx";
import { NotLoaded, useLoad, Waiting } from "../../kit/load.tsx";
import type { Desk } from "../desk/desk.ts";
import { type Job, runJob } from "./job.ts";
import { pageSetup } from "./paper.ts";

/** The number of pages that the server draws for one request. */
const AT_A_TIME = 4;
const CHOOSING_PAUSE = 250;

interface Picture {
  label: string;
  blob: Blob;
  width?: number;
  height?: number;
}

interface Preview {
  first: number;
  pageCount: number;
  pictures: Picture[];
  warnings: string[];
}

/** A `starkeeper.v1.Preview`, in JSON. */
interface PreviewFile {
  pageCount: number;
  pages?: { number: number; image: string; width: number; height: number }[];
}

async function previewOf(desk: Desk, job: Job, first: number, signal: AbortSignal): Promise<Preview> {
  const { blob, warnings } = await runJob(desk, job, first, signal);
  if (job.onScreen) return { first, pageCount: 1, pictures: [{ label: "The picture", blob }], warnings };
  const { pageCount, pages = [] }: PreviewFile = JSON.parse(await blob.text());
  if (!pages.length && first > 1) return previewOf(desk, job, 1, signal);
  const pictures = pages.map(({ number, image, width, height }) => ({
    label: `Page ${number}`,
    blob: blobOf(image, "image/webp"),
    width,
    height,
  }));
  return { first, pageCount, pictures, warnings };
}

export function Pages({ desk, job }: { desk: Desk; job: Job }) {
  const [wanted, setWanted] = useState(1);
  const inputs = [JSON.stringify([job, pageSetup.value]), wanted, desk.version.value];
  const loading = useLoad((signal) => previewOf(desk, job, wanted, signal), inputs, CHOOSING_PAUSE);
  if (loading.error && loading.isCurrent) return <NotLoaded from={loading} />;
  if (!loading.value || loading.error) return <Waiting words={job.waitingWords ?? "Drawing the preview…"} />;
  const { first, pageCount, pictures, warnings } = loading.value;
  return (
    <div class="stack print-preview" aria-busy={!loading.isCurrent}>
      {!loading.isCurrent && job.waitingWords && <p class="help">{job.waitingWords}</p>}
      {warnings.map((warning) => (
        <p key={warning} class="problem">
          {warning}
        </p>
      ))}
      {!job.onScreen && <Pager first={first} pageCount={pageCount} onTurn={setWanted} />}
      <ul class="print-pages">
        {pictures.map((picture) => (
          <Page key={picture.label} picture={picture} />
        ))}
      </ul>
    </div>
  );
}

function Pager({ first, pageCount, onTurn }: { first: number; pageCount: number; onTurn(first: number): void }) {
  const last = Math.min(first + AT_A_TIME - 1, pageCount);
  const shown = first === last ? `Page ${first}` : `Pages ${first} to ${last}`;
  return (
    <div class="row spread">
      <p class="muted" role="status">
        {shown} of {pageCount}
      </p>
      {pageCount > AT_A_TIME && (
        <div class="row">
          <Button
            icon={ChevronLeft}
            label="Earlier pages"
            disabled={first === 1}
            onPress={() => onTurn(first - AT_A_TIME)}
          />
          <Button
            icon={ChevronRight}
            label="Later pages"
            disabled={last === pageCount}
            onPress={() => onTurn(last + 1)}
          />
        </div>
      )}
    </div>
  );
}

function Page({ picture: { label, blob, width, height } }: { picture: Picture }) {
  const [address, setAddress] = useState<string>();
  const [isEnlarged, setEnlarged] = useState(false);
  useEffect(() => {
    const made = URL.createObjectURL(blob);
    setAddress(made);
    return () => URL.revokeObjectURL(made);
  }, [blob]);
  const image = <img src={address} alt={label} width={width} height={height} />;
  return (
    <li>
      <button type="button" class="print-page" aria-label={`Enlarge: ${label}`} onClick={() => setEnlarged(true)}>
        {image}
      </button>
      {isEnlarged && (
        <Dialog title={label} onClose={() => setEnlarged(false)}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
          <div class="print-enlarged" tabIndex={0}>
            {image}
          </div>
        </Dialog>
      )}
    </li>
  );
}
