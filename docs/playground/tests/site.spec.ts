import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

import { expect, type Route } from "@playwright/test";

import { board, button, figure, heading, open, PHONE, test, text } from "./page";

test("it works offline after the first visit", async ({ page, context }) => {
  await open(page);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  await context.setOffline(true);
  const later = await context.newPage();
  await open(later, { puzzle: "klotski" });
  await expect(heading(later, "81 moves")).toBeVisible();
});

test("a second visit works on a host that redirects to index.html", async ({ browser }) => {
  const types = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".wasm": "application/wasm",
  };
  const host = createServer(async ({ url = "" }, response) => {
    if (url === "/") return response.writeHead(302, { location: "/index.html" }).end();
    const file = await readFile(`dist${url}`).catch(() => undefined);
    response
      .writeHead(file ? 200 : 404, { "content-type": types[extname(url)] ?? "image/svg+xml" })
      .end(file);
  });
  await new Promise<void>((resolve) => host.listen(0, "127.0.0.1", resolve));
  const context = await browser.newContext({
    baseURL: `http://127.0.0.1:${(host.address() as AddressInfo).port}`,
  });
  try {
    const first = await context.newPage();
    await first.goto("/");
    await first.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
    for (const path of ["/", "/index.html"]) {
      const later = await context.newPage();
      expect((await later.goto(path))?.fromServiceWorker()).toBe(true);
      await expect(button(later, "Enter my puzzle")).toBeVisible();
    }
  } finally {
    await context.close();
    host.close();
  }
});

test("the first screen does not wait for the solver, which is fetched once", async ({ page, context }) => {
  const held: Route[] = [];
  await context.route("**/*.wasm", (route) => held.push(route));
  await page.goto("/", { waitUntil: "commit" });
  await button(page, "See an example").click();
  await expect(page.getByText("Loading the solver")).toBeVisible();
  await expect.poll(() => held.length).toBeGreaterThan(0);
  await held[0].continue();
  await expect(heading(page, "15 moves")).toBeVisible();
  expect(held.filter((route) => !route.request().serviceWorker())).toHaveLength(1);
});

test("Back and Forward go through the tabs and the puzzles", async ({ page }) => {
  await open(page);
  await expect(button(page, "Go back")).toBeDisabled();
  await button(page, "See an example").click();
  await button(page, "Next move").click();
  await text(page).clear();
  await text(page).pressSequentially("1 2/0 3");
  await button(page, "Play").click();
  await page.goBack();
  await expect(heading(page, "1 move")).toBeVisible();
  await page.goBack();
  await expect(page.getByText("Move 2 of 15")).toBeVisible();
  await button(page, "Go back").click();
  await expect(button(page, "Enter my puzzle")).toBeVisible();
  await page.goForward();
  await expect(page.getByText("Move 2 of 15")).toBeVisible();
});

test("a link ends in nothing that a chat program would cut off", async ({ page }) => {
  for (const puzzle of [
    "Ab/c. goal: .A/..",
    "1 2/3 _",
    "edges: a-b-c; sun . . goal: * sun *",
    "1 2/3 -",
    "1 2/3 0 ",
  ]) {
    await open(page, { puzzle });
    await expect(text(page)).toHaveValue(puzzle);
    await button(page, /^Cop(y link|ied)$/).click();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    expect(link).toMatch(/#[^*_]*[a-z\d]$/i);
    expect(new URLSearchParams(new URL(link).hash.slice(1)).get("puzzle")).toBe(puzzle);
  }
});

test("the links of version 0.1 open as they did", async ({ page }) => {
  await page.goto("/#shown=2");
  await expect(board(page, /^After move 2: 5 1 7 3; /)).toBeVisible();
  await expect(heading(page, "15 moves")).toBeVisible();
  await page.goto("/#tab=play&played=13+9");
  await expect(button(page, "tile 9, row 3, column 1")).toBeVisible();
  await button(page, "Undo").click();
  await expect(figure(page, "Moves")).toHaveText("1");
  await page.goto(
    "/#puzzle=aAAb%0AaAAb%0Aceed%0Acfgd%0Ah..i%0Agoal%3A%0A....%0A....%0A....%0A.AA.%0A.AA.&metric=step&shown=116",
  );
  await expect(board(page, /^After move 116/)).toBeVisible();
  await page.goto("/#tab=compare&puzzle=4+1+2%2F5+0+3&view=steps&traced=greedy%3Amisplaced&expansion=2");
  await expect(page.getByLabel("Heuristic")).toHaveValue("misplaced");
  await expect(heading(page, /^Expansion 3 of/)).toBeVisible();
  await open(page, { draft: '{"family":"tiles","board":[[1,2],[0,3]],"goal":[[0,1],[3,2]]}' });
  await button(page, "Use this puzzle").click();
  await expect(board(page, "Goal: empty 1; 3 2")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a search has little memory, and a worker that has grown is ended", async ({ page }) => {
    await open(page, { tab: "compare", puzzle: "fifteen", algorithms: "bfs", seconds: "60" });
    await expect.poll(() => page.workers().length).toBe(1);
    await button(page, "Run").tap();
    await expect(page.locator(".conclusion")).toContainText("ran out of memory", { timeout: 90_000 });
    await expect(page.locator("iframe")).toHaveAttribute("srcdoc", /at most 60 s, 192 MiB/);
    await expect.poll(() => page.workers().length).toBe(0);
  });
});

test("a copied link opens the same puzzle", async ({ page, browser }) => {
  await open(page, { puzzle: "klotski" });
  await text(page).fill("1 0 2\n3 4 5");
  await page.getByLabel("Goal", { exact: true }).selectOption("first");
  await button(page, "Copy link").click();
  const other = await browser.newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(heading(other, "1 move")).toBeVisible();
  await other.close();
});

test("a link is followed even if the page writes its address at that moment", async ({ page }) => {
  await open(page, { puzzle: "1 2 3/4 0 5" });
  await expect(heading(page, "1 move")).toBeVisible();
  await page.evaluate(() => {
    const old = location.href;
    location.hash = "puzzle=klotski";
    history.replaceState(null, "", old);
  });
  await expect(heading(page, "81 moves")).toBeVisible();
  await expect(page).toHaveURL(/puzzle=klotski/);
});

test("text from a link stays text", async ({ page }) => {
  const markup = "</textarea><i id=planted>\n1 2 3\n4 4 0";
  await open(page, { puzzle: markup });
  await expect(text(page)).toHaveValue(markup);
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(page.locator("#planted")).toHaveCount(0);
});

test("a garbled link still opens", async ({ page }) => {
  const keys = [
    "index",
    "metric",
    "style",
    "shown",
    "played",
    "turns",
    "answer",
    "method",
    "level",
    "levels",
    "algorithms",
    "traced",
    "expansion",
    "seconds",
    "draft",
  ];
  const garbled = Object.fromEntries(keys.map((key) => [key, "-9e99<"]));
  for (const tab of ["solve", "play", "compare"]) {
    await open(page, { ...garbled, tab, view: "steps", puzzle: "1 2/0 3" });
    for (const name of ["Enter my puzzle", "Choose a level"]) {
      await page.getByRole("dialog", { name }).getByRole("button", { name: "Close" }).click();
    }
    await expect(page.getByRole("main").locator(".board").first()).toBeVisible();
    await expect(page).not.toHaveURL(/draft/);
  }
});

test("a paste past the limit is refused", async ({ page }) => {
  await open(page, { puzzle: "1 2/0 3" });
  await text(page).fill("1 ".repeat(60_000));
  await expect(page.getByRole("alert")).toContainText("at most 100,000 characters");
});
