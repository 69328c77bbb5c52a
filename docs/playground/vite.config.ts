import { createHash } from "node:crypto";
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

export default defineConfig({
  base: "./",
  plugins: [offline],
  worker: { format: "es" },
  build: {
    // The code that the Picture tab shares with the page is a file of its own, and must not load late.
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: { index: "index.html", offline: "src/offline.ts" },
      output: {
        entryFileNames: ({ name }) => (name === "offline" ? "offline.js" : "assets/[name]-[hash].js"),
      },
    },
  },
});
