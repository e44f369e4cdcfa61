/** The files to bundle, by the name of each bundle. */
export const ENTRIES = { popover: "popover.tsx", background: "background.ts" };
