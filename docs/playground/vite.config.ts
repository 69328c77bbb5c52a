import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";

import { defineConfig, type Plugin } from "vite";

/** Tells the service worker which files to keep, and gives each build a cache of its own. */
const offline: Plugin = {
  name: "offline",
  enforce: "post",
  generateBundle(_, bundle) {
    const worker = bundle["offline.js"];
    const page = bundle["index.html"];
    if (worker?.type !== "chunk" || page?.type !== "asset") throw new Error("an entry is missing");
    const files = ["./", "icon.svg", ...Object.keys(bundle).filter((n) => n.startsWith("assets/"))];
    const version = createHash("sha256").update(files.join()).update(page.source).digest("hex");
    worker.code = `const BUILD = ${JSON.stringify({ version, files })};\n${worker.code}`;
  },
};

/** Lets the browser fetch the solver, and the code that uses it, without waiting for the first script. */
const preload: Plugin = {
  name: "preload",
  transformIndexHtml(_, { bundle = {} }) {
    const link = (file: string, attrs: object) => ({
      tag: "link",
      attrs: { ...attrs, href: `./${file}`, crossorigin: true },
      injectTo: "head" as const,
    });
    return Object.values(bundle).flatMap((file) => {
      if (file.fileName.endsWith(".wasm")) return [link(file.fileName, { rel: "preload", as: "fetch" })];
      const isWorkbench = file.type === "chunk" && file.name === "workbench";
      return isWorkbench
        ? [file.fileName, ...file.imports].map((name) => link(name, { rel: "modulepreload" }))
        : [];
    });
  },
};

export default defineConfig({
  base: "./",
  plugins: [preload, offline],
  resolve: { alias: { "#load": fileURLToPath(new URL("src/worker/load.ts", import.meta.url)) } },
  worker: { format: "es" },
  build: {
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: { index: "index.html", offline: "src/offline.ts" },
      output: {
        entryFileNames: ({ name }) => (name === "offline" ? "offline.js" : "assets/[name]-[hash].js"),
      },
    },
  },
});
