import { env } from "node:process";

import { defineConfig } from "@playwright/test";

import { executablePath } from "./tests/chromium.js";

const port = env.PLAYGROUND_PORT ?? "4179";
const baseURL = `http://localhost:${port}`;

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.ts",
  outputDir: "../../target/playwright",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  webServer: { command: `npx vite preview --port ${port} --strictPort`, url: baseURL },
  use: {
    baseURL,
    actionTimeout: 20_000,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath },
  },
});
