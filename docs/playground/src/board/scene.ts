// A puzzle's JSON as things to draw. Nothing here knows the rules, so the editor's drafts draw too.

import type { BlockPuzzle, Cell, CornerPuzzle, GraphPuzzle, Puzzle, TilePuzzle } from "slidewise";

import { type Exit, exitOf } from "./exit";
import { type Floor, floorOf } from "./floor";

export interface Piece {
  /** The same for as long as the piece is moved about. It is empty for look-alike tiles. */
  id: string;
  face: string;
  name: string;
  /** In reading order. */
  cells: [Cell, ...Cell[]];
  colour: string;
  /** A numbered tile's cell in the goal. */
  home?: Cell;
}

export interface Scene {
  rows: number;
  cols: number;
  pieces: Piece[];
  /** Outlines of where pieces must end. */
  targets: Piece[];
  walls: Cell[];
  gates: Cell[];
  exit?: Exit;
  /** For the family `graph`. Its rows and columns are then places on the page, and need not be whole. */
  floor?: Floor;
}

/** Beyond this, tiles are too small to read. */
const MAX_CELLS = 1024;
/** For what has to reach the goal, and nothing else. Each piece shares one with its outline. */
const HEROES = ["#ff6b5e", "#ffb020", "#2fd08a", "#f77fdc", "#4aa8ff", "#c8e04a", "#b08cff", "#3fdde6"];
const [HERO = ""] = HEROES;
const PLAIN = "#8fb3e8";
const UNNAMED = "#aab1c4";
const NO_TILE = [".", "#", "*"];
const KINDS = ["#6cb8f5", "#ffd166", "#6fdcb0", "#b5a0fa", "#e9e2d0", "#5fd3e0", "#bfe072", "#e3b5e8"];

export function sameCell(one: Cell, other: Cell): boolean {
  return one.row === other.row && one.col === other.col;
}

export function cellName({ row, col }: Cell): string {
  return `row ${row + 1}, column ${col + 1}`;
}

export function allCells(rows: number, cols: number): Cell[] {
  return Array.from({ length: rows * cols }, (_, at) => ({ row: Math.floor(at / cols), col: at % cols }));
}

/** The scene of a puzzle, unless it is too large. */
export function sceneOf(puzzle: Puzzle): Scene | undefined {
  switch (puzzle.family) {
    case "tiles":
      return puzzle.board.flat().length <= MAX_CELLS ? tiles(puzzle) : undefined;
    case "blocks":
      return puzzle.board.join("").length <= MAX_CELLS ? blocks(puzzle) : undefined;
    case "corner":
      return puzzle.rows * puzzle.cols <= MAX_CELLS ? corner(puzzle) : undefined;
    case "graph":
      return graphScene(puzzle, puzzle.board);
  }
}

/** The goal as a scene of its own. */
export function goalOf(puzzle: Puzzle): Scene | undefined {
  if (puzzle.family === "graph") return { ...graphScene(puzzle, puzzle.goal), targets: [] };
  if (puzzle.family === "tiles") return sceneOf({ ...puzzle, board: puzzle.goal });
  const scene = sceneOf(puzzle);
  return scene && { ...scene, pieces: scene.targets, targets: [] };
}

/** Where a cell is, in words. */
export function placeName({ floor }: Scene, cell: Cell): string {
  const spot = floor?.spots.find(({ at }) => sameCell(at, cell));
  return spot && floor?.form === "disc" ? `cell ${spot.name}` : cellName(spot?.place ?? cell);
}

/** The pieces of one scene that do not stand in the same place in another. */
export function displaced(scene: Scene, other: Scene): Piece[] {
  const place = ({ id, cells: [{ row, col }] }: Piece): string => `${id} ${row} ${col}`;
  const places = new Set(other.pieces.map(place));
  return scene.pieces.filter((piece) => !places.has(place(piece)));
}

/** The pieces of some tiles, by the numbers that a tile puzzle's board gives them. */
export function numbered(puzzle: Puzzle, numbers: number[]): Piece[] {
  if (puzzle.family !== "tiles" || numbers.length === 0) return [];
  const isMeant = ({ cells: [{ row, col }] }: Piece): boolean =>
    numbers.includes(puzzle.board[row]?.[col] ?? 0);
  return sceneOf(puzzle)?.pieces.filter(isMeant) ?? [];
}

function cellsByValue<T>(grid: T[][]): Map<T, Piece["cells"]> {
  const found = new Map<T, Piece["cells"]>();
  grid.forEach((values, row) =>
    values.forEach((value, col) => found.get(value)?.push({ row, col }) ?? found.set(value, [{ row, col }])),
  );
  return found;
}

function empty(rows: number, cols: number): Scene {
  return { rows, cols, pieces: [], targets: [], walls: [], gates: [] };
}

function tiles({ board, goal, labels }: TilePuzzle): Scene {
  const scene = empty(board.length, board[0]?.length ?? 0);
  const homes = cellsByValue(goal);
  for (const [tile, cells] of cellsByValue(board)) {
    const home = homes.get(tile)?.[0];
    if (tile === 0 || !home) continue;
    const face = labels?.[tile - 1] ?? String(tile);
    const colour = inSpectrum(home.row * scene.cols + home.col, scene.rows * scene.cols);
    scene.pieces.push({ id: face, face, name: `tile ${face}`, cells, colour, home });
  }
  return scene;
}

/** A solved board is one sweep through the spectrum. */
function inSpectrum(place: number, count: number): string {
  return `oklch(0.82 0.125 ${25 + (280 * place) / count})`;
}

/** The tiles of `labels`, which is the puzzle's board or its goal. Those that the goal names are coloured. */
export function graphScene(puzzle: GraphPuzzle, labels: string[][]): Scene {
  const floor = floorOf(puzzle);
  const named = [...new Set(puzzle.goal.flat())].filter((label) => !NO_TILE.includes(label));
  const piecesOf = (grid: string[][]): Piece[] =>
    floor.spots.flatMap(({ at, place }): Piece[] => {
      const face = grid[place.row]?.[place.col] ?? ".";
      const isAlone = grid.flat().filter((label) => label === face).length === 1;
      const colour = named.includes(face) ? inSpectrum(named.indexOf(face), named.length) : UNNAMED;
      const name = face === "*" ? "anything" : `tile ${face}`;
      return face === "." ? [] : [{ id: isAlone ? face : "", face, name, cells: [at], colour }];
    });
  const isPartial = puzzle.goal.flat().includes("*");
  const targets = isPartial ? piecesOf(puzzle.goal).filter(({ face }) => face !== "*") : [];
  return { ...empty(floor.rows, floor.cols), floor, pieces: piecesOf(labels), targets };
}

function blocks(puzzle: BlockPuzzle): Scene {
  const grid = puzzle.board.map((row) => [...row]);
  const board = cellsByValue(grid);
  const goal = cellsByValue(puzzle.goal.map((row) => [...row]));
  const shape = (cells: Piece["cells"]): string =>
    cells.map(({ row, col }) => [row - cells[0].row, col - cells[0].col]).join(" ");
  const piecesOf = (labels: typeof board): Piece[] =>
    [...labels]
      .filter(([label]) => !".#-".includes(label))
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([label, cells]) => ({ id: label, face: label, name: `piece ${label}`, cells, colour: HERO }));

  const role = ({ id, cells }: Piece): string => (puzzle.match_shape ? shape(cells) : id);
  const roles = [...new Set(piecesOf(goal).map(role))];
  const hero = (piece: Piece): Piece => ({
    ...piece,
    colour: HEROES[roles.indexOf(role(piece)) % HEROES.length] ?? HERO,
  });
  // Where any piece of its shape will do, an outline has no letter.
  const targets = piecesOf(goal).map((target) => ({
    ...hero(target),
    face: puzzle.match_shape ? "" : target.face,
  }));
  const kinds: string[] = [];
  const pieces = piecesOf(board).map((piece) => {
    if (roles.includes(role(piece))) return hero(piece);
    if (roles.length > 1) return { ...piece, colour: UNNAMED };
    // Like pieces share a colour, except that a jam of two kinds of car would be dull.
    const kind = puzzle.axis_locked ? piece.id : shape(piece.cells);
    if (!kinds.includes(kind)) kinds.push(kind);
    return { ...piece, colour: KINDS[kinds.indexOf(kind) % KINDS.length] ?? PLAIN };
  });
  const gates = [...(board.get("-") ?? []), ...(puzzle.gates ?? [])];
  const [rows, cols] = [grid.length, grid[0]?.length ?? 0];
  const [car, other] = targets;
  const exit = puzzle.axis_locked && car && !other ? exitOf(car.cells, rows, cols) : undefined;
  return { rows, cols, pieces, targets, gates, exit, walls: board.get("#") ?? [] };
}

function corner({ rows, cols, marked, blanks }: CornerPuzzle): Scene {
  const star = (cell: Cell): Piece => ({
    id: "★",
    face: "★",
    name: "marked tile",
    cells: [cell],
    colour: HERO,
  });
  const pieces = allCells(rows, cols)
    .filter((cell) => !blanks.some((blank) => sameCell(blank, cell)))
    .map((cell): Piece =>
      sameCell(cell, marked) ? star(cell) : { id: "", face: "", name: "tile", cells: [cell], colour: PLAIN },
    );
  return { ...empty(rows, cols), pieces, targets: [star({ row: rows - 1, col: cols - 1 })] };
}
