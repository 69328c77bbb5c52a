// The choice between the shortest way and a method.

import type { JSX } from "preact";
import type { Method } from "slidewise";

import { NO_ANSWER, type State, within } from "../address";
import { after } from "../board/moves";
import { opening, type Subject, type TabProps } from "../puzzle/subject";
import { Chips, Select } from "../ui/controls";
import { type Answer, stepsOf } from "./answer";

const METHODS: [Method, string][] = [
  ["rows", "Row by row"],
  ["columns", "Column by column"],
  ["fringe", "A row and a column by turns"],
];
const MAX_SIDE = 16;

function hasMethods({ puzzle, obstacle }: Subject): boolean {
  const fits = (lines: unknown[] = []): boolean => lines.length <= MAX_SIDE;
  return puzzle.family === "tiles" && !obstacle && fits(puzzle.board) && fits(puzzle.board[0]);
}

export function methodOf({ subject, state }: TabProps): Method | undefined {
  return hasMethods(subject) ? METHODS.find(([name]) => name === state.method)?.[0] : undefined;
}

/** The changes that ask for a new answer. Halfway through one, it starts where the pieces now stand. */
export function fromHere({ subject, state }: TabProps, answer?: Answer): Partial<State> {
  const made = answer?.moves?.slice(0, within(state.shown, answer.length)) ?? [];
  if (made.length === 0 || made.length === answer?.length) return NO_ANSWER;
  return { ...opening(after(subject.puzzle, stepsOf(made))), metric: state.metric };
}

export function Ways({ answer, ...props }: TabProps & { answer?: Answer }): JSX.Element | null {
  if (!hasMethods(props.subject) || answer?.length === 0) return null;
  const method = methodOf(props);
  const choose = (method: string): void => props.go({ ...fromHere(props, answer), method });
  return (
    <>
      <Chips
        label="Way"
        value={method ? "rows" : ""}
        options={[
          ["", "Shortest way"],
          ["rows", "In stages, to learn"],
        ]}
        onChange={choose}
      />
      {method && <Select label="Method" value={method} options={METHODS} onChange={choose} />}
    </>
  );
}
