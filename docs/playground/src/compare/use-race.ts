// A comparison, and its results. They outlive a stop, another tab and another puzzle.

import { useState } from "preact/hooks";
import type { Comparison, Progress, RunRecord } from "slidewise";

import type { Subject } from "../puzzle/subject";
import { inWorker } from "../worker/pool";
import { type Job, useJob } from "../worker/use-job";

const MOST_KEPT = 8;

export interface Results {
  /** What was run. */
  strategies: string[];
  seconds: number;
  /** The searches that have ended. The strategies take turns on each puzzle. */
  records: RunRecord[];
  csv: string;
  /** The states that the search at hand has expanded. */
  current: number;
  /** It is absent unless every search has ended. */
  comparison?: Comparison;
}

export interface Race extends Omit<Job, "start"> {
  results?: Results;
  run(strategies: string[], seconds: number): void;
}

/** The latest results for each set of puzzles, the oldest first. */
const kept = new Map<string, Results>();

function advanced(results: Results, progress: Progress): Results {
  if (progress.kind === "search") return { ...results, current: progress.expanded };
  if (progress.kind !== "run") return results;
  return {
    ...results,
    records: [...results.records, progress.record],
    csv: results.csv + progress.csv,
    current: 0,
  };
}

export function useRace({ all, metric }: Subject, set: string): Race {
  const job = useJob();
  const [results, setResults] = useState(kept.get(set));

  function run(strategies: string[], seconds: number): void {
    let latest: Results = { strategies, seconds, records: [], csv: "", current: 0 };
    function keep(next: Results): void {
      kept.delete(set);
      kept.set(set, (latest = next));
      [...kept.keys()].slice(0, -MOST_KEPT).forEach((oldest) => kept.delete(oldest));
      setResults(next);
    }
    keep(latest);
    job.start(async (signal) => {
      const onProgress = (progress: Progress): void => keep(advanced(latest, progress));
      // The textbook's IDA* counts as the stepper does.
      const options = { strategies, metric, timeLimit: seconds, textbook: true, onProgress };
      const comparison = await inWorker(signal, "compare", all, options);
      keep({ ...latest, comparison, csv: comparison.csv });
    });
  }

  return { ...job, results, run };
}
