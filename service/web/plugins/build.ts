// Builds each plugin from its folder's `static` files and its bundles. The client is bundled in, so that a plugin can
// start while the server is down.
import { cp, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { licences } from "../licences.ts";
import { ENTRIES as FOUNDRY } from "./foundry/entries.ts";
import { ENTRIES as OWLBEAR } from "./owlbear/entries.ts";

const CLIENT = resolve("../starkeeper/web/client");

/**
 * Bundles the client's two files as the one module that the server would send. `views.js` imports `starkeeper.js` by
 * that module's name.
 */
const carriedClient: Plugin = {
  name: "carried client",
  setup(bundler) {
    bundler.onResolve({ filter: /^\/client\// }, ({ importer }) =>
      importer === join(CLIENT, "views.js")
        ? { path: join(CLIENT, "starkeeper.js") }
        : { path: "client", namespace: "client" },
    );
    const contents = 'export * from "./starkeeper.js"; export * from "./views.js";';
    bundler.onLoad({ filter: /^/, namespace: "client" }, () => ({ contents, resolveDir: CLIENT }));
  },
};

export async function buildPlugins(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  for (const [host, entries] of Object.entries({ foundry: FOUNDRY, owlbear: OWLBEAR })) {
    const outdir = join(folder, host);
    const { metafile } = await build({
      outdir,
      entryPoints: Object.entries(entries).map(([out, file]) => ({ out, in: join("plugins", host, file) })),
      bundle: true,
      minify: true,
      format: "esm",
      target: ["es2022", "safari17.5"],
      loader: { ".woff2": "file" },
      plugins: [carriedClient],
      logLevel: "warning",
      metafile: true,
    });
    await cp(join("plugins", host, "static"), outdir, { recursive: true });
    await writeFile(join(outdir, "licences.txt"), await licences(metafile));
  }
}
