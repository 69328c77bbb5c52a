import type { JSX } from "preact";

import { counted } from "../ui/words";
import { type Rule, valueOf } from "./rules";
import type { Shown, Snapshot } from "./snapshot";

const [WIDTH, HEIGHT, MARGIN] = [400, 280, 18];
/** A smaller disc has no room for a number. */
const LABELLED = 6.5;
const LOOKS = {
  current: "being expanded",
  new: "new",
  expanded: "expanded",
  waiting: "waiting",
  dropped: "dropped",
  solution: "the path",
};
type Look = keyof typeof LOOKS;

interface Props {
  snapshot: Snapshot;
  rule: Rule;
  /** Whether the search is over, so that the path is shown in place of the last expansion. */
  isOver: boolean;
}

/** The whole search tree, which shrinks to fit as it grows. */
export function Tree({ snapshot: { nodes, current }, rule, isOver }: Props): JSX.Element {
  const leaves = nodes.reduce((most, { left, leaves }) => Math.max(most, left + leaves), 1);
  const depth = nodes.reduce((most, { depth }) => Math.max(most, depth), 1);
  const [across, down] = [
    Math.min(60, (WIDTH - MARGIN) / leaves),
    Math.min(60, (HEIGHT - 2 * MARGIN) / depth),
  ];
  const radius = Math.max(1.4, Math.min(15, 0.46 * across, 0.42 * down));
  const x = (shown: Shown): number => WIDTH / 2 + across * (shown.left + shown.leaves / 2 - leaves / 2);
  const y = (shown: Shown): number => MARGIN + down * shown.depth;
  const at = (shown: Shown): string => `${x(shown).toFixed(1)} ${y(shown).toFixed(1)}`;

  function lookOf(shown: Shown): Look {
    if (isOver && shown.node.on_solution) return "solution";
    if (!isOver && shown === current) return "current";
    if (shown.status === "seen" || shown.status === "cut") return "dropped";
    return !isOver && shown.parent === current ? "new" : shown.status;
  }

  // One path for each look keeps a tree of thousands quick. What stands out comes last, and is never tiny.
  const layers = (["dropped", "waiting", "expanded", "new", "current", "solution"] as const)
    .map((look, rank) => ({
      look,
      size: rank < 3 ? radius : Math.max(radius, 4),
      some: nodes.filter((shown) => lookOf(shown) === look),
    }))
    .filter(({ some }) => some.length > 0);
  const edges = (some: Shown[]): string =>
    some.map((shown) => (shown.parent ? `M${at(shown.parent)}L${at(shown)}` : "")).join("");
  return (
    <figure class="tree">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`The search tree, of ${counted(nodes.length, "node")}`}
      >
        {layers.map(({ look, some }) => (
          <path key={look} class={`edges ${look}`} d={edges(some)} />
        ))}
        {layers.map(({ look, size, some }) => (
          <g key={look} class={look} font-size={size * 1.15}>
            <path stroke-width={2 * size} d={some.map((shown) => `M${at(shown)}h.01`).join("")} />
            {radius >= LABELLED &&
              some.map((shown, index) => (
                <text key={index} x={x(shown)} y={y(shown) + size * 0.4}>
                  {valueOf(rule, shown.node)}
                </text>
              ))}
          </g>
        ))}
      </svg>
      <figcaption class="note">
        {layers.toReversed().map(({ look }) => (
          <span key={look} class={look}>
            {LOOKS[look]}
          </span>
        ))}
        {radius >= LABELLED && `Numbers: ${rule.key}`}
      </figcaption>
    </figure>
  );
}
