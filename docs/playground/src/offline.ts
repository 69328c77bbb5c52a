// The service worker. It stores the whole site on the first visit, and serves it from then on.

/** Put before this script by the build. */
declare const BUILD: { version: string; files: string[] };

/** The DOM's types, which the rest of the site needs, lack a service worker's events. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

// Other sites, and other copies of this one, may share the origin and its caches.
const PREFIX = `slidewise ${location.pathname} `;
const CACHE = PREFIX + BUILD.version;

async function store(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILD.files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropOlderBuilds(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function answer(request: Request): Promise<Response> {
  const cache = await caches.open(CACHE);
  const wanted = request.url.replace(/\/index\.html\b/, "/");
  const kept = await cache.match(wanted, { ignoreSearch: true, ignoreVary: true });
  // A browser refuses to navigate to a response that remembers a redirect, as of `/` to `/index.html`.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

function on(type: string, listener: (event: WorkerEvent) => void): void {
  addEventListener(type, listener as EventListener);
}

on("install", (event) => event.waitUntil(store()));
on("activate", (event) => event.waitUntil(dropOlderBuilds()));
on("fetch", (event) => event.respondWith(answer(event.request)));

export {};
