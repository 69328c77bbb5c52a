import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { Problem } from "./controls";

interface Props<Part> {
  load(): Promise<Part>;
  /** What is said meanwhile. */
  waiting: string;
  children(part: Part): JSX.Element;
}

/** A part of the page whose code is fetched apart. */
export function Lazy<Part>({ load, waiting, children }: Props<Part>): JSX.Element {
  const [part, setPart] = useState<Part | null>();
  useLayoutEffect(() => void load().then(setPart, () => setPart(null)), []);
  if (part === null) return <Problem message="this part of the page could not be loaded; please reload" />;
  return part ? children(part) : <p class="loading">{waiting}</p>;
}
