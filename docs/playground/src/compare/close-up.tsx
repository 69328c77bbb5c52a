// The boards of one expansion, and at the end those of the path.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Puzzle, splitMoves } from "slidewise";

import { after } from "../board/moves";
import { Position } from "../board/position";
import type { Subject } from "../puzzle/subject";
import { count, counted } from "../ui/words";
import { type Rule, workingOf } from "./rules";
import type { Shown, Snapshot } from "./snapshot";
import { TracedState } from "./traced-state";

const MAX_WAITING = 4;
const MAX_PATH = 120;

interface Props {
  puzzle: Puzzle;
  snapshot: Snapshot;
  rule: Rule;
}

export function CloseUp({ puzzle, snapshot: { current, successors, frontier }, rule }: Props): JSX.Element {
  const fates = {
    waiting: "new",
    expanded: "new",
    seen: "seen before",
    cut: rule.key === "depth" ? "at the limit" : "over the bound",
  };
  const card = (shown: Shown, index: number, badge?: string): JSX.Element => (
    <li key={index}>
      <TracedState puzzle={puzzle} state={shown.node.state} />
      {workingOf(rule, shown.node)}
      {badge && <span class={badge === "new" ? "badge good" : "badge"}>{badge}</span>}
    </li>
  );
  return (
    <>
      <ol class="states parent" aria-label="Being expanded">
        {card(current, 0)}
      </ol>
      <ol class="states children" aria-label="Successors">
        {successors.map((shown, index) => card(shown, index, fates[shown.status]))}
      </ol>
      <h3>Frontier: {counted(frontier.length, "state")}</h3>
      <ol class="states" aria-label="Frontier">
        {frontier.slice(0, MAX_WAITING).map((shown, index) => {
          const isNext = shown.node.order === (current.node.order ?? 0) + 1;
          return card(shown, index, isNext ? "next" : undefined);
        })}
      </ol>
    </>
  );
}

export function Path({
  subject: { puzzle, metric },
  solution,
}: {
  subject: Subject;
  solution: string;
}): JSX.Element {
  const positions = useMemo(() => {
    const moves = splitMoves(puzzle, solution, { metric, as: "numbers" }).slice(0, MAX_PATH);
    return moves.reduce((all, { steps }) => [...all, after(all.at(-1) ?? puzzle, steps)], [puzzle]);
  }, [solution]);
  return (
    <>
      <h3>The path{positions.length > MAX_PATH && `: its first ${count(MAX_PATH)} moves`}</h3>
      <ol class="states" aria-label="Path">
        {positions.map((position, index) => (
          <li key={index}>
            <Position puzzle={position} label={index ? `After move ${index}` : "Start"} />
            {index ? `Move ${index}` : "Start"}
          </li>
        ))}
      </ol>
    </>
  );
}
