import type { JSX } from "preact";
import type { Cell, Puzzle } from "slidewise";

import { Board } from "../board/board";
import { allCells, graphScene, type Scene, sceneOf } from "../board/scene";

/** The position that a trace describes. */
function placed(puzzle: Puzzle, rows: string[]): Scene | undefined {
  const words = rows.map((row) => row.split(" "));
  switch (puzzle.family) {
    case "tiles": {
      const tile = (word: string): number => (puzzle.labels ? puzzle.labels.indexOf(word) + 1 : Number(word));
      return sceneOf({ ...puzzle, board: words.map((row) => row.map(tile)) });
    }
    case "blocks":
      return sceneOf({ ...puzzle, board: rows });
    case "graph":
      return graphScene(puzzle, words);
    case "corner": {
      const where = (symbol: string): Cell[] =>
        allCells(puzzle.rows, puzzle.cols).filter(({ row, col }) => rows[row]?.[col] === symbol);
      return sceneOf({ ...puzzle, marked: where("X")[0] ?? puzzle.marked, blanks: where(".") });
    }
  }
}

export function TracedState({ puzzle, state }: { puzzle: Puzzle; state: string }): JSX.Element {
  const rows = state.split("/");
  const scene = placed(puzzle, rows);
  return scene ? <Board scene={scene} label="State" /> : <pre>{rows.join("\n")}</pre>;
}
