import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { picture, type Puzzle } from "slidewise";

import { unlessRefused } from "../puzzle/subject";
import { Board, type Marks } from "./board";
import { sceneOf } from "./scene";

/** A picture without moves has no use for its progress bar. */
const STILL = "g:has(> svg > #count) { display: none }";

interface Props extends Marks {
  puzzle: Puzzle;
  label: string;
}

/** Any puzzle, to look at. The library draws those that are too large for a scene. */
export function Position({ puzzle, label, ...marks }: Props): JSX.Element {
  const scene = useMemo(() => sceneOf(puzzle), [puzzle]);
  if (scene) return <Board scene={scene} label={label} {...marks} />;
  const svg = unlessRefused(() => picture(puzzle))?.replace("</style>", `${STILL}</style>`);
  if (!svg) return <p class="muted">This board is too large to draw.</p>;
  return <img class="board drawn" alt={label} src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />;
}
