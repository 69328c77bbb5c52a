import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Cell } from "slidewise";

import { Board, FRAME } from "../board/board";
import { UNIT } from "../board/outline";
import { allCells, cellName, sameCell, type Scene } from "../board/scene";

export interface EditorProps<Draft> {
  draft: Draft;
  onChange(draft: Draft): void;
  onAccept(): void;
}

interface Props {
  scene: Scene;
  /** A cell that waits for the next tap. */
  picked?: Cell;
  /** Whether a drag covers the cells between its ends, rather than going from one to the other. */
  drawsRectangles?: boolean;
  /** What a cell without a piece is, if not just empty. */
  nameOf?(cell: Cell): string | undefined;
  /** A drag, or Shift and an arrow key. A tap or Enter begins and ends on one cell. */
  onStroke(from: Cell, to: Cell): void;
}

/** The cells of the rectangle with these corners. */
export function rectangle(one: Cell, other: Cell): Cell[] {
  const [top, left] = [Math.min(one.row, other.row), Math.min(one.col, other.col)];
  const cells = allCells(Math.abs(one.row - other.row) + 1, Math.abs(one.col - other.col) + 1);
  return cells.map(({ row, col }) => ({ row: top + row, col: left + col }));
}

/** A board under a grid of buttons, one for each cell. */
export function Grid({ scene, picked, drawsRectangles, nameOf, onStroke }: Props): JSX.Element {
  const { rows, cols } = scene;
  const cells = allCells(rows, cols);
  const [focus, setFocus] = useState(0);
  const pressed = useRef<{ pointerId: number; from: Cell } | undefined>(undefined);
  const [covered, setCovered] = useState<Cell[]>([]);

  /** The nearest cell, for a finger that has slipped off the board. */
  function cellUnder({ currentTarget, clientX, clientY }: PointerEvent): Cell {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    const place = (share: number, count: number): number =>
      Math.max(0, Math.min(Math.floor(share * count), count - 1));
    return { row: place((clientY - top) / height, rows), col: place((clientX - left) / width, cols) };
  }

  function onPointerDown(event: PointerEvent): void {
    if (!event.isPrimary || event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    pressed.current = { pointerId: event.pointerId, from: cellUnder(event) };
    onPointerMove(event);
  }

  function onPointerMove(event: PointerEvent): void {
    if (pressed.current?.pointerId !== event.pointerId) return;
    const [from, to] = [pressed.current.from, cellUnder(event)];
    setCovered(drawsRectangles ? rectangle(from, to) : [from, to]);
  }

  function onPointerEnd(event: PointerEvent): void {
    if (pressed.current?.pointerId !== event.pointerId) return;
    if (event.type === "pointerup") onStroke(pressed.current.from, cellUnder(event));
    pressed.current = undefined;
    setCovered([]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const to = focus + ({ ArrowUp: -cols, ArrowDown: cols, ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? NaN);
    const [from, cell] = [cells[focus], cells[to]];
    if (!from || !cell || (from.row !== cell.row && from.col !== cell.col)) return;
    event.preventDefault();
    (event.currentTarget as Element).querySelectorAll("button")[to]?.focus();
    if (event.shiftKey) onStroke(from, cell);
  }

  function content(cell: Cell): string {
    const covers = (others: Cell[]): boolean => others.some((other) => sameCell(cell, other));
    const floor = covers(scene.walls) ? "wall" : covers(scene.gates) ? "gate" : (nameOf?.(cell) ?? "empty");
    const target = scene.targets.find(({ cells }) => covers(cells));
    return (
      (scene.pieces.find(({ cells }) => covers(cells))?.name ?? floor) +
      (target ? `, goal of ${target.name}` : "")
    );
  }

  const [width, height] = [cols * UNIT + 2 * FRAME, rows * UNIT + 2 * FRAME];
  const inset = `${(100 * FRAME) / height}% ${(100 * FRAME) / width}%`;
  return (
    <div class="fit room">
      <div class="grid" style={{ "--aspect": width / height, "--cols": cols, "--rows": rows }}>
        <Board scene={scene} label="Draft" />
        <div
          role="group"
          aria-label="Cells"
          style={{ inset }}
          {...{ onPointerDown, onPointerMove, onKeyDown }}
          onPointerUp={onPointerEnd}
          onPointerCancel={onPointerEnd}
        >
          {cells.map((cell, index) => (
            <button
              key={index}
              class={covered.some((other) => sameCell(cell, other)) ? "covered" : undefined}
              tabindex={index === Math.min(focus, cells.length - 1) ? 0 : -1}
              aria-label={`${cellName(cell)}: ${content(cell)}`}
              aria-pressed={picked && sameCell(cell, picked)}
              onFocus={() => setFocus(index)}
              // A pointer's clicks, which have a count, were handled when it was lifted.
              onClick={({ detail }) => detail || onStroke(cell, cell)}
            />
          ))}
        </div>
      </div>
    </div>
  );
}
