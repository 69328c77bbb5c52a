// The tabs that work on the puzzle of the address, and their dialogs. All of it needs the solver.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { SlidewiseError } from "slidewise";

import { CompareTab } from "./compare/tab";
import { Editor } from "./editor/editor";
import type { Address } from "./history";
import { LevelMenu } from "./play/level-menu";
import { PlayTab } from "./play/tab";
import { PuzzlePanel } from "./puzzle/panel";
import { subjectOf } from "./puzzle/subject";
import { SolveTab } from "./solve/tab";

const TABS = { solve: SolveTab, play: PlayTab, compare: CompareTab };

interface Props extends Address {
  tab: keyof typeof TABS;
  title: string;
}

export function Workbench({ tab, title, ...address }: Props): JSX.Element {
  const { puzzle, index, goal, metric, notation, rows } = address.state;
  const subject = useMemo(() => subjectOf(address.state), [puzzle, index, goal, metric, notation, rows]);
  const Tab = TABS[tab];
  return (
    <div class={`page ${tab}`}>
      <PuzzlePanel {...address} subject={subject} />
      <main aria-label={title}>
        {subject instanceof SlidewiseError ? (
          <section class="card empty">
            <img src="icon.svg" alt="" width="64" height="64" />
            <h2>No puzzle yet</h2>
            <p>Paste or correct a board, enter yours by hand, or pick an example.</p>
          </section>
        ) : (
          <Tab {...address} subject={subject} />
        )}
      </main>
    </div>
  );
}

export function Dialogs(address: Address): JSX.Element {
  const { draft, levels } = address.state;
  return <>{draft ? <Editor {...address} /> : levels && <LevelMenu {...address} />}</>;
}
