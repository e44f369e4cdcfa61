/** The files to bundle, by the name of each bundle. */
export const ENTRIES = { starkeeper: "main.ts", host: "host.css" };
