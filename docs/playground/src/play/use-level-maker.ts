import { useLayoutEffect } from "preact/hooks";
import type { Puzzle } from "slidewise";

import type { Address } from "../history";
import { opening } from "../puzzle/subject";
import { inWorker } from "../worker/pool";
import { type Job, useJob } from "../worker/use-job";
import type { Level } from "./levels";

/** The levels of numbered tiles up to this one are 8-puzzles. */
const LAST_SMALL = 8;

async function make(signal: AbortSignal, { game, number: seed, moves }: Level): Promise<Puzzle> {
  const options = { seed, timeLimit: 60 };
  if (game !== "tiles") {
    const [level] = await inWorker(signal, "generate", game, { ...options, moves });
    if (!level) throw new Error("no level was made");
    return level.puzzle;
  }
  const side = seed <= LAST_SMALL ? 3 : 4;
  return inWorker(signal, "scramble", { rows: side, cols: side }, { ...options, distance: moves });
}

/** Makes a level, and opens it in the Play tab, unless the user has gone on to something else. */
export function useLevelMaker({ state, go }: Address): Job & { open(level: Level): void } {
  const job = useJob();
  useLayoutEffect(job.stop, [state.puzzle, state.played, state.levels, state.draft]);
  const open = (level: Level): void =>
    job.start(async (signal) =>
      go({ ...opening(await make(signal, level)), tab: "play", level: level.id, levels: "" }),
    );
  return { ...job, open };
}
