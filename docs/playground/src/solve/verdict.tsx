// What is known about the puzzle, and how the search for more is going.

import type { JSX } from "preact";
import type { Stats } from "slidewise";

import { Button, Figures, Problem } from "../ui/controls";
import { count, counted, duration, STOPS } from "../ui/words";
import type { Answer } from "./answer";
import type { Search } from "./use-search";

interface Props {
  answer?: Answer;
  bound: number;
  shorter?: Answer;
}

export function Verdict({ answer, bound, shorter }: Props): JSX.Element | null {
  if (!answer) return null;
  if (answer.length === 0) return <h2>Already solved</h2>;
  const doubt = shorter ? `It can be done in ${count(shorter.length)}` : "Not proved shortest";
  const isProved = answer.length <= bound;
  return (
    <>
      <h2>{counted(answer.length, "move")}</h2>
      <span class={isProved ? "badge good" : "badge warn"}>{isProved ? "Proved shortest" : doubt}</span>
    </>
  );
}

/** For a search that has not proved its answer. */
export function SearchState({ search }: { search: Search }): JSX.Element {
  const { running, stopped, gaveUp, bound, error } = search;
  const why = stopped ? "You stopped the search." : gaveUp && `The search for the shortest ${STOPS[gaveUp]}.`;
  return (
    <>
      {running && <Working search={search} />}
      <p class="note">
        {!running && why} {bound > 0 && `No solution has fewer than ${counted(bound, "move")}.`}
      </p>
      <Problem message={error} />
      {!running && (stopped || gaveUp === "time") && (
        <Button icon="play" label="Search longer" onClick={search.extend} />
      )}
    </>
  );
}

export function Working({ search: { progress, stop } }: { search: Search }): JSX.Element {
  const table = progress?.kind === "table" ? { value: progress.done, max: progress.total } : undefined;
  return (
    <div class="row">
      <label class="working">
        {table ? "Preparing the search" : "Looking for the shortest way"}
        <progress key={progress?.kind} {...table} />
      </label>
      <Button icon="stop" label="Stop" onClick={stop} />
    </div>
  );
}

export function Work({ stats }: { stats: Stats }): JSX.Element {
  const time = duration(stats.search_seconds + stats.table_seconds);
  return (
    <details class="more">
      <summary>The work of the search</summary>
      <Figures of={{ "States expanded": count(stats.expanded), Time: time }} />
    </details>
  );
}
