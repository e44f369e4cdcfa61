import { StarkeeperError } from "/client/starkeeper.js";

/** An error that the page itself raises, whose message is written for the user. */
export class Refusal extends Error {}

/** Whether the user cancelled the work, in which case there is nothing to tell them. */
export function isCancelled(error: unknown): boolean {
  if (error instanceof StarkeeperError) return error.reason === "DICE_NEEDED";
  return error instanceof DOMException && error.name === "AbortError";
}

/** Whether a screen's code could not be fetched, as after an upgrade. Only a reload mends that. */
export function isMissingCode(error: unknown): boolean {
  return error instanceof TypeError && /dynamically imported module|module script/.test(error.message);
}

export const NO_ANSWER = "Starkeeper is not answering. Check your connection, and try again.";

const OWN_WORDS: Record<string, string> = {
  UNREACHABLE: NO_ANSWER,
  STALE_COMMAND: "Play has moved on. Choose again.",
  STALE_ETAG: "Someone else has just changed this. Try again.",
  RECORD_NOT_FOUND: "That is no longer here.",
  KEY_NEEDED: "This server is only for its club. Join a table first, with an invitation from its Gamekeeper.",
  BAD_KEY: "This device has been signed out. Ask the Gamekeeper for a new invitation.",
};

export function wordsFor(error: unknown): string {
  if (error instanceof StarkeeperError) return OWN_WORDS[error.reason] ?? error.message;
  if (error instanceof Refusal) return error.message;
  if (isMissingCode(error)) return "Starkeeper has been upgraded, or is not answering. Reload the page to carry on.";
  console.error(error);
  return "Something went wrong on this page. Reload it, and try again.";
}

/** Return what a refusal says of one field of the request, such as `skills`, or of anything inside it. */
export function faultIn(error: unknown, path: string): string | undefined {
  if (!(error instanceof StarkeeperError)) return undefined;
  const isInside = (field: string) => field === path || field.startsWith(`${path}.`) || field.startsWith(`${path}[`);
  const faults = error.violations.filter(({ field }) => isInside(field));
  return faults.map(({ description }) => description).join(" ") || undefined;
}

/** Shows what is wrong, if anything, and has a screen reader announce it. */
export function Alert({ text }: { text: string | undefined }) {
  if (!text) return null;
  return (
    <p class="problem" role="alert">
      {text}
    </p>
  );
}

/** Shows an error in words for the user, unless there is none or the user cancelled. */
export function Problem({ error }: { error: unknown }) {
  return error && !isCancelled(error) ? <Alert text={wordsFor(error)} /> : null;
}
