import { complain } from "./text.ts";

const RETRY_PAUSE = 500;

/**
 * Return a function that schedules `round`, which brings Foundry's documents up to date. Rounds never overlap, and one
 * always starts after the latest request.
 *
 * A round can fail because another browser changed a document first. So it is tried again, and only a second failure is
 * shown.
 */
export function chore(round: () => Promise<unknown>): () => void {
  let isAsked = false;
  let latest: Promise<unknown> = Promise.resolve();
  const start = () => {
    isAsked = false;
    return round();
  };
  const retry = async (error: unknown) => {
    console.warn(error);
    await new Promise((resume) => setTimeout(resume, RETRY_PAUSE));
    return round();
  };
  return () => {
    if (isAsked) return;
    isAsked = true;
    latest = latest.then(start).catch(retry).catch(complain);
  };
}
