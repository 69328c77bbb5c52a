// Names the functions of a WebAssembly module so that, sorted by name, like ones lie side by side.
// Gzip finds a repeat only within 32 kB, so that order makes the package smaller. It is a greedy
// nearest-neighbour tour, where nearness is the share of n-grams that the latest functions have too.

/* global WebAssembly */
import { Buffer } from "node:buffer";
import { appendFileSync, readFileSync } from "node:fs";
import { argv } from "node:process";

const CODE_SECTION = 10;
/** A call to one of the first functions takes one byte. The most called come first, and stay. */
const SHORT_INDICES = 128;
/** The latest functions count until they have this many bytes. */
const WINDOW = 20_000;
/** An n-gram that more functions have says little about any of them. */
const COMMON = 60;
/** This is added to a function's n-grams, so that a tiny one does not win by chance. */
const SMOOTHING = 40;

function functionBodies(module) {
  let at = 8;
  const readNumber = () => {
    let [number, scale] = [0, 1];
    for (; module[at] >= 128; scale *= 128) number += (module[at++] - 128) * scale;
    return number + module[at++] * scale;
  };
  const readSized = () => {
    const size = readNumber();
    return module.subarray(at, (at += size));
  };
  while (module[at++] !== CODE_SECTION) readSized();
  readNumber();
  return Array.from({ length: readNumber() }, readSized);
}

/** The hashes of a body's runs of eight bytes, each once. */
function ngrams(body) {
  const hashes = new Set();
  for (let at = 0; at + 8 <= body.length; at++) {
    const mixed = Math.imul(body.readInt32LE(at), 0x9e3779b1) ^ body.readInt32LE(at + 4);
    hashes.add(Math.imul(mixed, 0x85ebca6b) >> 2);
  }
  return [...hashes];
}

/** The indices of the bodies in their new order. The first `fixed` keep their places. */
function tour(bodies, fixed) {
  const known = new Map();
  const grams = bodies.map((body, index) =>
    ngrams(body).map((hash) => {
      if (!known.has(hash)) known.set(hash, { owners: [], inWindow: 0 });
      known.get(hash).owners.push(index);
      return known.get(hash);
    }),
  );
  const shared = new Int32Array(bodies.length);
  let windowBytes = 0;
  /** Adds a function to the window, or with a `change` of -1 takes it out. */
  const slide = (index, change) => {
    windowBytes += change * bodies[index].length;
    for (const gram of grams[index]) {
      const wasAbsent = gram.inWindow === 0;
      gram.inWindow += change;
      if ((wasAbsent || gram.inWindow === 0) && gram.owners.length < COMMON) {
        for (const owner of gram.owners) shared[owner] += change;
      }
    }
  };
  const nearness = (index) => shared[index] / (grams[index].length + SMOOTHING);
  const nearer = (best, index) => (nearness(index) > nearness(best) ? index : best);
  const [order, left] = [[], [...bodies.keys()]];
  for (let oldest = 0; left.length > 0; ) {
    const next = order.length < fixed ? left[0] : left.reduce(nearer);
    order.push(...left.splice(left.indexOf(next), 1));
    slide(next, 1);
    while (windowBytes > WINDOW && oldest < order.length - 1) slide(order[oldest++], -1);
  }
  return order;
}

/** A custom section that gives the function at each index its name. */
function nameSection(names) {
  const number = (n) => (n < 128 ? [n] : [128 + (n % 128), ...number(n >> 7)]);
  const sized = (bytes) => [...number(bytes.length), ...bytes];
  const entries = names.flatMap((name, index) => [...number(index), ...sized(Buffer.from(name))]);
  const functionNames = [1, ...sized([...number(names.length), ...entries])];
  return Buffer.from([0, ...sized([...sized(Buffer.from("name")), ...functionNames])]);
}

const module = readFileSync(argv[2]);
const imports = WebAssembly.Module.imports(new WebAssembly.Module(module));
const imported = imports.filter(({ kind }) => kind === "function").length;
const ranks = [...Array(imported).keys()];
tour(functionBodies(module), SHORT_INDICES - imported).forEach((index, rank) => {
  ranks[imported + index] = imported + rank;
});
appendFileSync(argv[2], nameSection(ranks.map((rank) => String(rank).padStart(6, "0"))));
