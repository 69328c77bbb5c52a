// Taps, drags and keys on the board.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Cell, Puzzle } from "slidewise";

import type { Handlers } from "../board/board";
import { UNIT } from "../board/outline";
import type { Piece, Scene } from "../board/scene";
import { type Drag, grasped, leaning, pulled, released } from "./drag";
import { DIRECTIONS, type Stand, stepsOf, type Way, wayAlong, waysOf } from "./ways";

const ARROWS: Partial<Record<string, keyof typeof DIRECTIONS>> = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
};
/** A pointer that strays no farther has tapped. */
const TAP_PIXELS = 7;
/** An arrow key takes a way that it covers by more than this share. */
const AIM = 0.1;

export interface Gestures {
  /** The board as it is to be drawn, with the piece that is held. */
  scene: Scene;
  held?: { pieces: Piece[]; by: Cell };
  isDragging: boolean;
  handlers: (piece: Piece) => Handlers;
  /** A piece that was tapped and has several ways, for the player to choose among. */
  choice?: { piece: Piece; ways: Way[] };
}

export function useGestures(stand: Stand, play: (steps: string[]) => void): Gestures {
  const { position } = stand;
  const [drag, setDrag] = useState<Drag>();
  const [offer, setOffer] = useState<{ position: Puzzle; piece: Piece; ways: Way[] }>();
  /** Ends the drag that is under way, if there is one. */
  const cancel = useRef<(() => void) | undefined>(undefined);
  useLayoutEffect(() => () => cancel.current?.(), [position]);

  function make(steps: string[] = []): void {
    if (steps.length > 0) play(steps);
  }

  function tap(piece: Piece): void {
    const ways = waysOf(stand, piece);
    if (ways.length === 1) make(ways[0]?.steps);
    else setOffer({ position, piece, ways });
  }

  function grasp(piece: Piece, down: PointerEvent): void {
    if (cancel.current || !down.isPrimary || down.button !== 0) return;
    const cellPixels = UNIT * ((down.currentTarget as SVGElement).ownerSVGElement?.getScreenCTM()?.a ?? 1);
    const listeners = new AbortController();
    const end = (cancel.current = () => (listeners.abort(), setDrag((cancel.current = undefined))));
    let [current, isTap] = [grasped(stand, piece), true];

    function follow({ type, pointerId, clientX, clientY }: PointerEvent): void {
      if (pointerId !== down.pointerId) return;
      if (type === "pointercancel") return end();
      const [x, y] = [clientX - down.clientX, clientY - down.clientY];
      isTap &&= Math.hypot(x, y) <= TAP_PIXELS;
      current = pulled(current, { row: y / cellPixels, col: x / cellPixels });
      if (type === "pointermove") return setDrag(current);
      end();
      if (isTap) tap(piece);
      else make(released(current));
    }

    setOffer(undefined);
    for (const type of ["pointermove", "pointerup", "pointercancel"] as const) {
      addEventListener(type, follow, { signal: listeners.signal });
    }
  }

  useLayoutEffect(() => {
    /** Among tiles an arrow key says enough, so it works without a tile in focus. */
    function onKey(event: KeyboardEvent): void {
      const way = ARROWS[event.key];
      const isTaken =
        event.altKey || event.metaKey || (event.target as Element).closest("input, textarea, select, dialog");
      if (!way || isTaken || position.family !== "tiles") return;
      event.preventDefault();
      make(stepsOf(position, way));
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const handlers = (piece: Piece): Handlers => ({
    onPointerDown: (event) => grasp(piece, event),
    onKeyDown(event) {
      const way = position.family === "tiles" ? undefined : ARROWS[event.key];
      if (!way && event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (way) make(wayAlong(waysOf(stand, piece), DIRECTIONS[way], AIM)?.steps);
      else tap(piece);
    },
  });
  return {
    scene: (drag?.path[0] ?? stand).scene,
    held: drag && leaning(drag),
    isDragging: Boolean(drag),
    handlers,
    choice: offer?.position === position && offer.ways.length > 0 ? offer : undefined,
  };
}
