// What the editor can keep of a text that the library refuses, so that one typo costs one cell.

import { type Draft, emptyBlocks, emptyTiles, MAX_SIDE, resized } from "./draft";

const GAP = /^([-_.*x]+|none|null)$/i;
/** More text than this is no board that the editor could show. */
const MAX_CHARACTERS = 2000;

/** The length that most rows have. */
function usualLength(rows: { length: number }[]): number {
  const votes = ({ length }: { length: number }): number =>
    rows.filter((row) => row.length === length).length;
  return rows.reduce((best, row) => (votes(row) > votes(best) ? row : best), rows[0] ?? "").length;
}

function linesOf(text: string): string[] {
  const lines = text.split(/[\n/;]|\]\s*,?\s*\[/).map((line) => line.trim());
  return lines.filter((line) => line && !line.includes(":"));
}

/** A flat list of about a square number of words is taken as that square. */
function squared(words: string[]): string[][] {
  const side = Math.round(Math.sqrt(words.length));
  return Array.from({ length: side }, (_, row) => words.slice(row * side, (row + 1) * side));
}

export function salvaged(text: string): Draft | undefined {
  if (text.length > MAX_CHARACTERS) return undefined;
  const [lines = [], goal = []] = text.split(/goal:/i).map(linesOf);
  const words = lines
    .map((line) => line.split(/[\s,|[\]()]+/).filter(Boolean))
    .filter((row) => row.length > 0);
  const isTiles = words.flat().filter((word) => /^\d\d?$/.test(word)).length > words.flat().length / 2;
  const grid = isTiles && words.length === 1 ? squared(words.flat()) : words;
  const [rows, cols] = [grid.length, usualLength(isTiles ? grid : lines)];
  if (Math.min(rows, cols) < 2 || Math.max(rows, cols) > MAX_SIDE) return undefined;
  if (isTiles) {
    const board = grid.map((row) => row.map((word) => (GAP.test(word) ? 0 : Number(word))));
    return resized({ ...emptyTiles(rows, cols), board }, rows, cols);
  }
  if (words.some((row) => row.length > 1)) return undefined;
  const plain = (grid: string[]): string[] =>
    grid.map((row) => row.replace(/[^\w#-]|_/gu, ".").slice(0, cols));
  const empty = emptyBlocks(rows, cols, /axis:\s*locked/i.test(text));
  return resized({ ...empty, board: plain(lines), goal: plain(goal) }, rows, cols);
}
