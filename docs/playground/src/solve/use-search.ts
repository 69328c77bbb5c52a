// The search for a shortest solution, with a quick one to fall back on.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Progress, SolveRecord, Stats, StopReason } from "slidewise";

import type { Subject } from "../puzzle/subject";
import { inWorker, SIDE_MEMORY_LIMIT } from "../worker/pool";
import { type Job, useJob } from "../worker/use-job";

const FIRST_SECONDS = 10;
/** How long a proof may take before a second worker looks for any solution. */
const PATIENCE_MILLISECONDS = 1500;

interface Findings {
  /** The shortest solution so far, in the default notation. */
  best?: { moves: string; length: number };
  /** No solution is shorter than this. One of this length is thereby proved shortest. */
  bound: number;
  isUnsolvable?: boolean;
  /** Why the proof gave up, if it did, and its work once it has ended. */
  gaveUp?: StopReason | null;
  stats?: Stats;
  progress?: Progress;
}

export interface Search extends Findings, Omit<Job, "start"> {
  /** Searches again, for longer. */
  extend(): void;
}

function merged(old: Findings, record: SolveRecord): Findings {
  const [moves, length] = [record.moves ?? record.best_found, record.upper_bound];
  const isBetter = moves !== null && length !== null && length < (old.best?.length ?? Infinity);
  return {
    ...old,
    best: isBetter ? { moves, length } : old.best,
    bound: Math.max(old.bound, record.lower_bound ?? 0),
    isUnsolvable: old.isUnsolvable || record.status === "unsolvable",
  };
}

/** `known` is the length of a solution that the caller has. The search ends once none can be shorter. */
export function useSearch({ puzzle, metric }: Pick<Subject, "puzzle" | "metric">, known = Infinity): Search {
  const job = useJob();
  const [seconds, setSeconds] = useState(FIRST_SECONDS);
  const [found, setFound] = useState<Findings>({ bound: 0 });

  function onProgress(progress: Progress): void {
    const bound = progress.kind === "search" ? progress.lower_bound : 0;
    setFound((old) => ({ ...old, progress, bound: Math.max(old.bound, bound) }));
  }

  async function findAny(signal: AbortSignal): Promise<void> {
    const options = { metric, memoryLimit: SIDE_MEMORY_LIMIT };
    const quick = await inWorker(signal, "solve", puzzle, { ...options, fast: true })
      // The fast solver is not for every family.
      .catch(() => inWorker(signal, "solve", puzzle, { ...options, weight: 5, timeLimit: FIRST_SECONDS }))
      .catch(() => undefined);
    if (quick) setFound((old) => merged(old, quick));
  }

  async function prove(signal: AbortSignal): Promise<void> {
    let fallback: Promise<void> | undefined;
    const timer = setTimeout(() => (fallback = findAny(signal)), PATIENCE_MILLISECONDS);
    const proof = inWorker(signal, "solve", puzzle, { metric, timeLimit: seconds, onProgress });
    const record = await proof.finally(() => clearTimeout(timer));
    setFound((old) => ({ ...merged(old, record), gaveUp: record.stop_reason, stats: record.stats }));
    if (record.stop_reason) await (fallback ?? findAny(signal));
  }

  // A plain effect would leave the worker idle until the page is painted.
  useLayoutEffect(() => job.start(prove), [seconds]);
  const isProved = found.bound > 0 && Math.min(known, found.best?.length ?? Infinity) <= found.bound;
  useLayoutEffect(() => (isProved ? job.stop() : undefined), [isProved]);
  return { ...job, ...found, extend: () => setSeconds(seconds * 6) };
}
