import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";

import { Button } from "../ui/controls";
import type { Picture } from "../ui/picture-file";
import {
  extent,
  type Grid,
  homography,
  isConvex,
  mapCorners,
  type Point,
  type Quad,
  rectangle,
} from "./vision/geometry";
import { clamp, range } from "./vision/numbers";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** The least width and height of a board, in the picture's pixels. */
const MIN_EXTENT = 20;

interface Props {
  picture: Picture;
  grid: Grid;
  onChange(corners: Quad): void;
}

/** A square around some corners, with room to drag them outwards. */
function around(corners: Quad): Point & { side: number } {
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const side = 1.24 * Math.max(right - left, bottom - top);
  return { x: (left + right - side) / 2, y: (top + bottom - side) / 2, side };
}

function through(points: Point[]): string {
  return `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
}

/** A picture under a grid whose corners can be dragged. A finger hides its corner, so a lens shows it. */
export function Corners({ picture: { address, width, height }, grid, onChange }: Props): JSX.Element {
  const [isWhole, setWhole] = useState(false);
  const [drag, setDrag] = useState<{ index: number; pointer: number; from: Point; corners: Quad }>();
  const [svg, id] = [useRef<SVGSVGElement>(null), useId()];
  const whole = rectangle(0, 0, width, height);
  const { x, y, side } = around(isWhole ? whole : grid.corners);
  const corners = drag?.corners ?? grid.corners;

  /** The corners with one moved, unless that would fold the board. */
  function moved(index: number, dx: number, dy: number): Quad | undefined {
    const next = mapCorners(grid.corners, (corner, at) =>
      at === index ? { x: clamp(corner.x + dx, 0, width), y: clamp(corner.y + dy, 0, height) } : corner,
    );
    return isConvex(next) && Math.min(...Object.values(extent(next))) >= MIN_EXTENT ? next : undefined;
  }

  function onPointerDown(event: PointerEvent, index: number): void {
    if (drag) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    setDrag({ index, pointer: event.pointerId, from: { x: event.clientX, y: event.clientY }, corners });
  }

  function reached({ pointerId, clientX, clientY }: PointerEvent): Quad | undefined {
    if (drag?.pointer !== pointerId) return undefined;
    const scale = side / (svg.current?.getBoundingClientRect().width ?? side);
    const [dx, dy] = [(clientX - drag.from.x) * scale, (clientY - drag.from.y) * scale];
    return dx || dy ? (moved(drag.index, dx, dy) ?? drag.corners) : grid.corners;
  }

  function onPointerUp(event: PointerEvent): void {
    const next = reached(event);
    if (next && next !== grid.corners) onChange(next);
  }

  function onKeyDown(event: KeyboardEvent, index: number): void {
    const [arrow, step] = [ARROWS[event.key], side / (event.shiftKey ? 25 : 250)];
    if (!arrow) return;
    event.preventDefault();
    const next = moved(index, arrow.x * step, arrow.y * step);
    if (next) onChange(next);
  }

  const place = homography(corners);
  const lines = [
    ...range(grid.cols + 1).map((col) => through([place(col / grid.cols, 0), place(col / grid.cols, 1)])),
    ...range(grid.rows + 1).map((row) => through([place(0, row / grid.rows), place(1, row / grid.rows)])),
  ].join("");
  const held = drag && corners[drag.index];
  return (
    <div class="corners">
      <svg
        ref={svg}
        viewBox={`${x} ${y} ${side} ${side}`}
        role="group"
        aria-label="Corners"
        onPointerMove={(event) => drag && setDrag({ ...drag, corners: reached(event) ?? drag.corners })}
        onPointerUp={onPointerUp}
        onLostPointerCapture={({ pointerId }) => pointerId === drag?.pointer && setDrag(undefined)}
      >
        <g id={id}>
          <image href={address} width={width} height={height} />
          <path class="outside" d={`${through(whole)}z${through(corners)}z`} />
          <path class="cuts under" d={lines} />
          <path class="cuts" d={lines} />
        </g>
        {corners.map((corner, index) => (
          <g
            key={index}
            class="handle"
            role="button"
            tabindex={0}
            aria-label={`${NAMES[index]} corner`}
            transform={`translate(${corner.x} ${corner.y}) scale(${side / 100})`}
            onPointerDown={(event) => onPointerDown(event, index)}
            onKeyDown={(event) => onKeyDown(event, index)}
          >
            <circle class="reach" r="9" />
            <circle class="knob" r="3.4" />
          </g>
        ))}
      </svg>
      {held ? (
        <svg class="lens" viewBox={`${held.x - side / 16} ${held.y - side / 16} ${side / 8} ${side / 8}`}>
          <use href={`#${id}`} />
        </svg>
      ) : (
        <Button label={isWhole ? "Zoom in" : "Zoom out"} onClick={() => setWhole(!isWhole)} />
      )}
    </div>
  );
}
