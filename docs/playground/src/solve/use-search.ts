// The search for a shortest solution, with a quick one to fall back on.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Progress, SolveRecord } from "slidewise";

import type { Subject } from "../puzzle/subject";
import { inWorker, MEMORY_LIMIT } from "../worker/pool";
import { type Job, useJob } from "../worker/use-job";

const FIRST_SECONDS = 10;
/** How long a proof may take before a second worker looks for any solution. */
const PATIENCE_MILLISECONDS = 1500;

export interface Search extends Omit<Job, "start"> {
  /** The best answer so far. */
  record?: SolveRecord;
  /** Why the proof gave up, if it did. */
  gaveUp?: SolveRecord["stop_reason"];
  /** No solution is shorter than this. */
  bound: number;
  progress?: Progress;
  /** Searches again, for longer. */
  extend(): void;
}

function better(old: SolveRecord | undefined, next: SolveRecord): SolveRecord {
  if (!old || next.optimal || next.status === "unsolvable") return next;
  return (next.length ?? Infinity) < (old.length ?? Infinity) ? next : old;
}

export function useSearch({ puzzle, metric }: Pick<Subject, "puzzle" | "metric">): Search {
  const job = useJob();
  const [seconds, setSeconds] = useState(FIRST_SECONDS);
  const [found, setFound] = useState<Pick<Search, "record" | "gaveUp" | "bound" | "progress">>({ bound: 0 });
  const options = { metric, memoryLimit: MEMORY_LIMIT };

  function take(given: SolveRecord): void {
    const record = { ...given, moves: given.moves ?? given.best_found, length: given.upper_bound };
    setFound((old) => ({
      ...old,
      record: better(old.record, record),
      bound: Math.max(old.bound, record.lower_bound ?? 0),
    }));
  }

  function onProgress(progress: Progress): void {
    const bound = progress.kind === "search" ? progress.lower_bound : 0;
    setFound((old) => ({ ...old, progress, bound: Math.max(old.bound, bound) }));
  }

  async function findAny(signal: AbortSignal): Promise<void> {
    const quick = await inWorker(signal, "solve", puzzle, { ...options, fast: true })
      // The fast solver is not for every family.
      .catch(() => inWorker(signal, "solve", puzzle, { ...options, weight: 5, timeLimit: FIRST_SECONDS }))
      .catch(() => undefined);
    if (quick) take(quick);
  }

  async function prove(signal: AbortSignal): Promise<void> {
    let fallback: Promise<void> | undefined;
    const timer = setTimeout(() => (fallback = findAny(signal)), PATIENCE_MILLISECONDS);
    const proof = inWorker(signal, "solve", puzzle, { ...options, timeLimit: seconds, onProgress });
    const record = await proof.finally(() => clearTimeout(timer));
    take(record);
    setFound((old) => ({ ...old, gaveUp: record.stop_reason }));
    if (record.stop_reason) await (fallback ?? findAny(signal));
  }

  // A plain effect would leave the worker idle until the page is painted.
  useLayoutEffect(() => job.start(prove), [seconds]);
  return { ...job, ...found, extend: () => setSeconds(seconds * 6) };
}
