// What the trials need in the browser. It is bundled, and run in an empty page.

export { leastCertainSwap, puzzleOf, swapped, tieBroken } from "../../src/picture/arrangement";
export { openShot, pixelsOf } from "../../src/picture/pixels";
export { findGrid } from "../../src/picture/vision/lattice";
export { findFinished, matchPieces } from "../../src/picture/vision/match";
export { drawLandscape } from "./drawing";
export { makeScreenshots, sheet } from "./screenshot";
