import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import type { TabProps } from "../puzzle/subject";
import { Button, Chips, Problem, Select } from "../ui/controls";
import { Bars } from "./bars";
import { Choices } from "./choices";
import { conclusion, lanesOf } from "./lanes";
import { QUESTIONS } from "./presets";
import { Downloads, Report } from "./report";
import { combined, suitable } from "./strategies";
import { useRace } from "./use-race";

const SECONDS = ["0.5", "2", "10", "60"].map((seconds) => [seconds, `${seconds} s`] as const);

/** `set` tells the puzzles and their metric from any others. */
export function SideBySide({ set, ...props }: TabProps & { set: string }): JSX.Element {
  const { subject, state, update } = props;
  const { all } = subject;
  const offer = useMemo(() => suitable(subject), []);
  const strategies = useMemo(() => combined(subject, offer, state), [state.algorithms, state.heuristics]);
  const seconds = Number(SECONDS.find(([name]) => name === state.seconds)?.[0] ?? 2);
  const question = QUESTIONS.find(
    ({ algorithms, heuristics }) => algorithms === state.algorithms && heuristics === state.heuristics,
  );
  const { results, running, error, run, stop } = useRace(subject, set);
  const lanes = lanesOf(results ?? { strategies, seconds, records: [], csv: "", current: 0 }, all);
  const isStale = results && String([results.strategies, results.seconds]) !== String([strategies, seconds]);
  const status = running ? "Running…" : !results ? "Ready" : results.comparison ? "Finished" : "Stopped";

  function ask(name: string): void {
    const { algorithms, heuristics } = QUESTIONS.find((question) => question.name === name) ?? state;
    update({ algorithms, heuristics });
  }

  return (
    <>
      <div class="halves">
        <section class="card stack" aria-label="Strategies">
          <Chips
            label="Question"
            value={question?.name}
            options={QUESTIONS.map(({ name }) => [name, name])}
            onChange={ask}
          />
          <p>{question?.lead ?? "Which of your own choice of strategies does the least work?"}</p>
          <details class="more">
            <summary>Choose the strategies yourself</summary>
            <div class="stack">
              <Choices {...props} offer={offer} />
              <Select
                label="Time for each search"
                value={String(seconds)}
                options={SECONDS}
                onChange={(seconds) => update({ seconds })}
              />
            </div>
          </details>
          <div class="choice">
            <Button
              primary
              icon={running ? "stop" : "play"}
              label={running ? "Stop" : all.length > 1 ? `Run on ${all.length} puzzles` : "Run"}
              disabled={!running && !strategies.length}
              onClick={running ? stop : () => run(strategies, seconds)}
            />
          </div>
          <Problem message={strategies.length ? error : "pick an algorithm"} />
        </section>
        <section class="card stack" aria-label="Counts">
          <h2 aria-live="polite">{isStale && !running ? "Your last run" : status}</h2>
          {isStale && <p class="note">The choices have changed since. Run again to compare the new ones.</p>}
          <Bars
            lanes={lanes}
            puzzles={all.length}
            atWork={running ? "searching…" : results ? "you stopped it here" : ""}
          />
          <p class="advice conclusion" role="status">
            {results && !running && results.records.length > 0 && conclusion(lanes, all.length)}
          </p>
          {results && !running && <Downloads {...results.comparison} csv={results.csv} />}
        </section>
      </div>
      {results?.comparison && lanes.some(({ expanded }) => expanded > 0) && (
        <details class="more">
          <summary>Tables and plots of time, memory and branching</summary>
          <Report comparison={results.comparison} />
        </details>
      )}
    </>
  );
}
