// Between the pictures that the page shows and the pixels that are compared.

import { blankCanvas, loadImage, openPicture, type Picture } from "../ui/picture-file";
import { extent, homography, type Point, type Quad } from "./vision/geometry";
import { type Raster, SummedArea } from "./vision/raster";

const MAX_SIDE = 1600;
const MIN_SIDE = 32;
/** The longer side of a straightened board. */
const SHOWN_SIDE = 720;

export async function openShot(file: File): Promise<Picture> {
  const picture = await openPicture(file, MAX_SIDE);
  if (Math.min(picture.width, picture.height) >= MIN_SIDE) return picture;
  throw new Error(`the picture in ${file.name} is too small or too narrow to show a board`);
}

/** The pixels, with what lies within the `hidden` corners painted over. */
export async function pixelsOf({ address, width, height }: Picture, hidden: Point[] = []): Promise<Raster> {
  const context = blankCanvas(width, height);
  context.drawImage(await loadImage(address), 0, 0);
  for (const { x, y } of hidden) context.lineTo(x, y);
  context.fill();
  return context.getImageData(0, 0, width, height);
}

/** What lies within some corners, as seen from straight above. */
export async function straighten(picture: Picture, corners: Quad): Promise<Picture> {
  const [source, place, size] = [
    new SummedArea(await pixelsOf(picture)),
    homography(corners),
    extent(corners),
  ];
  const scale = Math.min(1, SHOWN_SIDE / Math.max(size.width, size.height));
  const [width, height] = [Math.ceil(size.width * scale), Math.ceil(size.height * scale)];
  const [image, colour] = [new ImageData(width, height), Float32Array.of(0, 0, 0, 255)];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      source.mean(place((x + 0.5) / width, (y + 0.5) / height), 1 / scale, 1 / scale, colour, 0);
      image.data.set(colour, 4 * (y * width + x));
    }
  }
  const context = blankCanvas(width, height);
  context.putImageData(image, 0, 0);
  return { address: context.canvas.toDataURL("image/jpeg", 0.9), width, height };
}
