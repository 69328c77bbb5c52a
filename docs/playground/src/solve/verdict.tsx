import type { JSX } from "preact";

import { opening, type TabProps } from "../puzzle/subject";
import { Button, Figures, Problem } from "../ui/controls";
import { count, counted, duration } from "../ui/words";
import type { Search } from "./use-search";

const GAVE_UP: Partial<Record<string, string>> = {
  time: "The search ran out of time.",
  memory: "The search ran out of memory.",
  hopeless: "A proof is out of reach on a board like this.",
};

/** What is known about the puzzle, and how the search for more is going. */
export function Verdict({ search, ...tab }: TabProps & { search: Search }): JSX.Element {
  const { record, running, stopped, gaveUp, bound, error } = search;
  if (record?.status === "unsolvable") return <Unsolvable {...tab} />;
  const length = record?.length ?? undefined;
  const settled = !running && (stopped || Boolean(record ?? error));
  const why = stopped ? "You stopped the search." : GAVE_UP[gaveUp ?? ""];
  const canExtend = settled && !record?.optimal && (stopped || gaveUp === "time");
  const waiting = settled ? "No answer" : "Searching…";
  return (
    <>
      <div class="verdict" role="status">
        <h2>{length === undefined ? waiting : length === 0 ? "Already solved" : counted(length, "move")}</h2>
        {record?.optimal && <span class="badge good">Proved shortest</span>}
        {length !== undefined && !record?.optimal && <span class="badge warn">Not proved shortest</span>}
      </div>
      {record?.optimal ? (
        <Figures
          of={{
            "States expanded": count(record.stats.expanded),
            Time: duration(record.stats.search_seconds + record.stats.table_seconds),
          }}
        />
      ) : (
        <p class="muted">
          {settled && why} {bound > 0 && `No solution has fewer than ${counted(bound, "move")}.`}
        </p>
      )}
      <Problem message={error} />
      {running && !record?.optimal && <Working search={search} />}
      {canExtend && <Button icon="play" label="Search longer" onClick={search.extend} />}
    </>
  );
}

export function Working({ search: { progress, stop } }: { search: Search }): JSX.Element {
  const table = progress?.kind === "table" ? { value: progress.done, max: progress.total } : undefined;
  const searching = progress?.kind === "search" ? `${count(progress.expanded)} states expanded` : "Searching";
  return (
    <div class="row">
      <label class="working">
        {table ? "Building pattern tables" : searching}
        <progress key={progress?.kind} {...table} />
      </label>
      <Button icon="stop" label="Stop" onClick={stop} />
    </div>
  );
}

export function Unsolvable({ subject: { obstacle, repair }, update }: TabProps): JSX.Element {
  return (
    <>
      <div class="verdict" role="status">
        <h2>No solution</h2>
        <span class="badge bad">Proved impossible</span>
      </div>
      <p>{obstacle ?? "No position that the pieces can reach meets the goal."}</p>
      {repair && (
        <Button
          primary
          icon="swap"
          label={`Swap ${repair.tiles.map((tile) => repair.puzzle.labels?.[tile - 1] ?? tile).join(" and ")} to mend it`}
          onClick={() => update(opening(repair.puzzle))}
        />
      )}
    </>
  );
}
