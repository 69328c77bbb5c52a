// Numbers and messages as people read them.

import type { Metric, StopReason } from "slidewise";

export const METRICS: Record<Metric, string> = {
  step: "One piece, one cell",
  line: "A run of tiles",
  slide: "One piece, straight",
  piece: "One piece, any path",
};

/** Why a search gave up, to follow its subject. */
export const STOPS: Record<StopReason, string> = {
  time: "ran out of time",
  nodes: "reached its limit of states",
  memory: "ran out of memory",
  cancelled: "was stopped",
  hopeless: "cannot finish on a board like this",
  discarded: "dropped every way to the goal",
  goals: "has too many goal positions to start from",
  inconsistent: "needs a consistent heuristic",
};

/** The first use of `Intl` would delay the first answer. */
export function count(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  if (seconds < 0.001) return "< 1 ms";
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** One of the library's messages, which are clauses, as a sentence. */
export function sentence(clause: string): string {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?]$/.test(clause) ? "" : ".");
}
