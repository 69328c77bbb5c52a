// Makes what a user would bring: a game's screen with a shuffled picture, and the finished picture.
// It runs in a browser, and shares no code with what it tests.

import { Random } from "./random";

type Canvas = OffscreenCanvas;
type Pen = OffscreenCanvasRenderingContext2D;

export function sheet(width: number, height: number): Pen {
  const canvas = new OffscreenCanvas(Math.round(width), Math.round(height));
  const pen = canvas.getContext("2d", { willReadFrequently: true }) as Pen;
  pen.imageSmoothingQuality = "high";
  return pen;
}

function pixels(canvas: Canvas) {
  return (canvas.getContext("2d") as Pen).getImageData(0, 0, canvas.width, canvas.height).data;
}

export function fill(
  pen: Pen,
  style: Pen["fillStyle"],
  x: number,
  y: number,
  width: number,
  height: number,
  radius = 0,
) {
  pen.fillStyle = style;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

export function gradient(pen: Pen, height: number, top: string, bottom: string) {
  const shades = pen.createLinearGradient(0, 0, 0, height);
  shades.addColorStop(0, top);
  shades.addColorStop(1, bottom);
  return shades;
}

/** The piece in each cell after a long random walk of the gap. */
function shuffled(random: Random, rows: number, cols: number, missing: number) {
  const cells = Array.from({ length: rows * cols }, (_, cell) => cell);
  for (let step = 0, gap = missing; step < 20_000; step++) {
    const [down, right] = random.pick([
      [0, 1],
      [0, -1],
      [1, 0],
      [-1, 0],
    ]);
    const [row, col] = [Math.floor(gap / cols) + down, (gap % cols) + right];
    if (row < 0 || row >= rows || col < 0 || col >= cols) continue;
    [cells[gap], cells[row * cols + col]] = [cells[row * cols + col], missing];
    gap = row * cols + col;
  }
  return cells;
}

/** A board, and the share of a piece's width that its border hides on each side. */
function drawBoard(
  random: Random,
  picture: Canvas,
  cols: number,
  cells: number[],
  missing: number,
  tray: string,
) {
  const pen = sheet(picture.width, picture.height);
  const side = picture.width / cols;
  const style = random.pick(["none", "lines", "lines", "gutters", "gutters", "bevels"]);
  const inset = style === "none" ? 0 : side * random.between(0.006, style === "lines" ? 0.03 : 0.05);
  const radius = style === "gutters" ? side * random.pick([0, 0.05, 0.12]) : 0;
  const line = random.pick(["black", "white", tray]);
  fill(pen, style === "lines" ? line : tray, 0, 0, picture.width, picture.height);
  cells.forEach((piece, cell) => {
    const [x, y] = [(cell % cols) * side, Math.floor(cell / cols) * side];
    const from = [(piece % cols) * side, Math.floor(piece / cols) * side, side, side] as const;
    const inner = [x + inset, y + inset, side - 2 * inset, side - 2 * inset] as const;
    if (piece === missing) return fill(pen, tray, ...inner);
    pen.save();
    pen.beginPath();
    if (style === "bevels") pen.rect(x, y, side, side);
    else pen.roundRect(...inner, radius);
    pen.clip();
    pen.drawImage(picture, ...from, ...(style === "gutters" ? inner : ([x, y, side, side] as const)));
    if (style === "bevels") {
      fill(pen, "#fff8", x, y, side, inset);
      fill(pen, "#fff8", x, y, inset, side);
      fill(pen, "#0008", x, y + side - inset, side, inset);
      fill(pen, "#0008", x + side - inset, y, inset, side);
    }
    pen.restore();
  });
  return { board: pen.canvas, style, hidden: style === "gutters" ? 0 : inset / side };
}

/** A phone's or a desktop's screen, with bars, words and buttons around some framed content. */
function drawScreen(random: Random, content: Canvas, frame: string, share: number) {
  const [width, height] = random.pick([
    [720, 1480],
    [750, 1334],
    [1280, 800],
    [900, 900],
  ]);
  const pen = sheet(width, height);
  const back = random.colour();
  fill(pen, gradient(pen, height, back, random.chance(0.5) ? back : random.colour()), 0, 0, width, height);
  const scale = share * Math.min(width / content.width, (0.8 * height) / content.height);
  const [w, h] = [Math.round(scale * content.width), Math.round(scale * content.height)];
  const x = Math.round((width - w) * random.between(0.35, 0.65));
  const y = Math.round((height - h) * random.between(0.4, 0.6));
  const bar = height * random.between(0.04, 0.07);
  const [button, ink] = [random.colour(), random.pick(["black", "white"])];
  fill(pen, random.colour(), 0, 0, width, bar);
  pen.font = `${Math.round(bar / 2)}px sans-serif`;
  ["New game", "Moves: 0", "Hint"].forEach((word, at) => {
    fill(pen, button, (0.05 + 0.31 * at) * width, height - 1.2 * bar, 0.28 * width, bar, bar / 5);
    pen.fillStyle = ink;
    pen.fillText(word, (0.07 + 0.31 * at) * width, height - 0.5 * bar);
    pen.fillText(word, (0.03 + 0.35 * at) * width, 0.7 * bar);
  });
  const rim = Math.round(w * random.pick([0, 0.01, 0.025, 0.045]));
  fill(pen, frame, x - rim, y - rim, w + 2 * rim, h + 2 * rim, rim);
  pen.drawImage(content, x, y, w, h);
  return pen.canvas;
}

/** A screen as a camera sees it: turned, tilted, unevenly lit and noisy, on a striped table. */
function photograph(random: Random, screen: Canvas) {
  const { width, height } = screen;
  const from = pixels(screen);
  const image = new ImageData(width, height);
  const [turn, zoom] = [random.between(-0.12, 0.12), random.between(1.12, 1.3)];
  const [cos, sin] = [zoom * Math.cos(turn), zoom * Math.sin(turn)];
  const [tiltX, tiltY, lightX, lightY] = [0.2, 0.2, 0.15, 0.15].map((most) => random.between(-most, most));
  const cast = [0, 1, 2].map(() => random.between(0.92, 1.05));
  const size = Math.max(width, height);
  const { data } = image;
  const along = (at: number, x: number) => from[at] + (from[at + 4] - from[at]) * (x - Math.floor(x));
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      const u = col - width / 2;
      const v = row - height / 2;
      const depth = 1 + (tiltX * u + tiltY * v) / size;
      const x = (cos * u - sin * v) / depth + width / 2;
      const y = (sin * u + cos * v) / depth + height / 2;
      const light = 1 + (lightX * u) / width + (lightY * v) / height;
      const isScreen = x >= 0 && y >= 0 && x < width - 1 && y < height - 1;
      const at = 4 * (Math.floor(y) * width + Math.floor(x));
      const down = y - Math.floor(y);
      const table = isScreen ? 0 : 150 + 15 * Math.sin(row / 9 + col / 50);
      const noise = random.between(-5, 5);
      for (let channel = 0; channel < 3; channel++) {
        const value = isScreen
          ? along(at + channel, x) * (1 - down) + along(at + channel + 4 * width, x) * down
          : table - 35 * channel;
        data[4 * (row * width + col) + channel] = value * light * cast[channel] + noise;
      }
      data[4 * (row * width + col) + 3] = 255;
    }
  }
  const pen = sheet(width, height);
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

async function save(random: Random, canvas: Canvas, scale: number, brightness: number) {
  const pen = sheet(canvas.width * scale, canvas.height * scale);
  pen.filter = `brightness(${brightness})`;
  pen.drawImage(canvas, 0, 0, pen.canvas.width, pen.canvas.height);
  const blob = await pen.canvas.convertToBlob({ type: "image/jpeg", quality: random.between(0.55, 0.95) });
  return new File([blob], "screenshot.jpg", { type: blob.type });
}

/** For each two pieces, the largest difference between 8 × 8 mean colours of what their borders leave in sight. */
function differences(picture: Canvas, rows: number, cols: number, hidden: number) {
  const side = picture.width / cols;
  const data = pixels(picture);
  const margin = Math.ceil(side * hidden);
  const prints = Array.from({ length: rows * cols }, (_, piece) => {
    const [totals, counts] = [new Float64Array(192), new Float64Array(192)];
    const block = (at: number) => Math.floor((8 * (at - margin)) / (side - 2 * margin));
    for (let y = margin; y < side - margin; y++) {
      for (let x = margin; x < side - margin; x++) {
        const from = 4 * ((Math.floor(piece / cols) * side + y) * picture.width + (piece % cols) * side + x);
        for (let channel = 0, to = 3 * (8 * block(y) + block(x)); channel < 3; channel++, to++) {
          totals[to] += data[from + channel];
          counts[to]++;
        }
      }
    }
    return totals.map((total, at) => total / counts[at]);
  });
  return prints.map((one) =>
    prints.map((other) => Math.max(...one.map((value, at) => Math.abs(value - other[at])))),
  );
}

export async function makeScreenshots(source: ImageBitmap | Canvas, seed: number) {
  const random = new Random(seed);
  const rows = 3 + (seed % 4);
  const cols = random.chance(0.8) ? rows : random.pick([3, 4, 5, 6].filter((n) => Math.abs(n - rows) === 1));
  const side = Math.round(720 / Math.max(rows, cols));
  const pen = sheet(cols * side, rows * side);
  const picture = pen.canvas;
  const cover = Math.max(picture.width / source.width, picture.height / source.height);
  const [width, height] = [cover * source.width, cover * source.height];
  fill(pen, "white", 0, 0, picture.width, picture.height);
  pen.drawImage(source, (picture.width - width) / 2, (picture.height - height) / 2, width, height);

  const last = rows * cols - 1;
  const missing = random.chance(0.75) ? last : random.pick([0, Math.floor(random.between(0, last))]);
  const cells = shuffled(random, rows, cols, missing);
  const tray = random.colour();
  const { board, style, hidden } = drawBoard(random, picture, cols, cells, missing, tray);
  const view = random.pick(["cropped", "screen", "screen", "screen", "screen", "photograph", "photograph"]);
  const screen = view === "cropped" ? board : drawScreen(random, board, tray, random.between(0.6, 0.92));
  const shot = view === "photograph" ? photograph(random, screen) : screen;

  const reference = random.pick([
    "picture",
    "picture",
    "picture",
    "uncropped",
    "uncropped",
    "screen",
    "screen",
    "photograph",
  ]);
  const whole = sheet(width, height);
  fill(whole, "white", 0, 0, width + 1, height + 1);
  whole.drawImage(source, 0, 0, width, height);
  const isFile = reference === "picture" || reference === "uncropped";
  const file = reference === "picture" ? picture : whole.canvas;
  const shown = isFile ? file : drawScreen(random, picture, random.colour(), random.between(0.4, 0.9));
  const finished = reference === "photograph" ? photograph(random, shown) : shown;
  return {
    board: await save(random, shot, random.between(0.6, 1.2), random.between(0.75, 1.15)),
    finished: await save(random, finished, random.between(isFile ? 0.3 : 0.6, 1.1), 1),
    truth: {
      rows,
      cols,
      cells,
      missing,
      style,
      view,
      reference,
      differences: differences(picture, rows, cols, hidden),
    },
  };
}
