// The page's state, kept after the `#` of the address. Browsers never send that part to a server.
// A link leaves out what is at its default, so a default never changes its meaning.

const DEFAULTS = {
  tab: "solve",
  /** The line break at the end tells it from the same board as somebody's choice. */
  puzzle: " 5  1  7  3\n 9  2 11  4\n13  6 15  8\n 0 10 14 12\n",
  /** Which puzzle is meant, if the text holds several. */
  index: "0",
  goal: "",
  metric: "",
  notation: "",
  rows: "",
  /** The method whose stages are followed, in place of a shortest solution. */
  method: "",
  /** How tile moves are written. */
  style: "numbers",
  /** The solution that is being followed, and how many of its moves have been made. */
  answer: "",
  shown: "0",
  /** The steps made in the Play tab, and how many of them each gesture made. */
  played: "",
  turns: "",
  /** The level that the puzzle is, and the game whose levels are listed. */
  level: "",
  levels: "",
  /** Which half of the Compare tab is open. */
  view: "race",
  seconds: "2",
  algorithms: "bfs,astar,ida",
  heuristics: "misplaced,manhattan,linear-conflict",
  /** The strategy whose search is stepped through, and how far. */
  traced: "astar:manhattan",
  expansion: "0",
  /** The editor's unfinished puzzle. The editor is open while there is one. */
  draft: "",
};

export type State = typeof DEFAULTS;
export type Update = (changes: Partial<State>) => void;

/** What a change of the way to count or to solve makes meaningless. */
export const NO_ANSWER = { answer: "", shown: "0", expansion: "0" };
/** What any change of the puzzle makes meaningless. */
export const RESTART = { ...NO_ANSWER, played: "", turns: "", level: "" };
/** The settings that belong to one puzzle. */
export const NO_SETTINGS = { index: "0", goal: "", metric: "", notation: "", rows: "", method: "" };

/** The changes that open the editor for a puzzle that has not been entered yet. */
export const NEW_PUZZLE = { draft: "new" };

/** A number from the address, forced into the range from 0 to `last`. */
export function within(text: string, last: number): number {
  return Math.max(0, Math.min(Math.trunc(Number(text)) || 0, last));
}

function changed(state: State): [string, string][] {
  return Object.entries(state).filter(([key, value]) => value !== DEFAULTS[key as keyof State]);
}

/** Whether nobody has chosen a puzzle yet, or begun on the example. */
export function isUntouched(state: State): boolean {
  return changed(state).every(([key]) => ["tab", "draft", "levels"].includes(key));
}

/** The address of a state. Chat programs cut punctuation off its end, and take `*` and `_` for emphasis. */
export function link(state: State): string {
  const escaped = (mark: string): string => (mark === "+" ? "%20" : `%${mark.charCodeAt(0).toString(16)}`);
  const url = new URL(location.href);
  url.hash = new URLSearchParams(changed(state)).toString().replace(/[*_]|[.+-]$/g, escaped);
  return url.href;
}

export function fromAddress(address: string): State {
  const given = new URLSearchParams(new URL(address).hash.slice(1));
  const entries = Object.entries(DEFAULTS).map(([key, value]) => [key, given.get(key) ?? value]);
  return Object.fromEntries(entries) as State;
}
