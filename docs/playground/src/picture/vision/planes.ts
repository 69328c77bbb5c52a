import { Coverage } from "./coverage";
import { edgesOf } from "./edges";
import { homography, isConvex, mapCorners, type Quad, rectangle } from "./geometry";
import { straightened } from "./perspective";
import { type Raster, reduce } from "./raster";

/** One straightened view of the picture. */
export interface Plane {
  vertical: Coverage;
  horizontal: Coverage;
  /** From a rectangle of the view to the picture's pixels. */
  corners(left: number, top: number, right: number, bottom: number): Quad;
}

/** Larger pictures are reduced before their edges are found. */
const MAX_PIXELS = 700_000;

/** The picture as it is, and then each likely straightening of it. */
export function planes(raster: Raster): Plane[] {
  const factor = Math.ceil(Math.sqrt((raster.width * raster.height) / MAX_PIXELS));
  const small = reduce(raster, factor);
  const edges = edgesOf(small);
  const asItIs = { ...edges, corners: rectangle(0, 0, small.width, small.height) };
  return [asItIs, ...straightened(edges)]
    .filter(({ corners }) => isConvex(corners))
    .map(({ vertical, horizontal, corners }) => {
      const place = homography(mapCorners(corners, ({ x, y }) => ({ x: x * factor, y: y * factor })));
      return {
        vertical: new Coverage(vertical),
        horizontal: new Coverage(horizontal),
        corners: (...sides) =>
          mapCorners(rectangle(...sides), ({ x, y }) => place(x / vertical.breadth, y / vertical.length)),
      };
    });
}
