// Measures the Picture tab on seeded screenshots: npm run pictures -- FOLDER [COUNT] [FIRST SEED]

/* global console */
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { argv, env, exit } from "node:process";

import { chromium } from "@playwright/test";

import { executablePath } from "../chromium.js";
import { equip, trial } from "./trial.js";

const [given, count = 200, first = 1] = argv.slice(2);
// npm runs a script in the package's folder, and a path is meant from where npm was run.
const folder = given && resolve(env.INIT_CWD ?? ".", given);
const names = folder
  ? readdirSync(folder)
      .filter((name) => /\.(jpe?g|png|webp)$/i.test(name))
      .sort()
  : [];
if (names.length === 0 || !(Number(count) > 0 && Number.isInteger(Number(first)))) {
  console.error(
    "Usage: npm run pictures -- FOLDER [COUNT] [FIRST SEED], with JPEG, PNG or WebP files in FOLDER",
  );
  exit(2);
}

const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
await equip(page);
const results = [];
for (let index = 0; index < Number(count); index++) {
  const [seed, name] = [Number(first) + index, names[index % names.length]];
  const result = await trial(page, seed, `data:;base64,${readFileSync(resolve(folder, name), "base64")}`);
  results.push(result);
  if (result.isRight) continue;
  const { rows, cols, style, view, reference } = result.truth;
  const marks = result.isMarked ? "marked" : "NOT MARKED";
  console.log(
    `Seed ${seed}, ${name}, ${rows}×${cols}, ${style}, ${view}, ${reference}: ${result.outcome}, ${marks}`,
  );
}
await browser.close();

const share = (all, test) => `${all.filter(test).length} of ${all.length}`;
const right = results.filter(({ isRight }) => isRight);
const wrong = results.filter(({ isRight, outcome }) => !isRight && outcome !== "no board");
console.log(
  `\nFrom ${names.length} pictures, restored with no correction: ${share(results, ({ isRight }) => isRight)}`,
);
for (const key of ["rows", "style", "view", "reference"]) {
  const shares = [...new Set(results.map(({ truth }) => truth[key]))].sort().map((value) => {
    const some = results.filter(({ truth }) => truth[key] === value);
    return `${value}: ${share(some, ({ isRight }) => isRight)}`;
  });
  console.log(`  By ${key}, ${shares.join("; ")}`);
}
console.log(
  `Restored with no piece in a twin's place: ${share(right, ({ outcome }) => outcome === "exact")}`,
);
console.log(`Right matches with a doubtful piece: ${share(right, ({ isMarked }) => isMarked)}`);
console.log(`Wrong matches with a doubtful piece: ${share(wrong, ({ isMarked }) => isMarked)}`);
console.log(`Wrong matches that the offered swap mends: ${share(wrong, ({ isMended }) => isMended)}`);
for (const [step, what] of Object.entries({
  board: "Finding the board",
  goal: "Finding the goal",
  match: "Matching",
})) {
  const times = results.flatMap(({ seconds }) => seconds[step] ?? []).sort((one, other) => one - other);
  const [median, worst] = [times[times.length >> 1], times.at(-1)].map((time) => time?.toFixed(2));
  console.log(`${what}, in processor seconds: median ${median}, worst ${worst}`);
}
