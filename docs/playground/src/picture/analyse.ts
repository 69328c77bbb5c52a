// Each step from a file to a match, as a change to the work.

import { read } from "slidewise";

import type { Picture } from "../ui/picture-file";
import { puzzleOf, tieBroken } from "./arrangement";
import { openShot, pixelsOf, straighten } from "./pixels";
import { type Quad, rectangle } from "./vision/geometry";
import { type Finished, type Shot, withGrid, type Work } from "./work";
import type { Tasks } from "./worker";

let worker: Worker | undefined;

function inWorker<Task extends keyof Tasks>(
  task: Task,
  ...inputs: Parameters<Tasks[Task]>
): Promise<ReturnType<Tasks[Task]>> {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<ReturnType<Tasks[Task]>>) => resolve(data);
    worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => {
      worker?.terminate();
      worker = undefined;
      reject(new Error("the pictures could not be compared; please try again"));
    };
    worker.postMessage({ task, inputs }, [port2]);
  });
}

/** A new shuffled board. The finished picture stays, since it is mostly the same game again. */
export async function takeBoard(work: Work, file: File): Promise<Work> {
  const picture = await openShot(file);
  const grid = await inWorker("findGrid", await pixelsOf(picture));
  const fallback = { rows: 4, cols: 4, corners: rectangle(0, 0, picture.width, picture.height) };
  return withGrid({ ...work, step: "board" }, { picture, grid: grid ?? fallback, isFound: Boolean(grid) });
}

export async function takeFinished(board: Shot, picture: Picture, oldBoard?: Quad): Promise<Work> {
  // Where both are in one screenshot, the pieces would fit their own board best.
  const hidden = picture.address === board.picture.address ? board.grid.corners : oldBoard;
  const [shuffled, finished] = await Promise.all([pixelsOf(board.picture), pixelsOf(picture, hidden)]);
  const corners = await inWorker("findFinished", shuffled, board.grid, finished);
  return { step: "goal", board, finished: { picture, corners, hidden } };
}

export async function takeMatch(board: Shot, finished?: Finished): Promise<Work> {
  const shuffled = await pixelsOf(board.picture);
  const [found, pieces, goal] = await Promise.all([
    finished
      ? inWorker("matchPieces", shuffled, board.grid, await pixelsOf(finished.picture), finished.corners)
      : inWorker("cutPieces", shuffled, board.grid),
    straighten(board.picture, board.grid.corners),
    finished && straighten(finished.picture, finished.corners),
  ]);
  const { rows, cols } = board.grid;
  const match = finished && read(puzzleOf(board.grid, found))[0].obstacle ? tieBroken(found) : found;
  return { step: "match", board, finished, cut: { rows, cols, pieces, goal, match } };
}
