import { test as base, expect, type Locator, type Page } from "@playwright/test";

/** Every test also fails on an uncaught error, and on a request that leaves the site. */
export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => {
      const url = request.url();
      if (/^http/.test(url) && !(url.startsWith(`${baseURL}/`) && request.method() === "GET"))
        faults.push(url);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function open(page: Page, state: Record<string, string> = {}) {
  await page.goto(`/#${new URLSearchParams(state)}`);
}

/** Reloads once the address has caught up with the page. */
export async function reload(page: Page, address: RegExp) {
  await expect(page).toHaveURL(address);
  await page.reload();
}

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const heading = (page: Page, name: string | RegExp) =>
  page.getByRole("heading", { name, exact: true });
export const text = (page: Page) => page.getByLabel("Board, in any notation");
export const figure = (page: Page, name: string) => page.locator(`dt:text-is("${name}") + dd`);

export async function centre(element: Locator) {
  const box = await element.boundingBox();
  if (!box) throw new Error("it is not on the page");
  return [box.x + box.width / 2, box.y + box.height / 2] as const;
}

export async function drag(page: Page, ...[from, ...path]: (readonly [number, number])[]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  for (const point of path) await page.mouse.move(...point, { steps: 8 });
  await page.mouse.up();
}

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const board = (page: Page, name: string | RegExp) => page.getByRole("img", { name });
export const instruction = (page: Page) => page.locator(".instruction");

/** Gives up to two fingers' places to the browser, as a touch screen does. Without any, all are lifted. */
export async function touchScreen(page: Page) {
  const session = await page.context().newCDPSession(page);
  return (
    type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel",
    ...points: (readonly [number, number])[]
  ) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
}

/** Holds back the workers' requests that match, until the function that it gives is called. */
export async function holdWork(page: Page, request: RegExp) {
  await page.addInitScript((source) => {
    const post = Worker.prototype.postMessage;
    const { promise, resolve } = Promise.withResolvers<undefined>();
    Object.assign(window, { letGo: resolve });
    Worker.prototype.postMessage = function (message: unknown) {
      if (new RegExp(source).test(JSON.stringify(message))) void promise.then(() => post.call(this, message));
      else post.call(this, message);
    };
  }, request.source);
  return () => page.evaluate("letGo()");
}
