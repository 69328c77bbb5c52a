// Times the built playground in Chromium, as a visitor waits for it. Run it on a quiet machine.

/* global console, document, location, MutationObserver, performance, requestAnimationFrame, setTimeout, URLSearchParams, window */
import { loadavg } from "node:os";
import { argv } from "node:process";

import { chromium } from "@playwright/test";
import { scramble } from "slidewise";
import { preview } from "vite";

import { executablePath } from "./chromium.js";

const VISITS = 5;
/** An argument gives another number of them. */
const LATER_BOARDS = Number(argv[2] ?? 100);

const server = await preview({ preview: { port: 4180 } });
const browser = await chromium.launch({ executablePath });
const address = (state) => `#${new URLSearchParams(state)}`;
const board = (seed) => ({ puzzle: JSON.stringify(scramble({ rows: 4, cols: 4 }, { seed }).board) });

/** In the page: gives the time at which the first screen, the editor or each proved answer is painted, or Infinity if it gives up. */
function watch() {
  const seen = new WeakSet();
  const next = () => (window.proved = new Promise((resolve) => (window.report = resolve)));
  next();
  window.timeNext = async (hash) => {
    const [proved, start] = [next(), performance.now()];
    location.hash = hash;
    return (await proved) - start;
  };
  new MutationObserver(() => {
    const [sign, report] = [
      document.querySelector(location.hash.includes("draft") ? "dialog" : ".welcome, .badge.good"),
      window.report,
    ];
    if (sign && !seen.has(sign) && seen.add(sign))
      requestAnimationFrame(() => setTimeout(() => report(performance.now())));
    const retry = [...document.querySelectorAll("button")].find((b) => b.textContent === "Search longer");
    if (retry && !seen.has(retry) && seen.add(retry)) window.report(Infinity);
  }).observe(document, { childList: true, subtree: true });
}

/** Opens a link with empty caches, and times it from the start of the navigation. */
async function firstVisit(state) {
  const page = await browser.newPage();
  await page.addInitScript(watch);
  await page.goto(server.resolvedUrls.local[0] + address(state));
  return { page, time: await page.evaluate(() => window.proved) };
}

function report(what, times, target) {
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  console.log(
    `${what}: mean ${mean.toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms (target ${target} ms)`,
  );
}

for (const [what, state, target] of [
  ["The first screen", () => ({}), 300],
  ["The editor", () => ({ draft: "new" }), 300],
  ["Klotski", () => ({ puzzle: "klotski" }), 500],
  ["A random 15-puzzle", board, 2000],
]) {
  const times = [];
  for (let seed = 1; seed <= VISITS; seed++) {
    const { page, time } = await firstVisit(state(seed));
    times.push(time);
    await page.close();
  }
  report(`${what}, ${VISITS} first visits`, times, target);
}

const { page } = await firstVisit(board(0));
const times = [];
for (let seed = 1; seed <= LATER_BOARDS; seed++) {
  times.push(await page.evaluate((hash) => window.timeNext(hash), address(board(seed))));
}
report(`${LATER_BOARDS} later 15-puzzles`, times, 200);
console.log(`Load average over the last minute: ${loadavg()[0].toFixed(1)}`);

await browser.close();
await server.close();
