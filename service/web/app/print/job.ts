import { StarkeeperError, type StarkeeperFile } from "/client/starkeeper.js";
import { Refusal } from "../../kit/problems.tsx";
import type { Desk, Request, Route } from "../desk/desk.ts";
import { pageSetup } from "./paper.ts";

/** One call that makes a file. */
export interface Job {
  route: Route;
  request: object;
  /** For a picture, which has no pages: the request that draws its preview. */
  onScreen?: object;
  /** What the preview says while it is being made, if that is slow. */
  waitingWords?: string | undefined;
}

const FOLDING = /(packs|sheets|sirs|aids|rosters|Reports):print$/;
const NOT_KNOWN = "Players do not know enough of this for it to be printed.";

export function job<R extends Route>(route: R, request: Request<R>): Job {
  return { route, request };
}

/** Whether a print can be a booklet, which one for cutting out or filling in cannot. */
export function canFold({ route, request }: Job): boolean {
  return FOLDING.test(route) && !("fillable" in request && request.fillable);
}

/** Make the file. With `previewFrom`, make pictures of its pages instead, starting at that page. */
export async function runJob(
  desk: Desk,
  job: Job,
  previewFrom?: number,
  signal?: AbortSignal,
): Promise<StarkeeperFile> {
  const { route, request, onScreen } = job;
  const { paper, inkSaver } = pageSetup.value;
  const booklet = canFold(job) && pageSetup.value.booklet;
  const sent = onScreen
    ? { ...(previewFrom ? onScreen : request), inkSaver }
    : { ...request, page: { paper, inkSaver, booklet, previewFrom } };
  try {
    return (await desk.call(route, sent, signal)).reply as StarkeeperFile;
  } catch (error) {
    if (!(error instanceof StarkeeperError) || error.reason !== "CONCEALED") throw error;
    throw new Refusal(desk.isGamekeeper ? `${NOT_KNOWN} Reveal it, or choose the Gamekeeper's edition.` : NOT_KNOWN);
  }
}
