// The state in the browser's history, so that Back undoes whatever replaced some work.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { fromAddress, link, type State, type Update } from "./address";

/** Browsers refuse a rapid run of changes to the address. */
const PAUSE_MILLISECONDS = 350;

interface Entry {
  /** How many entries of this page lie before it. */
  depth?: number;
  step?: string;
}

export interface Address {
  state: State;
  /** Changes the state in place. That is for progress, which loses nothing. */
  update: Update;
  /** Changes it in a new entry of the history. */
  go: Update;
  /** Returns to the entry before, if that is one of this page. */
  back?(): void;
}

let state = fromAddress(location.href);
let redraw = (): void => undefined;
let timer: number | undefined;
let written = -Infinity;

const entry = (): Entry => (history.state as Entry | null) ?? {};

function write(): void {
  clearTimeout(timer);
  written = performance.now();
  history.replaceState(entry(), "", link(state));
}

function push(next: State, step?: string): void {
  write();
  state = next;
  history.pushState({ depth: (entry().depth ?? 0) + 1, step } satisfies Entry, "", link(state));
  redraw();
}

function update(changes: Partial<State>): void {
  state = { ...state, ...changes };
  clearTimeout(timer);
  const wait = written + PAUSE_MILLISECONDS - performance.now();
  if (wait > 0) timer = setTimeout(write, wait);
  else write();
  redraw();
}

function go(changes: Partial<State>): void {
  const next = { ...state, ...changes };
  const isTyped = document.activeElement instanceof HTMLTextAreaElement;
  const isOtherPuzzle = next.puzzle !== state.puzzle;
  if (link(next) !== link(state)) push(next);
  // On a phone, the control that brought it may lie below its board.
  if (isOtherPuzzle && !isTyped) scrollTo(0, 0);
}

export function useAddress(): Address {
  const [, setCount] = useState(0);
  redraw = () => setCount((count) => count + 1);
  useLayoutEffect(() => {
    // A write that is still due belongs to the entry that was left.
    onpopstate = () => (clearTimeout(timer), redraw());
    // By the time of this event, such a write may have put the old state back in `location`.
    onhashchange = ({ newURL }) => update(fromAddress(newURL));
  }, []);
  return { state, update, go, back: entry().depth ? () => (write(), history.back()) : undefined };
}

/** Gives each step of a tab an entry of the history, though not an address. */
export function useStepInHistory(step: string, onReturn: (step: string) => void): void {
  const listener = useRef(onReturn);
  listener.current = onReturn;
  useLayoutEffect(() => {
    if (!entry().step) history.replaceState({ ...entry(), step }, "");
    else if (entry().step !== step) push(state, step);
  }, [step]);
  useLayoutEffect(() => {
    const follow = (): void => {
      const { step } = entry();
      if (step) listener.current(step);
    };
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
}
