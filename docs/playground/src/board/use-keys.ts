import { useRef } from "preact/hooks";

import { type Piece, sameCell } from "./scene";

/** Keys that follow the pieces, in a fixed order, so that each slides and keeps the focus. */
export function useKeys(pieces: Piece[]): [string, Piece][] {
  const last = useRef<[string, Piece][]>([]);
  const alike = last.current.filter(([, { id }]) => !id);
  const stays = (one: Piece, other: Piece): boolean => !other.id && sameCell(one.cells[0], other.cells[0]);
  const moved = alike.filter(([, old]) => !pieces.some((piece) => stays(old, piece)));
  const keyOf = (piece: Piece, index: number): string =>
    piece.id || (alike.find(([, old]) => stays(old, piece)) ?? moved.pop())?.[0] || `tile ${index}`;
  last.current = pieces
    .map((piece, index): [string, Piece] => [keyOf(piece, index), piece])
    .sort(([one], [other]) => one.length - other.length || (one < other ? -1 : 1));
  return last.current;
}
