// Loads the WebAssembly module, and carries arguments, progress and errors to and from it.

import { load } from "#load";

import type { LimitOptions } from "./options.js";
import type { Progress } from "./records.js";
import init from "./wasm/slidewise.js";

const { memory } = await init({ module_or_path: load() });

/** The bytes that the module holds. WebAssembly returns none, so only the end of its worker frees them. */
export function memoryHeld(): number {
  return memory.buffer.byteLength;
}

/** A puzzle, move or option that makes no sense. A search that reaches a limit is no error. */
export class SlidewiseError extends Error {
  override name = "SlidewiseError";

  /** The line and column are those of the mistake in the puzzle's text, counted from 1. */
  constructor(
    readonly reason: string,
    readonly line?: number,
    readonly column?: number,
  ) {
    super(line ? `line ${line}, column ${column}: ${reason}` : reason);
  }
}

/** JSON would write a typed array as an object, and cannot write a `bigint`. */
function plain(_key: string, value: unknown): unknown {
  return ArrayBuffer.isView(value) && "length" in value ? Array.from(value as Uint8Array, Number) : value;
}

export function text(value: unknown): string {
  if (value === undefined || value === null) throw new SlidewiseError(`an argument is ${value}`);
  return typeof value === "object" ? JSON.stringify(value, plain) : String(value);
}

/** Options as the library takes them: names in kebab case, and values as text. */
export function encode(options: object): string {
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== null);
  const kebab = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return JSON.stringify(given.map(([name, value]) => [kebab(name), text(value)]));
}

/** The value that a function of the module returns as JSON. */
export function answer<T>(call: () => string): T {
  try {
    return JSON.parse(call()) as T;
  } catch (error) {
    if (typeof error !== "string") throw error;
    const { reason, line, column } = JSON.parse(error) as SlidewiseError;
    throw new SlidewiseError(reason, line ?? undefined, column ?? undefined);
  }
}

let isSearching = false;

/** The same for a function that searches. */
export function search<T>(
  { onProgress, ...options }: LimitOptions,
  call: (options: string, listener: { hear(progress: string): boolean }) => string,
): T {
  if (isSearching) throw new SlidewiseError("a search cannot start inside `onProgress`");
  // An exception must not pass through Rust, which would leave the engine locked.
  const thrown: unknown[] = [];
  let goesOn = true;
  const hear = (progress: string): boolean => {
    try {
      goesOn &&= onProgress?.(JSON.parse(progress) as Progress) !== false;
    } catch (error) {
      thrown.push(error);
      goesOn = false;
    }
    return goesOn;
  };
  isSearching = true;
  try {
    const result = answer<T>(() => call(encode(options), { hear }));
    if (thrown.length) throw thrown[0];
    return result;
  } finally {
    isSearching = false;
  }
}
