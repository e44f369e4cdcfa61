// The admin's key on this device. A key that was typed in is kept until the tab closes. The key that the first admin's
// link gives is kept for good, because nobody has a copy of it.
import { signal } from "@preact/signals";
import { askToKeep, remembered } from "./remembered.ts";

const TYPED = "starkeeper.admin";

const typed = signal(typedEarlier());
const claimed = remembered("admin-key", "");

function typedEarlier(): string {
  try {
    return sessionStorage.getItem(TYPED) ?? "";
  } catch {
    return "";
  }
}

/** Return the admin's key, or an empty text if this device has none. */
export const adminKey = (): string => typed.value || claimed.value;

export const isAdminKeyRemembered = (): boolean => !typed.value;

export function keepTypedKey(key: string): void {
  typed.value = key;
  try {
    sessionStorage.setItem(TYPED, key);
  } catch {
    // Storage is switched off, so the key lasts only as long as the page.
  }
}

export function keepClaimedKey(key: string): void {
  claimed.update(() => key);
  keepTypedKey("");
  askToKeep();
}

export function forgetAdminKey(): void {
  if (isAdminKeyRemembered()) claimed.update(() => "");
  keepTypedKey("");
}
