import assert from "node:assert/strict";
import { test } from "node:test";

import { generate, solve, verify } from "slidewise";

test("levels are spread over the range, and solve confirms them", () => {
  const levels = generate("rush-hour", { moves: [6, 12], count: 3, seed: 1, walls: 1, moveStyle: "signed" });
  assert.deepEqual(levels.map((level) => level.length), [6, 9, 12]);
  for (const level of levels) {
    assert.equal(solve(level.text).length, level.length);
    assert.match(level.moves, /A\+\d$/);
    assert.ok(verify(level.puzzle, level.moves).solved);
    assert.equal(level.puzzle.board.join("").split("#").length, 2);
    assert.deepEqual(level.pieces.filter((piece) => piece.goal).map((piece) => piece.axis), ["horizontal"]);
  }
});

test("a seed gives the levels of the command", () => {
  const [level] = generate("rush-hour", { moves: 12, seed: 1 });
  assert.equal(level.id, "18427329b2ba9dc3");
});

test("any block puzzle lends its board and its kinds of piece", () => {
  const [level] = generate("klotski", { moves: 15, pieces: 11, seed: 1 });
  assert.deepEqual([level.length, level.metric, level.pieces.length], [15, "piece", 11]);
});

test("the hardest come with their counts", () => {
  const found = generate("rush-hour", { hardest: true, rows: 4, count: 1, moves: [1, 99] });
  assert.equal(found.status, "complete");
  assert.equal(found.levels[0].length, found.counts[0][0]);
  assert.equal(generate("rush-hour", { hardest: true, nodeLimit: 1000 }).status, "incomplete");
});

test("a request that is not met throws", () => {
  assert.throws(() => generate("rush-hour", { moves: 50, nodeLimit: 1000 }), /not proved/);
  assert.throws(() => generate("1 2/3 0"), /block puzzle/);
  assert.throws(() => generate("rush-hour", { moves: [9, 3] }), /range of moves/);
  assert.throws(() => generate("rush-hour", { count: -1 }), /whole number/);
});
