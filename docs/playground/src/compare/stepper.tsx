// The choice of one search, to be followed an expansion at a time.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { SearchTree } from "slidewise";

import type { TabProps } from "../puzzle/subject";
import { Problem, Select } from "../ui/controls";
import { inWorker } from "../worker/pool";
import { useJob } from "../worker/use-job";
import { algorithmName, capitalised, heuristicName, isInformed } from "./names";
import { ruleOf } from "./rules";
import { Steps } from "./steps";
import { combined, suitable } from "./strategies";

/** Each traced state is written as text, which is too slow for a large board. */
const MAX_CHARACTERS = 1200;
const SECONDS = 8;

export function Stepper(props: TabProps): JSX.Element {
  if (JSON.stringify(props.subject.puzzle).length <= MAX_CHARACTERS) return <Search {...props} />;
  return <p class="card muted">This board is too large to follow state by state.</p>;
}

function Search(props: TabProps): JSX.Element {
  const { subject, state, update } = props;
  const { puzzle, metric } = subject;
  const offer = useMemo(() => suitable(subject), []);
  const [algorithms = "", heuristics = ""] = state.traced.split(":");
  const strategy = useMemo(
    () =>
      combined(subject, offer, { algorithms, heuristics })[0] ??
      combined(subject, offer, { algorithms: "astar", heuristics })[0] ??
      "bfs",
    [state.traced],
  );
  const [algorithm = "", heuristic = "auto"] = strategy.split(":");
  const [found, setFound] = useState<SearchTree & { strategy: string }>();
  const job = useJob();
  useLayoutEffect(() => {
    const options = { metric, timeLimit: SECONDS };
    job.start(async (signal) =>
      setFound({ ...(await inWorker(signal, "searchTree", puzzle, strategy, options)), strategy }),
    );
  }, [strategy]);

  const choose = (algorithm: string, heuristic: string): void =>
    update({ traced: `${algorithm}:${heuristic}`, expansion: "0" });
  const rule = ruleOf(algorithm);
  return (
    <>
      <section class="card strategy" aria-label="Strategy">
        <div class="pair">
          <Select
            label="Algorithm"
            value={algorithm}
            options={offer.algorithms.map(({ name }) => [name, algorithmName(name)])}
            onChange={(name) => choose(name, heuristics)}
          />
          {isInformed(algorithm) && (
            <Select
              label="Heuristic"
              value={heuristic}
              options={offer.heuristics.map(({ name }) => [name, capitalised(heuristicName(name, puzzle))])}
              onChange={(name) => choose(algorithm, name)}
            />
          )}
        </div>
        <p>{rule.words}</p>
        <Problem message={job.error} />
        <p class="note" role="status">
          {job.running && "Searching…"}
        </p>
      </section>
      {found?.strategy === strategy && <Steps {...props} tree={found} rule={rule} />}
    </>
  );
}
