import type { ComponentChildren, JSX } from "preact";

import { cellName } from "../board/scene";
import type { Cut } from "./work";

export interface Mark {
  /** How it is drawn: a class of `picture.css`. */
  look?: string;
  badge?: ComponentChildren;
  /** The same for a screen reader. */
  words?: string;
}

interface Props {
  cut: Cut;
  label: string;
  /** The piece in each cell. */
  cells: number[];
  /** How the gap is drawn: as a hole, as it was seen, or as the finished picture's piece, dimmed or not. */
  gapAs: "hole" | "seen" | "missing" | "filled";
  markOf?(piece: number): Mark | undefined;
  /** The piece that waits for a second one. */
  picked?: number;
  onPress?(piece: number): void;
}

export function nameOfCell(cell: number, cols: number): string {
  return cellName({ row: Math.floor(cell / cols), col: cell % cols });
}

/** The user's own pieces. Each keeps its element, so that it slides to a new cell. */
export function Pieces({ cut, label, cells, gapAs, markOf, picked, onPress }: Props): JSX.Element {
  const { rows, cols, pieces, goal, match } = cut;
  const style = {
    "--rows": rows,
    "--cols": cols,
    "--aspect": pieces.width / pieces.height,
    "--pieces": `url(${pieces.address})`,
    "--goal": goal ? `url(${goal.address})` : "none",
  };
  return (
    <div class="pieces" style={style} role="group" aria-label={label}>
      {cells.map((_, piece) => {
        const cell = cells.indexOf(piece);
        const { look = "", badge, words } = markOf?.(piece) ?? {};
        const isGap = piece === match.gap;
        const source = isGap && gapAs !== "seen" ? cell : piece;
        const name = [isGap ? "gap" : `piece ${piece + 1}`, nameOfCell(cell, cols), words];
        return (
          <button
            key={piece}
            class={`${isGap ? gapAs : ""} ${look}`}
            style={{
              translate: `${100 * (cell % cols)}% ${100 * Math.floor(cell / cols)}%`,
              backgroundPosition: `${(100 * (source % cols)) / (cols - 1)}% ${(100 * Math.floor(source / cols)) / (rows - 1)}%`,
            }}
            aria-label={name.filter(Boolean).join(", ")}
            aria-pressed={picked === undefined ? undefined : piece === picked}
            disabled={!onPress}
            onClick={() => onPress?.(piece)}
          >
            {badge && <span>{badge}</span>}
          </button>
        );
      })}
    </div>
  );
}
