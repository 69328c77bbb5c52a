import type { JSX } from "preact";

import { Select } from "../ui/controls";
import { type Draft, emptyBlocks, emptyTiles, MAX_SIDE, resized, sizeOf } from "./draft";

const SIDES = Array.from({ length: MAX_SIDE }, (_, less) => [String(less + 1), String(less + 1)] as const);
/** Each kind's name, and its usual board. */
const KINDS = {
  tiles: ["Numbered tiles", () => emptyTiles(4, 4)],
  blocks: ["Blocks (Klotski)", () => emptyBlocks(5, 4)],
  cars: ["Cars (Rush Hour)", () => emptyBlocks(6, 6, true)],
} as const;

export function Sizes({ draft, onChange }: { draft: Draft; onChange(draft: Draft): void }): JSX.Element {
  const [rows, cols] = sizeOf(draft);
  const resize = (rows: number, cols: number): void => onChange(resized(draft, rows, cols));

  function choose(kind: keyof typeof KINDS): void {
    const hasPieces = draft.family === "blocks" && /[^.]/.test(draft.board.join(""));
    onChange(hasPieces && kind !== "tiles" ? { ...draft, axis_locked: kind === "cars" } : KINDS[kind][1]());
  }

  return (
    <div class="sizes">
      <Select
        label="Kind"
        value={draft.family === "blocks" && draft.axis_locked ? "cars" : draft.family}
        options={Object.entries(KINDS).map(([kind, [name]]) => [kind, name])}
        onChange={(kind) => choose(kind as keyof typeof KINDS)}
      />
      <Select
        label="Rows"
        value={String(rows)}
        options={SIDES}
        onChange={(rows) => resize(Number(rows), cols)}
      />
      <Select
        label="Columns"
        value={String(cols)}
        options={SIDES}
        onChange={(cols) => resize(rows, Number(cols))}
      />
    </div>
  );
}
