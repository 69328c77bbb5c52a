// Looks at pictures, off the page's thread.

import { findGrid } from "./vision/lattice";
import { cutPieces, findFinished, matchPieces } from "./vision/match";

const tasks = { findGrid, findFinished, matchPieces, cutPieces };
export type Tasks = typeof tasks;

onmessage = ({
  data: { task, inputs },
  ports: [port],
}: MessageEvent<{ task: keyof Tasks; inputs: unknown[] }>) => {
  port?.postMessage((tasks[task] as (...all: unknown[]) => unknown)(...inputs));
};
