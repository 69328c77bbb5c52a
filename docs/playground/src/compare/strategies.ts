// Which strategies suit a puzzle, and which are chosen.

import { applicable, catalogue, type Choice } from "slidewise";

import type { State } from "../address";
import type { Subject } from "../puzzle/subject";
import { isInformed } from "./names";

export type Offer = Record<"algorithms" | "heuristics", Choice[]>;

/** The algorithms and heuristics that suit a puzzle. `auto` is among them where it is a heuristic of its own. */
export function suitable({ puzzle, metric }: Subject): Offer {
  const { algorithms, heuristics } = catalogue();
  const named = (strategy: string): string | undefined => applicable(puzzle, [strategy], { metric })[0];
  return {
    algorithms: algorithms.filter(({ name }) => name !== "auto" && named(name)),
    heuristics: heuristics.filter(({ name }) =>
      name === "auto" ? named("astar") === "astar" : named(`astar:${name}`),
    ),
  };
}

/** Each algorithm with each of the heuristics that it can use. With none, the library gives it one. */
export function combined(
  { puzzle, metric }: Subject,
  offer: Offer,
  chosen: Pick<State, "algorithms" | "heuristics">,
): string[] {
  const ticked = (key: keyof Offer): string[] =>
    offer[key].map(({ name }) => name).filter((name) => chosen[key].split(",").includes(name));
  const names = ticked("algorithms").flatMap((algorithm) => {
    const heuristics = isInformed(algorithm) ? ticked("heuristics") : [];
    return heuristics.length > 0 ? heuristics.map((heuristic) => `${algorithm}:${heuristic}`) : algorithm;
  });
  return applicable(puzzle, names, { metric });
}
