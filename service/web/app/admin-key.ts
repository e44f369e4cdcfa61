// The admin's key on this device. A key that was typed in is kept until the tab closes, unless its owner asks the
// browser to remember it. The key that the first admin's link gives is always remembered, because nobody has a copy.
import { signal } from "@preact/signals";
import { askToKeep, remembered } from "./remembered.ts";

const TYPED = "starkeeper.admin";

const typed = signal(typedEarlier());
const lasting = remembered("admin-key", "");

function typedEarlier(): string {
  try {
    return sessionStorage.getItem(TYPED) ?? "";
  } catch {
    return "";
  }
}

/** Return the admin's key, or an empty text if this device has none. */
export const adminKey = (): string => typed.value || lasting.value;

export const isAdminKeyRemembered = (): boolean => !typed.value;

export function keepKeyInTab(key: string): void {
  typed.value = key;
  try {
    sessionStorage.setItem(TYPED, key);
  } catch {
    // Storage is switched off, so the key lasts only as long as the page.
  }
}

export function rememberAdminKey(key: string): void {
  lasting.update(() => key);
  keepKeyInTab("");
  askToKeep();
}

export function forgetAdminKey(): void {
  if (isAdminKeyRemembered()) lasting.update(() => "");
  keepKeyInTab("");
}
