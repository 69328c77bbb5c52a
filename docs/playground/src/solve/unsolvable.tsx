// A puzzle without a solution is far more often mistyped than broken, so its entry is checked first.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { read } from "slidewise";

import { Position } from "../board/position";
import { numbered } from "../board/scene";
import { editing, isEditable } from "../editor/draft";
import { GoalFigure, Terms } from "../puzzle/goal";
import { opening, type TabProps } from "../puzzle/subject";
import { Button } from "../ui/controls";
import { Screen } from "../ui/screen";

export function Unsolvable({ subject, go }: TabProps): JSX.Element {
  const { puzzle, obstacle, repair } = subject;
  const [isChecked, setChecked] = useState(false);
  const goal = (
    <GoalFigure subject={subject}>This is the goal that cannot be reached. Is it yours?</GoalFigure>
  );
  if (!isChecked) {
    return (
      <Screen
        title="Please check your entry"
        lead="As entered, it has no solution. Hold your puzzle beside this one, and compare every piece."
        view={<Position puzzle={puzzle} label="Start" />}
        actions={
          <div class="choice">
            <Button label="It is the same" onClick={() => setChecked(true)} />
            {isEditable(puzzle) && (
              <Button primary label="Correct my entry" onClick={() => go(editing(puzzle))} />
            )}
          </div>
        }
      >
        {goal}
      </Screen>
    );
  }
  const pair = repair?.tiles.map((tile) => repair.puzzle.labels?.[tile - 1] ?? tile).join(" and ");
  // On some sizes, the boards that miss one usual goal are those that reach the other.
  const [other] =
    puzzle.family === "tiles" && subject.goal === "last" ? read(puzzle.board, { goal: "first" }) : [];
  return (
    <Screen
      head={<Terms subject={subject} />}
      title={
        <span class="verdict">
          No solution <span class="badge bad">Proved impossible</span>
        </span>
      }
      lead={repair ? `To mend it, lift out ${pair} and swap them.` : "No moves can reach the goal."}
      view={<Position puzzle={puzzle} label="Start" marked={numbered(puzzle, repair?.tiles ?? [])} />}
      actions={
        repair && (
          <Button
            primary
            icon="swap"
            label={`Swap ${pair} to mend it`}
            onClick={() => go(opening(repair.puzzle))}
          />
        )
      }
    >
      {other && !other.obstacle && (
        <Button label="Solve it with the gap first" onClick={() => go(opening(other.puzzle))} />
      )}
      <p class="note">{obstacle}</p>
      {goal}
    </Screen>
  );
}
