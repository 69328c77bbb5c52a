import type { Point } from "./geometry";
import { clamp } from "./numbers";

/** Pixels as a canvas gives them: red, green, blue and alpha, row by row. */
export type Raster = Pick<ImageData, "width" | "height" | "data">;

/** A summed-area table (Crow, 1984), which gives the mean colour of any box in constant time. */
export class SummedArea {
  readonly width: number;
  readonly height: number;
  /** For each corner between pixels, the totals of the three channels above and left of it. */
  private readonly sums: Int32Array;

  constructor({ width, height, data }: Raster) {
    [this.width, this.height] = [width, height];
    const stride = 3 * (width + 1);
    // Interpolation at the last corners reads one row further, with a weight of zero.
    const sums = (this.sums = new Int32Array(stride * (height + 2) + 3));
    for (let y = 0; y < height; y++) {
      let red = 0;
      let green = 0;
      let blue = 0;
      for (
        let from = 4 * y * width, to = (y + 1) * stride + 3;
        from < 4 * (y + 1) * width;
        from += 4, to += 3
      ) {
        sums[to] = (red += data[from] ?? 0) + (sums[to - stride] ?? 0);
        sums[to + 1] = (green += data[from + 1] ?? 0) + (sums[to + 1 - stride] ?? 0);
        sums[to + 2] = (blue += data[from + 2] ?? 0) + (sums[to + 2 - stride] ?? 0);
      }
    }
  }

  /** Writes the mean colour of a box, which is moved into the picture if it sticks out. */
  mean({ x, y }: Point, width: number, height: number, out: Float32Array, at: number): void {
    const left = Math.max(0, Math.min(x - width / 2, this.width - width));
    const top = Math.max(0, Math.min(y - height / 2, this.height - height));
    const right = Math.min(left + width, this.width);
    const bottom = Math.min(top + height, this.height);
    const area = (right - left) * (bottom - top);
    for (let channel = 0; channel < 3; channel++) {
      const lower = this.total(right, bottom, channel) - this.total(left, bottom, channel);
      const upper = this.total(right, top, channel) - this.total(left, top, channel);
      out[at + channel] = (lower - upper) / area;
    }
  }

  private total(x: number, y: number, channel: number): number {
    const { sums } = this;
    const stride = 3 * (this.width + 1);
    const at = (y | 0) * stride + 3 * (x | 0) + channel;
    const right = x - (x | 0);
    const upper = (sums[at] ?? 0) * (1 - right) + (sums[at + 3] ?? 0) * right;
    const lower = (sums[at + stride] ?? 0) * (1 - right) + (sums[at + stride + 3] ?? 0) * right;
    return upper + (lower - upper) * (y - (y | 0));
  }
}

/** The picture at a whole fraction of its size, each pixel the mean of a square. */
export function reduce(raster: Raster, factor: number): Raster {
  if (factor === 1) return raster;
  const side = (length: number): number => clamp(Math.floor(length / factor), 1, length);
  const [width, height] = [side(raster.width), side(raster.height)];
  const data = new Uint8ClampedArray(4 * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let channel = 0; channel < 3; channel++) {
        let total = 0;
        for (let row = y * factor; row < (y + 1) * factor; row++) {
          const first = 4 * (row * raster.width + x * factor) + channel;
          for (let step = 0; step < factor; step++) total += raster.data[first + 4 * step] ?? 0;
        }
        data[4 * (y * width + x) + channel] = total / (factor * factor);
      }
    }
  }
  return { width, height, data };
}
