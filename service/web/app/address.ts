// Every screen's address follows the `#`, so that the page works under any path.
import { signal } from "@preact/signals";

function partsNow(): string[] {
  const parts = location.hash.replace(/^#\/?/, "").split("/").filter(Boolean);
  try {
    return parts.map(decodeURIComponent);
  } catch {
    return parts;
  }
}

/** The parts of the address, such as `["play", MEMBER, "cast"]`. */
export const path = signal(partsNow());

addEventListener("hashchange", () => {
  path.value = partsNow();
});

export function addressOf(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

export function go(address: string): void {
  location.hash = address;
}

/** Go to an address in place of this one, so that Back skips it. Use this after a form has been sent. */
export function goInstead(address: string): void {
  location.replace(address);
}

/** Whether a host name is a loopback one, which no other device can use. */
export function isOnlyHere(hostname: string): boolean {
  return /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}
