// All that the user has done in the Picture tab. It is kept in this tab's storage, never in the address.

import { useLayoutEffect, useState } from "preact/hooks";

import type { Picture } from "../ui/picture-file";
import { stored } from "../ui/storage";
import type { Grid, Quad, Size } from "./vision/geometry";
import type { Match } from "./vision/match";

export type Step = "board" | "goal" | "match" | "moves";

export interface Shot {
  picture: Picture;
  grid: Grid;
  /** Whether the grid was seen in the picture, rather than made up. */
  isFound: boolean;
}

export interface Finished {
  picture: Picture;
  corners: Quad;
  /** Where this picture also shows a shuffled board. */
  hidden?: Quad;
  isDragged?: boolean;
  /** Whether the corners were proposed for a board that has changed since. */
  isStale?: boolean;
}

/** The board and the finished picture, both straightened, and what goes where. */
export interface Cut extends Size {
  pieces: Picture;
  goal?: Picture;
  match: Match;
}

export interface Answer {
  /** Where the gap goes, a letter a move. */
  moves: string;
  optimal: boolean;
  made: number;
}

/** Each part follows from those before it. */
export interface Work {
  step: Step;
  board?: Shot;
  finished?: Finished;
  cut?: Cut;
  answer?: Answer;
}

export interface Desk {
  work: Work;
  /** Makes a change that can be undone. */
  change(work: Work): void;
  /** Goes to another step or move, which loses nothing. */
  go(changes: Partial<Work>): void;
  undo?(): void;
  /** Whether the work would outlive a reload. */
  isKept: boolean;
}

export const NO_WORK: Work = { step: "board" };
const KEY = "slidewise picture puzzle 1";
const MAX_UNDO = 200;

export function withGrid({ step, finished }: Work, board: Shot): Work {
  return { step, board, finished: finished && { ...finished, isStale: !finished.isDragged } };
}

/** The work and its earlier states, latest first. They outlive a visit to another tab. */
let history: [Work, ...Work[]] = [
  stored((storage) => JSON.parse(storage.getItem(KEY) ?? "") as Work) ?? NO_WORK,
];

export function useDesk(): Desk {
  const [[work, ...earlier], setHistory] = useState(history);
  const [isKept, setKept] = useState(true);
  useLayoutEffect(() => {
    // If there is no room, older work must not come back in its stead.
    const kept = stored(
      (storage) => (storage.removeItem(KEY), storage.setItem(KEY, JSON.stringify(work)), true),
    );
    setKept(Boolean(kept));
  }, [work]);
  const set = (first: Work, rest: Work[]): void =>
    setHistory((history = [first, ...rest.slice(0, MAX_UNDO)]));
  const [previous] = earlier;
  return {
    work,
    isKept,
    change: (next) => set(next, history),
    go: (changes) => set({ ...history[0], ...changes }, history.slice(1)),
    undo: previous && (() => set(previous, earlier.slice(1))),
  };
}
