import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Move, Puzzle } from "slidewise";

import type { Marks } from "../board/board";
import { after } from "../board/moves";
import { Position } from "../board/position";
import { numbered } from "../board/scene";
import { stepsOf } from "./answer";

/** A little more than a piece takes to slide one cell. */
const STEP_MILLISECONDS = 120;

interface Props {
  puzzle: Puzzle;
  moves: Move[];
  shown: number;
  /** The marks of the next move. */
  next?: Marks;
  /** The numbers of the tiles that earlier stages have placed. */
  finished?: number[];
}

/** The board after some of the moves. A single move is followed cell by cell, round its corners. */
export function Player({ puzzle, moves, shown, next, finished = [] }: Props): JSX.Element {
  const steps = useMemo(() => stepsOf(moves), [moves]);
  const lengthOf = (index: number): number => moves[index]?.steps.length ?? 0;
  const wanted = stepsOf(moves.slice(0, shown)).length;
  const [reached, setReached] = useState(wanted);
  const [before, beyond] = [wanted - lengthOf(shown - 1), wanted + lengthOf(shown)];
  // The first step of a move is made at once, and so is a jump.
  const isJump = reached < before || reached > beyond;
  const sets = reached === before || reached === beyond;
  const made = isJump ? wanted : reached + (sets ? Math.sign(wanted - reached) : 0);
  useEffect(() => {
    if (made === wanted) return setReached(wanted);
    const timer = setTimeout(() => setReached(made + Math.sign(wanted - made)), STEP_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [made, wanted]);
  const position = useMemo(() => after(puzzle, steps.slice(0, made)), [steps, made]);
  const { marked, ghosts, towards } = (made === wanted && next) || {};
  return (
    <Position
      puzzle={position}
      label={shown ? `After move ${shown}` : "Start"}
      {...{ marked, ghosts, towards }}
      dimmed={numbered(position, finished)}
      isWon={made > 0 && made === steps.length}
    />
  );
}
