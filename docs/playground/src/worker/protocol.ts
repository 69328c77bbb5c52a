// What the page and a worker say to each other.

import type * as slidewise from "slidewise";

export type Tasks = Pick<
  typeof slidewise,
  "solve" | "hint" | "scramble" | "generate" | "compare" | "searchTree"
>;

export interface Request {
  task: keyof Tasks;
  /** The arguments before the options. */
  inputs: unknown[];
  options: object;
}

/** `held` is the worker's memory in bytes. It is absent if the worker cannot be used again. */
export type Reply =
  | { kind: "progress"; progress: slidewise.Progress }
  | { kind: "result"; result: unknown; held: number }
  | { kind: "error"; message: string; held?: number };
