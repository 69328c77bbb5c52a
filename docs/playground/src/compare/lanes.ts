// What each strategy has done, in figures and in words.

import type { Puzzle, RunRecord } from "slidewise";

import { count, counted, listed, STOPS } from "../ui/words";
import { strategyName, uncapitalised } from "./names";
import type { Results } from "./use-race";

export interface Lane {
  id: string;
  name: string;
  records: RunRecord[];
  /** Totals over the puzzles so far. */
  expanded: number;
  moves: number;
  /** Whether it has a solution or a proof of none for every puzzle. */
  isComplete: boolean;
  /** Whether its turn has come, and it has not ended. */
  isAtWork: boolean;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const having = ({ records }: Lane, status: RunRecord["status"]): RunRecord[] =>
  records.filter((record) => record.status === status);

export function lanesOf(
  { strategies, records: all, current, comparison }: Results,
  puzzles: Puzzle[],
): Lane[] {
  return strategies.map((id, index) => {
    const records = all.filter(({ strategy }) => strategy === id);
    const isAtWork = !comparison && all.length % strategies.length === index;
    const ended = records.filter(({ status }) => status === "solved" || status === "unsolvable");
    return {
      id,
      name: puzzles[0] ? strategyName(id, puzzles[0]) : id,
      records,
      expanded: sum(records.map(({ stats }) => stats?.expanded ?? 0)) + (isAtWork ? current : 0),
      moves: sum(records.map(({ length }) => length ?? 0)),
      isComplete: ended.length === puzzles.length,
      isAtWork,
    };
  });
}

/** Why its searches gave up, such as "ran out of time". */
function stops(lane: Lane): string {
  return listed([
    ...new Set(lane.records.flatMap(({ stop_reason }) => (stop_reason ? STOPS[stop_reason] : []))),
  ]);
}

/** A few words on how a strategy has done. */
export function outcome(lane: Lane, puzzles: number): string {
  const [record] = lane.records;
  if (!record) return "";
  if (puzzles > 1) {
    const parts = [
      [having(lane, "unsolvable").length, "no solution for"],
      [having(lane, "stopped").length, `${stops(lane)} on`],
      [having(lane, "invalid").length, "does not apply to"],
    ] as const;
    const others = parts.flatMap(([number, words]) => (number ? `${words} ${count(number)}` : []));
    return [`solved ${count(having(lane, "solved").length)} of ${count(puzzles)}`, ...others].join("; ");
  }
  if (record.status === "unsolvable") return "no solution exists";
  if (record.status === "invalid") return "does not apply";
  if (record.length === null)
    return `${stops(lane)}, with no solution under ${counted(record.lower_bound ?? 0, "move")}`;
  return counted(record.length, "move") + (record.optimal ? ", the fewest" : "");
}

function names(lanes: Lane[]): string {
  return listed(lanes.map(({ name }, index) => (index ? uncapitalised(name) : name)));
}

function onWork(complete: Lane[]): string {
  const sorted = complete.toSorted((one, other) => one.expanded - other.expanded);
  const [least, most] = [sorted[0], sorted.at(-1)];
  if (!least || !most) return "No strategy finished.";
  const states = counted(least.expanded, "state");
  if (least === most) return `${least.name} expanded ${states}.`;
  if (least.expanded === most.expanded) return `Each strategy that finished expanded ${states}.`;
  const best = names(sorted.filter(({ expanded }) => expanded === least.expanded));
  const ratio = most.expanded / Math.max(least.expanded, 1);
  const more =
    ratio < 1.5
      ? `${count(most.expanded - least.expanded)} more`
      : `${count(Number(ratio.toPrecision(2)))} times as many`;
  return `${best} did the least work, with ${states} expanded; ${uncapitalised(most.name)} needed ${more}.`;
}

function onLength(complete: Lane[], puzzles: number): string {
  const shortest = Math.min(...complete.map(({ moves }) => moves));
  const longer = complete.filter(({ moves }) => moves > shortest);
  const length = counted(shortest, "move") + (puzzles > 1 ? " in all" : "");
  if (longer.length === 0)
    return complete.length > 1 ? `They found solutions of the same length: ${length}.` : "";
  const found = listed(longer.map(({ name, moves }) => `${uncapitalised(name)} took ${count(moves)}`));
  return `The shortest found is ${length}, but ${found}.`;
}

/** The lesson of a comparison. Only strategies that finished every puzzle are ranked. */
export function conclusion(lanes: Lane[], puzzles: number): string {
  const complete = lanes.filter(({ isComplete }) => isComplete);
  const impossible = complete.find((lane) => having(lane, "unsolvable").length === puzzles);
  if (impossible && complete.every(({ expanded }) => expanded === 0)) {
    return "There is no solution. That is known without a search, so there is no work to compare.";
  }
  const reasons = [...new Set(lanes.map(stops).filter(Boolean))].map(
    (reason) => `${names(lanes.filter((lane) => stops(lane) === reason))} ${reason}.`,
  );
  const result = impossible
    ? ["There is no solution.", onWork(complete)]
    : [onWork(complete), onLength(complete, puzzles)];
  return [...result, ...reasons].filter(Boolean).join(" ");
}
