import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { SlidewiseError } from "slidewise";

import { isUntouched, link } from "./address";
import { FIRST_LESSON } from "./compare/presets";
import { CompareTab } from "./compare/tab";
import { Editor } from "./editor/editor";
import { useAddress } from "./history";
import { LazyPictureTab } from "./picture/lazy";
import { LevelMenu } from "./play/level-menu";
import { PlayTab } from "./play/tab";
import { PuzzlePanel } from "./puzzle/panel";
import { subjectOf } from "./puzzle/subject";
import { SolveTab } from "./solve/tab";
import { Welcome } from "./solve/welcome";
import { Button, CopyButton } from "./ui/controls";

/** `first` is what a tab begins with while no puzzle has been chosen. */
const TABS = [
  { id: "solve", name: "Solve", Tab: SolveTab, first: {} },
  // It brings its own puzzle.
  { id: "picture", name: "Picture", Tab: undefined, first: {} },
  { id: "play", name: "Play", Tab: PlayTab, first: { levels: "rush-hour" } },
  { id: "compare", name: "Compare", Tab: CompareTab, first: FIRST_LESSON },
] as const;

export function App(): JSX.Element {
  const { back, ...address } = useAddress();
  const { state, go } = address;
  const { puzzle, index, goal, metric, notation, rows } = state;
  const subject = useMemo(() => subjectOf(state), [puzzle, index, goal, metric, notation, rows]);
  const { id: current, name: title, Tab } = TABS.find(({ id }) => id === state.tab) ?? TABS[0];
  const [isPanelOpen, setPanelOpen] = useState(subject instanceof SlidewiseError);
  const isFirst = isUntouched(state);
  const isWelcome = isFirst && current === "solve";
  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" width="30" height="30" />
          slidewise
        </h1>
        <Button bare icon="return" label="Go back" disabled={!back} onClick={() => back?.()} />
        <nav aria-label="Mode">
          {TABS.map(({ id, name, first }) => (
            <button
              key={id}
              aria-current={id === current && "page"}
              onClick={() => go({ ...(isFirst && first), tab: id })}
            >
              {name}
            </button>
          ))}
        </nav>
        <CopyButton icon="link" label="Copy link" text={() => link(state)} />
      </header>
      {Tab ? (
        <div class={`page ${isWelcome && !isPanelOpen ? "first" : current}`}>
          <PuzzlePanel {...address} subject={subject} isOpen={isPanelOpen} onToggle={setPanelOpen} />
          <main aria-label={title}>
            {subject instanceof SlidewiseError ? (
              <section class="card empty">
                <img src="icon.svg" alt="" width="64" height="64" />
                <h2>No puzzle yet</h2>
                <p>Correct the text, enter your puzzle by hand, or pick an example.</p>
              </section>
            ) : isWelcome ? (
              <Welcome {...address} subject={subject} onPaste={() => setPanelOpen(true)} />
            ) : (
              <Tab {...address} subject={subject} />
            )}
          </main>
        </div>
      ) : (
        <LazyPictureTab />
      )}
      <footer>Everything is worked out in this browser. Nothing that you enter is sent anywhere.</footer>
      {state.draft ? <Editor {...address} /> : state.levels && <LevelMenu {...address} />}
    </>
  );
}
