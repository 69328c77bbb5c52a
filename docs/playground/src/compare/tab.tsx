import "./compare.css";

import type { JSX } from "preact";

import { NO_SETTINGS, RESTART } from "../address";
import { Position } from "../board/position";
import { Terms } from "../puzzle/goal";
import type { TabProps } from "../puzzle/subject";
import { Chips, Select } from "../ui/controls";
import { sentence } from "../ui/words";
import { BOARDS } from "./presets";
import { SideBySide } from "./side-by-side";
import { Stepper } from "./stepper";

const VIEWS = { race: "Side by side", steps: "Step through a search" };

export function CompareTab(props: TabProps): JSX.Element {
  const { subject, state, go } = props;
  const view = state.view === "steps" ? "steps" : "race";
  const boards = Object.entries(BOARDS);
  const preset = boards.find(([, { puzzle, goal }]) => puzzle === state.puzzle && goal === state.goal)?.[0];
  // Results belong to all the puzzles of the text, whichever of them is shown.
  const set = JSON.stringify([state.puzzle, state.goal, state.notation, state.rows, subject.metric]);
  return (
    <div class="cards">
      <section class="card subject" aria-label="Board">
        <Position
          puzzle={subject.puzzle}
          label={subject.all.length > 1 ? `Puzzle ${subject.index + 1}` : "Start"}
        />
        <div class="stack">
          <Select
            label="Board"
            value={preset ?? ""}
            options={[
              ...(preset ? [] : [["", "My own"] as const]),
              ...boards.map(([name]) => [name, name] as const),
            ]}
            onChange={(name) => go({ ...RESTART, ...NO_SETTINGS, ...BOARDS[name] })}
          />
          <Terms subject={subject} />
        </div>
        {subject.obstacle && <p class="problem">This board has no solution. {sentence(subject.obstacle)}</p>}
        <Chips label="View" value={view} options={Object.entries(VIEWS)} onChange={(view) => go({ view })} />
      </section>
      {view === "steps" ? (
        <Stepper key={subject.id} {...props} />
      ) : (
        <SideBySide key={set} {...props} set={set} />
      )}
    </div>
  );
}
