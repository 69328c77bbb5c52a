// Takes a screenshot through the Picture tab's steps with no correction, and makes the moves on the true board.

/* global createImageBitmap, fetch, Lab, window */
import { fileURLToPath, URL } from "node:url";

import { read, solve } from "slidewise";
import { build } from "vite";

/** A piece may end in another's place if no part of them differs by more than this, out of 255. */
const SAME_LOOK = 5;

/** Puts the exports of `in-page.ts` into an empty page, as `Lab`. */
export async function equip(page) {
  const lib = {
    entry: fileURLToPath(new URL("in-page.ts", import.meta.url)),
    name: "Lab",
    formats: ["iife"],
  };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { lib, write: false } });
  await page.addScriptTag({ content: output[0].code });
}

/** The piece in each cell of the true board after the gap's moves, unless one of them is impossible. */
export function replay({ rows, cols, cells: start, missing }, moves) {
  const cells = [...start];
  for (const move of moves) {
    const gap = cells.indexOf(missing);
    const row = Math.floor(gap / cols) + (move === "D") - (move === "U");
    const col = (gap % cols) + (move === "R") - (move === "L");
    if (row < 0 || row >= rows || col < 0 || col >= cols) return undefined;
    [cells[gap], cells[row * cols + col]] = [cells[row * cols + col], missing];
  }
  return cells;
}

export function isRestored(truth, moves) {
  const cells = replay(truth, moves);
  const looksRight = (piece, place) => truth.differences[piece][place] <= SAME_LOOK;
  return cells?.[truth.missing] === truth.missing && cells.every(looksRight);
}

function judge(truth, puzzle) {
  if (puzzle.board.length !== truth.rows || puzzle.board[0].length !== truth.cols) return "wrong size";
  if (read(puzzle)[0].obstacle) return "unsolvable";
  const { moves } = solve(puzzle, { fast: true });
  if (!isRestored(truth, moves)) return "wrong";
  return replay(truth, moves).every((piece, place) => piece === place) ? "exact" : "same look";
}

/** One trial on a picture's data address, or else on a drawing. Times are the page's processor seconds. */
export async function trial(page, seed, picture) {
  const truth = await page.evaluate(
    async ([seed, picture]) => {
      const source = picture
        ? await createImageBitmap(await (await fetch(picture)).blob())
        : Lab.drawLandscape(seed);
      const { board, finished, truth } = await Lab.makeScreenshots(source, seed);
      window.board = await Lab.pixelsOf(await Lab.openShot(board));
      window.finished = await Lab.pixelsOf(await Lab.openShot(finished));
      return truth;
    },
    [seed, picture],
  );

  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const clock = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ProcessTime").value;
  const seconds = {};
  async function timed(step, ...call) {
    const start = await clock();
    const result = await page.evaluate(...call);
    seconds[step] = (await clock()) - start;
    return result;
  }

  const grid = await timed("board", () => Lab.findGrid(window.board));
  if (!grid) return { truth, seconds, outcome: "no board" };
  const corners = await timed("goal", (grid) => Lab.findFinished(window.board, grid, window.finished), grid);
  const match = await timed(
    "match",
    ([grid, corners]) => Lab.matchPieces(window.board, grid, window.finished, corners),
    [grid, corners],
  );
  const { first, tie, offered } = await page.evaluate(
    ([grid, match]) => {
      const seen = (one) => ({ puzzle: Lab.puzzleOf(grid, one), isMarked: one.doubtful.length > 0 });
      const offered = Lab.swapped(match, Lab.leastCertainSwap(match, true).pair);
      return { first: seen(match), tie: seen(Lab.tieBroken(match)), offered: seen(offered).puzzle };
    },
    [grid, match],
  );
  const { puzzle, isMarked } = read(first.puzzle)[0].obstacle ? tie : first;
  const outcome = judge(truth, puzzle);
  const isRight = (outcome) => outcome === "exact" || outcome === "same look";
  const isMended = outcome === "unsolvable" && isRight(judge(truth, offered));
  return {
    truth,
    seconds,
    outcome,
    isRight: isRight(outcome),
    isMended,
    isMarked,
  };
}
