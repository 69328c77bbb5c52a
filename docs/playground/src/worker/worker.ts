// Runs the library's slow calls, off the page's thread.

import type { Reply, Request } from "./protocol";

let take: (module: WebAssembly.Module) => void;
globalThis.compiledSolver = new Promise((resolve) => (take = resolve));
// A static import would wait for WebAssembly first, and messages sent meanwhile would be lost.
const library = import("slidewise");

const send = (reply: Reply): void => postMessage(reply);

onmessage = async ({ data }: MessageEvent<Request | WebAssembly.Module>) => {
  if (!("task" in data)) return take(data);
  const { task, inputs, options } = data;
  let held = (): number => Infinity;
  try {
    const call = (await library)[task] as (...all: unknown[]) => unknown;
    held = (await library).memoryHeld;
    const onProgress = (progress: never): void => send({ kind: "progress", progress });
    const result = call(...inputs, { ...options, onProgress });
    send({ kind: "result", result, held: held() });
  } catch (error) {
    const { name, message } = error as Error;
    send({ kind: "error", message, held: name === "SlidewiseError" ? held() : undefined });
  }
};
