// The questions that a lesson starts from, and boards to ask them on.

import type { State } from "../address";

export interface Question extends Pick<State, "algorithms" | "heuristics"> {
  name: string;
  lead: string;
}

export const QUESTIONS: Question[] = [
  {
    name: "Blind or informed",
    lead: "How much work does a heuristic save?",
    algorithms: "bfs,astar",
    heuristics: "manhattan",
  },
  {
    name: "Uninformed search",
    lead: "Without a heuristic, does the order of the search matter?",
    algorithms: "bfs,bidirectional,dfs,iddfs,dijkstra",
    heuristics: "",
  },
  {
    name: "Dominant heuristics",
    lead: "Does a heuristic that is nearer the truth expand fewer states?",
    algorithms: "astar",
    heuristics: "auto,misplaced,manhattan,linear-conflict,pdb",
  },
  {
    name: "Greedy or A*",
    lead: "What does it cost to ignore the moves already made?",
    algorithms: "astar,greedy",
    heuristics: "manhattan",
  },
  {
    name: "A* or IDA*",
    lead: "What does it cost to keep only one path in memory?",
    algorithms: "astar,ida",
    heuristics: "manhattan",
  },
];

const TEXTBOOK = { puzzle: "7 2 4\n5 0 6\n8 3 1", goal: "first" };

export const BOARDS: Record<string, Pick<State, "puzzle" | "goal">> = {
  "A short 8-puzzle, of 8 moves": { puzzle: "1 5 2\n8 0 3\n4 7 6", goal: "" },
  "Russell and Norvig's 8-puzzle": TEXTBOOK,
  "A hardest 8-puzzle": { puzzle: "8 6 7\n2 5 4\n3 0 1", goal: "" },
  "100 random 8-puzzles": { puzzle: "eight-random", goal: "" },
  "10 easy 15-puzzles": { puzzle: "fifteen-shallow", goal: "" },
  Klotski: { puzzle: "klotski", goal: "" },
};

export const FIRST_LESSON: Partial<State> = { ...TEXTBOOK, algorithms: "bfs,astar", heuristics: "manhattan" };
