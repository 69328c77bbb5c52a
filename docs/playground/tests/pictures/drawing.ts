import { Random } from "./random";
import { fill, gradient, sheet } from "./screenshot";

/** A landscape: a sky, which is plain in every third one, above hills and scattered shapes. */
export function drawLandscape(seed: number) {
  const random = new Random(-seed);
  const [width, height] = [800, 640];
  const pen = sheet(width, height);
  const sky = random.colour(55, 85);
  fill(pen, seed % 3 ? gradient(pen, height, random.colour(25, 50), sky) : sky, 0, 0, width, height);
  if (seed % 3) {
    const glow = pen.createRadialGradient(100, 80, 0, 100, 80, width);
    glow.addColorStop(0, "#ffe9");
    glow.addColorStop(1, "#ffe0");
    fill(pen, glow, 0, 0, width, height);
  }
  for (const level of [0.5, 0.65, 0.8]) {
    const [phase, wave] = [random.between(0, 6), random.between(60, 140)];
    pen.fillStyle = gradient(pen, height, random.colour(40, 70), random.colour(10, 45));
    pen.beginPath();
    pen.moveTo(0, height);
    for (let x = 0; x <= width; x += 8) pen.lineTo(x, level * height + 40 * Math.sin(phase + x / wave));
    pen.lineTo(width, height);
    pen.fill();
  }
  for (let shape = 0; shape < 60; shape++) {
    const [x, y, size] = [random.between(0, width), random.between(0.45, 1) * height, random.between(15, 60)];
    fill(pen, random.colour(), x, y, size, size * random.between(0.5, 1.5), random.pick([0, size / 2]));
  }
  return pen.canvas;
}
