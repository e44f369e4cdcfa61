import { wordsFor } from "../../kit/problems.tsx";

/**
 * Escape text as HTML. Brackets are escaped too, because Foundry turns `[[1d6]]` into a roll and `@UUID[…]` into a
 * link.
 */
export function asHtml(text: string): string {
  return foundry.utils.escapeHTML(text).replaceAll("[", "<span>[</span>");
}

export function inform(text: string): void {
  ui.notifications.info(asHtml(text));
}

export function complain(error: unknown): void {
  ui.notifications.error(asHtml(wordsFor(error)));
}
