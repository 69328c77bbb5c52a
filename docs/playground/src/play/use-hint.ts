import { useLayoutEffect, useState } from "preact/hooks";
import type { HintRecord, Metric, Puzzle } from "slidewise";

import type { Marks } from "../board/board";
import { announce, BY_LABEL } from "../board/moves";
import { counted, sentence } from "../ui/words";
import { inWorker, SIDE_MEMORY_LIMIT } from "../worker/pool";
import { useJob } from "../worker/use-job";
import { stepsOf } from "./ways";

interface Advice {
  words: string;
  /** The move to make, and what shows it on the board. */
  steps?: string[];
  marks?: Marks;
}

export interface Hint extends Partial<Advice> {
  running: boolean;
  ask(): void;
}

function advice(position: Puzzle, { status, move, proved, distance, metric }: HintRecord): Advice {
  if (status === "unsolvable") return { words: "No move helps: the goal cannot be reached." };
  const steps = move ? stepsOf(position, move) : undefined;
  if (!steps) return { words: "No solution was found in time, so there is no move to suggest." };
  const { words, ...marks } = announce(position, steps, metric);
  const worth =
    proved && distance !== null
      ? `The goal is ${counted(distance, "move")} away.`
      : "It leads to the goal, but may not be best.";
  return { words: `${words}. ${worth}`, steps, marks };
}

/** A hint for one position, on request. It is dropped when the position changes. */
export function useHint(position: Puzzle, metric: Metric): Hint {
  const job = useJob();
  const [last, setLast] = useState<{ position: Puzzle; advice: Advice }>();
  useLayoutEffect(() => job.stop, [position]);

  async function find(signal: AbortSignal): Promise<void> {
    const options = { ...BY_LABEL, metric, timeLimit: 3, memoryLimit: SIDE_MEMORY_LIMIT };
    setLast({ position, advice: advice(position, await inWorker(signal, "hint", position, options)) });
  }

  return {
    words: job.running ? "Thinking…" : job.error && sentence(job.error),
    ...(last?.position === position && !job.running && last.advice),
    running: job.running,
    ask: () => job.start(find),
  };
}
