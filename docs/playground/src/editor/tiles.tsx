import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Cell, read, type TilePuzzle } from "slidewise";

import { allCells, cellName, sameCell, sceneOf } from "../board/scene";
import { unlessRefused } from "../puzzle/subject";
import { Button, Select } from "../ui/controls";
import { sizeOf } from "./draft";
import { type EditorProps, Grid } from "./grid";
import { entered, goalName, GOALS, namedGoal, swapped, type TileDraft } from "./tile-draft";

/** Numbers are tapped in, cell after cell. */
export function TileEditor({ draft, onChange, onAccept }: EditorProps<TileDraft>): JSX.Element {
  const [rows, cols] = sizeOf(draft);
  const [layer, setLayer] = useState<"board" | "goal">("board");
  const [picked, setPicked] = useState<Cell>();
  useLayoutEffect(() => setPicked(undefined), [draft, layer]);
  const numbers = draft[layer];
  const at = ({ row, col }: Cell): number | null => numbers[row]?.[col] ?? null;
  const cells = allCells(rows, cols);
  const open = cells.find((cell) => at(cell) === null);
  const cursor = picked ?? open;
  const scene = sceneOf({ ...draft, board: numbers } as TilePuzzle);
  const isWhole = !draft.board.flat().includes(null);
  const reading = useMemo(
    () => (isWhole ? unlessRefused(() => read(JSON.stringify(draft))[0]) : undefined),
    [draft],
  );
  const goal = useMemo(() => goalName(draft), [draft.goal]);

  function onStroke(from: Cell, to: Cell): void {
    if (sameCell(from, to)) setPicked(to);
    else onChange({ ...draft, [layer]: swapped(numbers, from, to) });
  }

  function chooseGoal(name: string): void {
    if (name === "own") setLayer("goal");
    else onChange({ ...draft, goal: namedGoal(name, rows, cols) });
  }

  function guidance(): string {
    if (cursor) return `Tap the number in ${cellName(cursor)}${layer === "goal" ? " of the goal" : ""}.`;
    if (layer === "goal") return "This is the goal. Tap a cell and then its number, or drag a tile.";
    if (!reading) return "A board needs more cells.";
    if (reading.obstacle)
      return "This board has no solution. Please compare it with yours, and check the goal.";
    return "Is it the same as yours? To change a cell, tap it and then its number.";
  }

  return (
    <>
      {scene && (
        <Grid
          scene={scene}
          picked={cursor}
          nameOf={(cell) => (at(cell) === null ? "not entered" : at(cell) === 0 ? "gap" : undefined)}
          onStroke={onStroke}
        />
      )}
      <p class="advice guidance" role="status">
        {guidance()}
      </p>
      <div class="keypad" role="group" aria-label="Numbers">
        {cells.map((_, index) => {
          const tile = (index + 1) % cells.length;
          return (
            <button
              key={tile}
              class={numbers.flat().includes(tile) ? "button used" : "button"}
              aria-disabled={!cursor}
              onClick={() => cursor && onChange({ ...draft, [layer]: entered(numbers, cursor, tile) })}
            >
              {tile || "Gap"}
            </button>
          );
        })}
      </div>
      <div class="pair last">
        <Select
          label="Goal"
          value={layer === "goal" ? "own" : (goal ?? "")}
          options={[
            ...Object.entries(GOALS),
            ...(goal ? [] : [["", "My own"] as const]),
            ["own", "Enter it…"],
          ]}
          onChange={chooseGoal}
        />
        {layer === "goal" ? (
          <Button primary label="Goal is done" onClick={() => setLayer("board")} />
        ) : (
          <Button primary label="Use this puzzle" disabled={!reading} onClick={onAccept} />
        )}
      </div>
    </>
  );
}
