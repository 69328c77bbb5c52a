import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";

import { Board } from "../board/board";
import { goalOf } from "../board/scene";
import { METRICS } from "../ui/words";
import type { Subject } from "./subject";

const NAMED: Partial<Record<string, string>> = {
  last: "gap last",
  first: "gap first",
  snail: "a snail",
};

function goalName({ puzzle, goal }: Subject): string {
  if (puzzle.family === "tiles") return NAMED[goal ?? ""] ?? "a board of its own";
  if (puzzle.family === "corner") return "the star to the far corner";
  const scene = goalOf(puzzle);
  if (puzzle.family === "graph" || !scene) return "as drawn";
  if (scene.exit) return "the red car to the exit";
  return scene.pieces.length > 1 ? "each piece to its outline" : "the red piece to its outline";
}

/** What an answer is an answer to. */
export function Terms({ subject }: { subject: Subject }): JSX.Element {
  const goal = useMemo(() => goalName(subject), [subject]);
  return (
    <p class="note terms">
      <span>Goal: {goal}.</span> <span>A move: {METRICS[subject.metric].toLowerCase()}.</span>
    </p>
  );
}

interface Props {
  subject: Subject;
  picture?: string;
  children: ComponentChildren;
}

export function GoalFigure({ subject, picture, children }: Props): JSX.Element | null {
  const scene = useMemo(() => goalOf(subject.puzzle), [subject]);
  if (!scene) return null;
  return (
    <figure class="goal">
      <Board scene={scene} label="Goal" picture={picture} />
      <figcaption class="note">{children}</figcaption>
    </figure>
  );
}
