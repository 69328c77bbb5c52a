// A search tree as it stands after some of its expansions.

import type { TreeNode } from "slidewise";

import { type Rule, valueOf } from "./rules";

/** `seen` and `cut` nodes will not be expanded: their state was reached before, or is beyond the bound. */
export type Status = "expanded" | "waiting" | "seen" | "cut";

export interface Shown {
  node: TreeNode;
  parent?: Shown;
  status: Status;
  /** Its place in the drawing: its first leaf, the number of its leaves, and its depth. */
  left: number;
  leaves: number;
  depth: number;
}

export interface Snapshot {
  /** The nodes of the latest iteration, parents first. Of those seen before, it has only the new ones. */
  nodes: Shown[];
  /** The node that was expanded last, and its successors. */
  current: Shown;
  successors: Shown[];
  /** The states that wait, in the order in which they will be expanded. */
  frontier: Shown[];
  /** Counted from 1. */
  iteration: number;
}

/** The number and the first node of the iteration that holds an expansion. Each begins with a root that comes again. */
function iterationOf(nodes: TreeNode[], order: number): [number, number] {
  let [iteration, first] = [1, 0];
  const roots = new Set<string>();
  nodes.forEach((node, index) => {
    if (node.parent !== null || (node.order ?? Infinity) > order) return;
    if (roots.has(node.backward + node.state)) [iteration, first] = (roots.clear(), [iteration + 1, index]);
    roots.add(node.backward + node.state);
  });
  return [iteration, first];
}

/** Gives each leaf a column, and each node the columns of its leaves. */
function layOut(nodes: Shown[]): void {
  for (const shown of nodes.toReversed()) {
    shown.leaves ||= 1;
    if (shown.parent) shown.parent.leaves += shown.leaves;
  }
  const used = new Map<Shown | undefined, number>();
  for (const shown of nodes) {
    shown.left = (shown.parent?.left ?? 0) + (used.get(shown.parent) ?? 0);
    used.set(shown.parent, (used.get(shown.parent) ?? 0) + shown.leaves);
  }
}

export function snapshot(all: TreeNode[], order: number, rule: Rule): Snapshot | undefined {
  const [iteration, first] = iterationOf(all, order);
  const bound = all.find((node) => node.order === order)?.bound ?? Infinity;
  const isExpanded = (node?: TreeNode): boolean => (node?.order ?? Infinity) <= order;

  function statusOf(node: TreeNode): Status {
    if (isExpanded(node)) return "expanded";
    if (node.order !== null) return "waiting";
    if (rule.isBounded && valueOf(rule, node) > bound - Number(rule.key === "depth")) return "cut";
    return node.repeat && !rule.forgets ? "seen" : "waiting";
  }

  const byIndex = new Map<number | null, Shown>();
  all.forEach((node, index) => {
    const [parent, status] = [byIndex.get(node.parent), statusOf(node)];
    const exists = index >= first && isExpanded(node.parent === null ? node : parent?.node);
    if (!exists || (status === "seen" && parent?.node.order !== order)) return;
    byIndex.set(index, { node, parent, status, left: 0, leaves: 0, depth: parent ? parent.depth + 1 : 0 });
  });
  const nodes = [...byIndex.values()];
  layOut(nodes);

  const current = nodes.find(({ node }) => node.order === order);
  const turn = ({ node }: Shown): number => node.order ?? all.length + valueOf(rule, node);
  const name = ({ node }: Shown): string => node.backward + node.state;
  // A state that was reached again by a shorter way waits only once.
  const taken = new Set(rule.forgets ? [] : nodes.filter(({ status }) => status === "expanded").map(name));
  const frontier = nodes
    .filter(({ status }) => status === "waiting")
    .sort((one, other) => turn(one) - turn(other))
    .filter(
      (shown) =>
        rule.forgets || ((shown.node.order !== null || !taken.has(name(shown))) && taken.add(name(shown))),
    );
  return (
    current && {
      nodes,
      current,
      successors: nodes.filter(({ parent }) => parent === current),
      frontier,
      iteration,
    }
  );
}
