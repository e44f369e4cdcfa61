// The admin's key on this device. One that was typed lasts until the tab is closed. The first admin's is remembered,
// since nobody has a copy of it.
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

/** It is empty if this device is not an admin's. */
export const adminKey = (): string => typed.value || claimed.value;

export const isAdminKeyRemembered = (): boolean => !typed.value;

export function keepTypedKey(key: string): void {
  typed.value = key;
  sessionStorage.setItem(TYPED, key);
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
