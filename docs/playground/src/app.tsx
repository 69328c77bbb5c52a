import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { SlidewiseError } from "slidewise";

import { link, useAddress } from "./address";
import { CompareTab } from "./compare/tab";
import { Editor } from "./editor/editor";
import { LazyPictureTab } from "./picture/lazy";
import { PlayTab } from "./play/tab";
import { PuzzlePanel } from "./puzzle/panel";
import { subjectOf } from "./puzzle/subject";
import { SolveTab } from "./solve/tab";
import { CopyButton } from "./ui/controls";

const TABS = [
  { id: "solve", name: "Solve", Tab: SolveTab },
  // It brings its own puzzle.
  { id: "picture", name: "Picture", Tab: undefined },
  { id: "play", name: "Play", Tab: PlayTab },
  { id: "compare", name: "Compare", Tab: CompareTab },
] as const;

export function App(): JSX.Element {
  const [state, update] = useAddress();
  const { puzzle, index, goal, metric, notation, rows } = state;
  const subject = useMemo(() => subjectOf(state), [puzzle, index, goal, metric, notation, rows]);
  const { id: current, name: title, Tab } = TABS.find(({ id }) => id === state.tab) ?? TABS[0];
  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" width="30" height="30" />
          slidewise
        </h1>
        <nav aria-label="Mode">
          {TABS.map(({ id, name }) => (
            <button key={id} aria-current={id === current && "page"} onClick={() => update({ tab: id })}>
              {name}
            </button>
          ))}
        </nav>
        <CopyButton icon="link" label="Copy link" text={() => link(state)} />
      </header>
      {Tab ? (
        <div class="page">
          <PuzzlePanel subject={subject} state={state} update={update} />
          <main aria-label={title}>
            {subject instanceof SlidewiseError ? (
              <section class="card empty">
                <img src="icon.svg" alt="" width="64" height="64" />
                <h2>No puzzle yet</h2>
                <p>Paste or correct a board, pick an example, or set one up by hand.</p>
              </section>
            ) : (
              <Tab
                key={JSON.stringify([subject.puzzle, subject.metric])}
                subject={subject}
                state={state}
                update={update}
              />
            )}
          </main>
        </div>
      ) : (
        <LazyPictureTab />
      )}
      <footer>Everything is worked out in this browser. Nothing that you enter is sent anywhere.</footer>
      {state.draft && <Editor state={state} update={update} />}
    </>
  );
}
