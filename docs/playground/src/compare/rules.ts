// How each algorithm picks the next state, in its own terms.

import type { TreeNode } from "slidewise";

export interface Rule {
  words: string;
  /** The figure by which it orders or cuts off states, and its value for a node. */
  key: "depth" | "g" | "h" | "f";
  /** Whether each iteration has a bound on that figure. */
  isBounded?: boolean;
  /** Whether it keeps no list of the states that it has seen. */
  forgets?: boolean;
}

const BOTH_ENDS = "It searches from the start and from the goal.";
const RULES: Partial<Record<string, Rule>> = {
  bfs: {
    key: "depth",
    words:
      "It expands the shallowest state first, and the oldest among equals. It notices the goal as soon as it generates it.",
  },
  bidirectional: {
    key: "depth",
    words: `${BOTH_ENDS} It expands a whole layer at a time, until the two searches meet.`,
  },
  dijkstra: {
    key: "g",
    words: "It expands the state with the lowest g, the cost so far. It notices the goal when that is next.",
  },
  dfs: {
    key: "depth",
    words: "It expands the newest state first, and turns back only when every successor has been seen.",
  },
  iddfs: {
    key: "depth",
    isBounded: true,
    forgets: true,
    words:
      "It searches depth first, but expands no state at the depth limit. Then it begins again, with a limit that is one higher.",
  },
  greedy: {
    key: "h",
    words:
      "It expands the state with the lowest h, the estimate of the moves to go. It ignores the moves made so far, so its path need not be the shortest.",
  },
  beam: {
    key: "h",
    words: "It expands a layer at a time, and keeps only the states with the lowest h of each.",
  },
  astar: {
    key: "f",
    words:
      "It expands the state with the lowest f = g + h: the moves so far plus the estimate of those to go. Among equals it takes the deepest.",
  },
  ida: {
    key: "f",
    isBounded: true,
    forgets: true,
    words:
      "It searches depth first, and cuts off a state whose f = g + h is over the bound. Then it begins again, with the lowest f that was cut off as its bound.",
  },
  rbfs: {
    key: "f",
    forgets: true,
    words:
      "It follows the successor with the lowest f while that is no worse than the best alternative. Then it forgets that branch, and keeps only its best f.",
  },
  frontier: {
    key: "f",
    words:
      "It expands a layer at a time, and drops states whose f is over a bound. It keeps few layers, and searches again for the path.",
  },
  "astar-ida": {
    key: "f",
    words:
      "It expands the state with the lowest f = g + h, as A* does. When memory is full, it goes on with IDA* below the frontier.",
  },
  anytime: {
    key: "f",
    words:
      "It expands the state with the lowest g + 2h, which finds some solution early. It goes on until no state has an f below the best.",
  },
  mm: {
    key: "f",
    words: `${BOTH_ENDS} It expands the state with the lowest of max(f, 2g), so neither search goes past the middle.`,
  },
  nbs: {
    key: "f",
    words: `${BOTH_ENDS} It expands a pair of states, one from each end, between which the shortest path could still lie.`,
  },
  bae: {
    key: "f",
    words: `${BOTH_ENDS} It orders states by f, plus the error that the other direction's heuristic makes on them.`,
  },
};

export function ruleOf(algorithm: string): Rule {
  return RULES[algorithm] ?? { key: "f", words: "" };
}

export function valueOf({ key }: Rule, { g, h }: TreeNode): number {
  return { depth: g, g, h, f: g + h }[key];
}

/** Such as "f = 3+5 = 8". */
export function workingOf(rule: Rule, node: TreeNode): string {
  const value = valueOf(rule, node);
  if (rule.key === "f") return `f = ${node.g}+${node.h} = ${value}`;
  return rule.key === "depth" ? `depth ${value}` : `${rule.key} = ${value}`;
}
