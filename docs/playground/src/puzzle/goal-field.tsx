import type { JSX } from "preact";

import { RESTART } from "../address";
import type { Address } from "../history";
import { Select } from "../ui/controls";
import type { Subject } from "./subject";

const GOALS = { "": "Gap last", first: "Gap first", snail: "Snail" };

export function GoalField({ subject, state, update, go }: Address & { subject?: Subject }): JSX.Element {
  const isBoard = !Object.hasOwn(GOALS, state.goal);
  const tiles = subject?.puzzle.family === "tiles" ? subject.puzzle : undefined;
  // A space keeps the field open while it is empty.
  const board = tiles?.goal.map((row) => row.join(" ")).join("/") ?? " ";
  const isWritten = !state.goal && subject && subject.goal !== "last";
  const named = Object.entries({ ...GOALS, ...(isWritten && { "": "As in the text" }) });
  return (
    <>
      <Select
        label="Goal"
        value={isBoard ? "board" : state.goal}
        options={[...named, ["board", "A board of my own"]]}
        onChange={(goal) => go({ ...RESTART, goal: goal === "board" ? board : goal })}
      />
      {isBoard && (
        <input
          aria-label="Goal board"
          class="code"
          value={state.goal}
          onInput={({ currentTarget: { value } }) =>
            (state.answer || state.played ? go : update)({ ...RESTART, goal: value || " " })
          }
        />
      )}
    </>
  );
}
