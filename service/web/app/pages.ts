import type { Loader } from "./lazy.tsx";

export interface PageProps {
  /** The parts of the address after the page's own. */
  path: string[];
}

/** The pages outside any game or table, by the first part of their address. */
export const PAGES = new Map<string, Loader<PageProps>>([
  ["", () => import("./home/home.tsx")],
  ["about", () => import("./home/about.tsx")],
  ["admin", () => import("./club/admin.tsx")],
  ["claim", () => import("./club/claim.tsx")],
  ["join", () => import("./club/join.tsx")],
  ["plugins", () => import("./plugins/plugins.tsx")],
  ["roll", () => import("./log/roll-page.tsx")],
]);
