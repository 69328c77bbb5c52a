// A piece under a finger. Nothing is played until it is let go, so going back takes steps back.

import type { Cell } from "slidewise";

import { displaced, type Piece } from "../board/scene";
import { pieceAt, share, type Stand, type Way, wayAlong, waysOf } from "./ways";

/** The share of a way at which a piece is in the next cell. Over a half, so that it cannot dither. */
const HALFWAY = 0.51;
/** A shorter swipe still moves a piece, if it has gone this share of the way. */
const FLICK = 0.12;

/** A cell that the piece has passed. */
interface Stop extends Stand {
  /** From where the drag began, in cells. */
  offset: Cell;
  /** The steps from the stop before. */
  steps: string[];
  ways: Way[];
}

export interface Drag {
  /** Where the piece is, and the stops that it came by, the latest first. */
  path: [Stop, ...Stop[]];
  /** Whether it has been in another cell. */
  hasLeft: boolean;
  /** From its cell to the finger. */
  rest: Cell;
}

function stop(stand: Stand, piece: Piece | undefined, offset: Cell, steps: string[]): Stop {
  return {
    position: stand.position,
    scene: stand.scene,
    offset,
    steps,
    ways: piece ? waysOf(stand, piece) : [],
  };
}

export function grasped(stand: Stand, piece: Piece): Drag {
  const still = { row: 0, col: 0 };
  return { path: [stop(stand, piece, still, [])], hasLeft: false, rest: still };
}

/** The drag once the finger is so many cells from where it began, however many that makes it pass. */
export function pulled({ path, hasLeft }: Drag, finger: Cell): Drag {
  for (;;) {
    const [{ offset: from, ways }] = path;
    const rest = { row: finger.row - from.row, col: finger.col - from.col };
    const way = wayAlong(ways, rest, HALFWAY);
    if (!way) return { path, hasLeft, rest };
    const to = { row: from.row + way.towards.row, col: from.col + way.towards.col };
    const seen = path.findIndex(({ offset }) => Math.hypot(offset.row - to.row, offset.col - to.col) < 0.01);
    path =
      seen < 0
        ? [stop(way, pieceAt(way.scene, way.to), to, way.steps), ...path]
        : (path.slice(seen) as Drag["path"]);
    hasLeft = true;
  }
}

/** The pieces that stand between two cells. On the way back, those are all that were pushed. */
export function leaning({ path: [here, before], rest }: Drag): { pieces: Piece[]; by: Cell } | undefined {
  const way = wayAlong(here.ways, rest, 0);
  if (!way) return undefined;
  const [{ row, col }, part] = [way.towards, share(way, rest)];
  const isBack =
    before &&
    Math.hypot(here.offset.row + row - before.offset.row, here.offset.col + col - before.offset.col) < 0.01;
  return {
    pieces: displaced(here.scene, (isBack ? before : way).scene),
    by: { row: row * part, col: col * part },
  };
}

/** The steps that letting go makes. */
export function released({ path, hasLeft, rest }: Drag): string[] {
  if (hasLeft) return path.toReversed().flatMap(({ steps }) => steps);
  return wayAlong(path[0].ways, rest, FLICK)?.steps ?? [];
}
