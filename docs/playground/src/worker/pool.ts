// One worker is kept, because it holds the tables that it has built. A search never yields to its
// worker's event loop, and WebAssembly returns no memory, so both end only with the worker.

import type { Options } from "slidewise";

import solver from "../../../../search/bindings/js/dist/wasm/slidewise_bg.wasm?url";
import type { Reply, Request, Tasks } from "./protocol";

const MEBIBYTE = 2 ** 20;
/** A phone's browser kills a tab that takes much more than half a gibibyte. */
const MEMORY_LIMIT = (matchMedia("(pointer: coarse)").matches ? 192 : 768) * MEBIBYTE;
/** For work that runs beside a search. */
export const SIDE_MEMORY_LIMIT = MEMORY_LIMIT / 3;
/** Enough for the small tables of the 15-puzzle. A worker that has grown beyond it is not kept. */
const MOST_KEPT = 64 * MEBIBYTE;

// Compiling from a stream would depend on the type that the host gives the file.
globalThis.compiledSolver = fetch(solver).then(async (file) => WebAssembly.compile(await file.arrayBuffer()));

let idle: { worker: Worker; held: number } | undefined = { worker: start(), held: 0 };

function start(): Worker {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.addEventListener("error", () => idle?.worker === worker && (idle = undefined));
  void compiledSolver.then((module) => worker.postMessage(module));
  return worker;
}

/** Of two workers, the larger is likely to have the tables. */
function release(worker: Worker, held: number): void {
  if (held > MOST_KEPT || (idle && idle.held > held)) return worker.terminate();
  idle?.worker.terminate();
  idle = { worker, held };
}

/** Calls a function of the library in a worker. The last argument must be its options. */
export function inWorker<Task extends keyof Tasks>(
  signal: AbortSignal,
  task: Task,
  ...all: Required<Parameters<Tasks[Task]>>
): Promise<ReturnType<Tasks[Task]>> {
  const { onProgress, ...options } = { memoryLimit: MEMORY_LIMIT, ...(all.at(-1) as Options) };
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const worker = idle?.worker ?? start();
    idle = undefined;
    const end = (held = Infinity): void => {
      signal.removeEventListener("abort", abort);
      worker.onmessage = worker.onerror = null;
      release(worker, held);
    };
    const abort = (): void => (end(), reject(signal.reason));
    signal.addEventListener("abort", abort);
    worker.onerror = () => (end(), reject(new Error("the solver could not be loaded")));
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if (reply.kind === "progress") return onProgress?.(reply.progress);
      end(reply.held);
      if (reply.kind === "error") reject(new Error(reply.message));
      else resolve(reply.result as ReturnType<Tasks[Task]>);
    };
    worker.postMessage({ task, inputs: all.slice(0, -1), options } satisfies Request);
  });
}
