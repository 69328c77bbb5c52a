// The library's strategies by the names that textbooks give them.

import type { Puzzle } from "slidewise";

const ALGORITHMS: Partial<Record<string, string>> = {
  bfs: "Breadth-first search",
  bidirectional: "Bidirectional search",
  dijkstra: "Uniform-cost search",
  dfs: "Depth-first search",
  iddfs: "Iterative deepening",
  greedy: "Greedy best-first search",
  beam: "Beam search",
  astar: "A*",
  ida: "IDA*",
  rbfs: "Recursive best-first search",
  frontier: "Breadth-first heuristic search",
  "astar-ida": "A*+IDA*",
  anytime: "Anytime weighted A*",
  mm: "MM",
  nbs: "NBS",
  bae: "BAE*",
};
const HEURISTICS: Partial<Record<string, string>> = {
  none: "h = 0",
  misplaced: "misplaced tiles",
  manhattan: "Manhattan distance",
  "linear-conflict": "linear conflicts",
  pdb: "pattern databases",
  "walking-distance": "walking distance",
  gaschnig: "Gaschnig's heuristic",
  "inversion-distance": "inversion distance",
};
/** What `auto` is where it has no name of its own. */
const OWN: Record<Puzzle["family"], string> = {
  tiles: "border crossings",
  blocks: "blocking pieces",
  corner: "the blanks' travel",
  graph: "distances and flow",
};

export function isInformed(algorithm: string): boolean {
  return !["bfs", "bidirectional", "dijkstra", "dfs", "iddfs"].includes(algorithm);
}

export function algorithmName(algorithm: string): string {
  return ALGORITHMS[algorithm] ?? algorithm;
}

export function heuristicName(heuristic: string, { family }: Puzzle): string {
  if (heuristic === "misplaced" && family === "blocks") return "misplaced pieces";
  return heuristic === "auto" ? OWN[family] : (HEURISTICS[heuristic] ?? heuristic);
}

/** Such as "A* with Manhattan distance" for `astar:manhattan`. */
export function strategyName(strategy: string, puzzle: Puzzle): string {
  const [algorithm = "", heuristic = "auto"] = strategy.split(":");
  return (
    algorithmName(algorithm) + (isInformed(algorithm) ? ` with ${heuristicName(heuristic, puzzle)}` : "")
  );
}

/** A name in the middle of a sentence. Those that are letters keep their capitals. */
export function uncapitalised(name: string): string {
  return name.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
}

export function capitalised(name: string): string {
  return name.startsWith("h =") ? name : name.charAt(0).toUpperCase() + name.slice(1);
}
