export interface Point {
  x: number;
  y: number;
}

/** Corners, clockwise from the top left. */
export type Quad = [Point, Point, Point, Point];

export interface Size {
  rows: number;
  cols: number;
}

/** Where a board is in a picture, and how it is cut. Cells are numbered in reading order. */
export interface Grid extends Size {
  corners: Quad;
}

export const MIN_SIDE = 2;
export const MAX_SIDE = 10;

export function rectangle(left: number, top: number, right: number, bottom: number): Quad {
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}

export function mapCorners([a, b, c, d]: Quad, move: (corner: Point, index: number) => Point): Quad {
  return [move(a, 0), move(b, 1), move(c, 2), move(d, 3)];
}

function distance(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/** Whether each corner is within a distance of its counterpart. */
export function areNear(one: Quad, other: Quad, limit: number): boolean {
  return one.every((corner, index) => distance(corner, other[index] ?? corner) < limit);
}

/** The mean lengths of opposite sides. */
export function extent([a, b, c, d]: Quad): { width: number; height: number } {
  return { width: (distance(a, b) + distance(d, c)) / 2, height: (distance(a, d) + distance(b, c)) / 2 };
}

/** Whether the corners go clockwise round a convex shape, as those of any view of a board do. */
export function isConvex(quad: Quad): boolean {
  return quad.every((a, index) => {
    const [b = a, c = a] = [quad[(index + 1) % 4], quad[(index + 2) % 4]];
    return (b.x - a.x) * (c.y - b.y) > (b.y - a.y) * (c.x - b.x);
  });
}

/** The perspective map from the unit square to a quadrilateral (Heckbert, 1989). */
export function homography([a, b, c, d]: Quad): (u: number, v: number) => Point {
  const [skewX, skewY] = [a.x - b.x + c.x - d.x, a.y - b.y + c.y - d.y];
  const determinant = (b.x - c.x) * (d.y - c.y) - (d.x - c.x) * (b.y - c.y);
  const g = (skewX * (d.y - c.y) - (d.x - c.x) * skewY) / determinant;
  const h = ((b.x - c.x) * skewY - skewX * (b.y - c.y)) / determinant;
  const [xu, xv] = [b.x * (1 + g) - a.x, d.x * (1 + h) - a.x];
  const [yu, yv] = [b.y * (1 + g) - a.y, d.y * (1 + h) - a.y];
  return (u, v) => {
    const scale = 1 / (g * u + h * v + 1);
    return { x: (xu * u + xv * v + a.x) * scale, y: (yu * u + yv * v + a.y) * scale };
  };
}
