// One search, an expansion at a time. The last step is its end.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { RunRecord, SearchTree } from "slidewise";

import { within } from "../address";
import type { TabProps } from "../puzzle/subject";
import { Transport } from "../ui/transport";
import { count, counted, STOPS } from "../ui/words";
import { CloseUp, Path } from "./close-up";
import type { Rule } from "./rules";
import { snapshot, type Snapshot } from "./snapshot";
import { Tree } from "./tree";

function ending({ status, length, stop_reason, stats }: RunRecord): [string, string] {
  const work = counted(stats.expanded, "expansion");
  if (length !== null)
    return ["The goal is reached", `It found a path of ${counted(length, "move")} after ${work}.`];
  if (status === "unsolvable")
    return [
      "There is no solution",
      stats.expanded ? `It proved that after ${work}.` : "That is known without a search.",
    ];
  return [
    "The goal was not reached",
    `It ${STOPS[stop_reason ?? "cancelled"]} after ${work}. A shorter puzzle can be followed to its end.`,
  ];
}

function doing({ current: { node, parent }, successors, iteration }: Snapshot, rule: Rule): string {
  const bound = rule.key === "depth" ? "the depth limit" : "the bound";
  const pass = rule.isBounded ? `In iteration ${iteration}, ${bound} is ${node.bound}. ` : "";
  const which = parent
    ? `A state ${counted(node.g, "move")} from the ${node.backward ? "goal" : "start"}`
    : node.backward
      ? "The goal"
      : "The start";
  return `${pass}${which} gives ${counted(successors.length, "successor")}.`;
}

export function Steps({
  subject,
  state,
  update,
  tree,
  rule,
}: TabProps & { tree: SearchTree; rule: Rule }): JSX.Element {
  const { record, nodes } = tree;
  const kept = useMemo(() => nodes.filter(({ order }) => order).length, [tree]);
  const at = within(state.expansion, kept);
  const isOver = at === kept;
  const now = useMemo(() => snapshot(nodes, Math.min(at + 1, kept), rule), [tree, at]);
  const [title, lead] =
    isOver || !now
      ? ending(record)
      : [`Expansion ${count(at + 1)} of ${count(record.stats.expanded)}`, doing(now, rule)];
  return (
    <div class="halves tracing">
      <section class="card stack" aria-label="Search tree">
        <div class="lead" role="status">
          <h2>{title}</h2>
          <p>{lead}</p>
        </div>
        {now && <Tree snapshot={now} rule={rule} isOver={isOver} />}
        {now && (
          <Transport noun="step" at={at} last={kept} onSeek={(to) => update({ expansion: String(to) })} />
        )}
        {kept < record.stats.expanded && (
          <p class="note">
            The tree holds the first {counted(kept, "expansion")}, and then skips to the end.
          </p>
        )}
      </section>
      {now && (!isOver || record.moves) && (
        <section class="card stack" aria-label="Boards">
          {isOver ? (
            <Path subject={subject} solution={record.moves ?? ""} />
          ) : (
            <CloseUp puzzle={subject.puzzle} snapshot={now} rule={rule} />
          )}
        </section>
      )}
    </div>
  );
}
