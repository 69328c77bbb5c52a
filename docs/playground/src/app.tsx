// The frame and the first screen. They import nothing of the solver, so they need not wait for it.

import type { JSX } from "preact";

import { isUntouched, link } from "./address";
import { FIRST_LESSON } from "./compare/presets";
import { useAddress } from "./history";
import { Button, CopyButton } from "./ui/controls";
import { Lazy } from "./ui/lazy";
import { Welcome } from "./welcome/welcome";

const workbench = import("./workbench");

/** `first` is what a tab begins with while no puzzle has been chosen. */
const TABS = [
  { id: "solve", name: "Solve", first: {} },
  { id: "picture", name: "Picture", first: {} },
  { id: "play", name: "Play", first: { levels: "rush-hour" } },
  { id: "compare", name: "Compare", first: FIRST_LESSON },
] as const;

export function App(): JSX.Element {
  const address = useAddress();
  const { state, go, back } = address;
  const { id: tab, name: title } = TABS.find(({ id }) => id === state.tab) ?? TABS[0];
  const isFirst = isUntouched(state);
  const isWelcome = isFirst && tab === "solve";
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
              aria-current={id === tab && "page"}
              onClick={() => go({ ...(isFirst && first), tab: id })}
            >
              {name}
            </button>
          ))}
        </nav>
        <CopyButton icon="link" label="Copy link" text={() => link(state)} />
      </header>
      {isWelcome && <Welcome {...address} />}
      {tab === "picture" && (
        <main aria-label={title}>
          <Lazy load={() => import("./picture/tab")} waiting="Loading…">
            {({ PictureTab }) => <PictureTab />}
          </Lazy>
        </main>
      )}
      <Lazy
        load={() => workbench}
        waiting={tab === "picture" || (isWelcome && !state.draft) ? "" : "Loading the solver…"}
      >
        {({ Workbench, Dialogs }) => (
          <>
            {!isWelcome && tab !== "picture" && <Workbench {...address} tab={tab} title={title} />}
            <Dialogs {...address} />
          </>
        )}
      </Lazy>
      <footer>Everything is worked out in this browser. Nothing that you enter is sent anywhere.</footer>
    </>
  );
}
