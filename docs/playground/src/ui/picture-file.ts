// Opens a picture file as a data address, small enough for the tab's storage.

import { count } from "./words";

const MAX_MEGABYTES = 50;
const MAX_MEGAPIXELS = 100;

/** Resolves once the size is known. A browser decodes the pixels only when they are drawn. */
export function loadImage(address: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { onload: () => resolve(image), onerror: reject, src: address });
  });
}

export function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("this browser cannot draw pictures");
  context.imageSmoothingQuality = "high";
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  return context;
}

export interface Picture {
  address: string;
  width: number;
  height: number;
}

/** The picture, with no side longer than `maxSide`. An error's message names the file and the cause. */
export async function openPicture(file: File, maxSide: number): Promise<Picture> {
  const refusal = (reason: string): Error => new Error(`the file ${file.name} ${reason}`);
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw refusal(
      `is too large: it has ${count(Math.ceil(file.size / 1e6))} MB, and the limit is ${MAX_MEGABYTES} MB`,
    );
  }
  const address = URL.createObjectURL(file);
  try {
    const image = await loadImage(address).catch(() => undefined);
    if (!image?.width || !image.height) throw refusal("is not a picture that this browser can open");
    if (image.width * image.height > MAX_MEGAPIXELS * 1e6) {
      const size = `${count(image.width)} × ${count(image.height)} pixels`;
      throw refusal(`is too large: it has ${size}, and the limit is ${MAX_MEGAPIXELS} million`);
    }
    const scale = Math.min(1, maxSide / Math.max(image.width, image.height));
    const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
    const context = blankCanvas(width, height);
    context.drawImage(image, 0, 0, width, height);
    return { address: context.canvas.toDataURL("image/jpeg", 0.95), width, height };
  } finally {
    URL.revokeObjectURL(address);
  }
}
