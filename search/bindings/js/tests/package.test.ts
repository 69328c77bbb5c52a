import assert from "node:assert/strict";
import { test } from "node:test";

import * as slidewise from "slidewise";
import { compare, hint, isSolvable, read, scramble, solve, splitMoves, verify } from "slidewise";

const HARDEST = "8 6 7/2 5 4/3 0 1";
const ENDLESS = { algorithm: "ida", heuristic: "misplaced" };

function refusal(call: () => unknown): slidewise.SlidewiseError {
  try {
    call();
  } catch (error) {
    assert.ok(error instanceof slidewise.SlidewiseError, String(error));
    return error;
  }
  assert.fail("it was not refused");
}

test("the published lengths come out, in every family", () => {
  assert.equal(solve(HARDEST).length, 31);
  assert.equal(solve("fifteen-two-solutions").length, 52);
  const klotski = (["piece", "slide", "step"] as const).map((metric) => solve("klotski", { metric }).length);
  assert.deepEqual(klotski, [81, 90, 116]);
  assert.equal(solve("BCDDE.BCF.EGB.FAAGHHHI.G..JIKKLLJMM.").length, 51);
  // With one blank, an n × n board takes 8n - 11 moves.
  const [marked, blank] = [
    { row: 0, col: 0 },
    { row: 3, col: 3 },
  ];
  assert.equal(solve({ family: "corner", rows: 4, cols: 4, marked, blanks: [blank] }).length, 21);
});

test("a record is the command's JSON", () => {
  const { stats, ...record } = solve("1 2/0 3");
  assert.deepEqual(record, {
    status: "solved",
    length: 1,
    optimal: true,
    lower_bound: 1,
    metric: "step",
    moves: "R",
    error: null,
    guarantee: "optimal",
    factor: 1,
    stop_reason: null,
    move_style: "blank",
    puzzle: {
      family: "tiles",
      board: [
        [1, 2],
        [0, 3],
      ],
      goal: [
        [1, 2],
        [3, 0],
      ],
    },
    notes: [],
    source: null,
    line: 1,
    upper_bound: 1,
    best_found: null,
    version: 1,
  });
  assert.equal(typeof stats.search_seconds, "number");
});

test("text, rows, a flat list and a record's puzzle are one puzzle", () => {
  const { puzzle } = solve("4 1 2/5 0 3");
  assert.deepEqual(
    solve([
      [4, 1, 2],
      [5, 0, 3],
    ]).puzzle,
    puzzle,
  );
  assert.deepEqual(solve([4, 1, 2, 5, 0, 3], { rows: 2 }).puzzle, puzzle);
  assert.equal(solve(puzzle, { moves: "numbers" }).moves, "5 4 1 2 3");
  assert.equal(
    solve(
      [
        [1, 0],
        [2, 3],
      ],
      {
        goal: [
          [0, 1],
          [2, 3],
        ],
      },
    ).moves,
    "L",
  );
});

test("every algorithm runs, and none claims a wrong length", () => {
  for (const { name } of slidewise.catalogue().algorithms) {
    const { moves, optimal, length } = solve("4 5 0/1 2 3", { algorithm: name });
    assert.ok(verify("4 5 0/1 2 3", moves ?? "").solved, name);
    if (optimal) assert.equal(length, solve("4 5 0/1 2 3", { algorithm: "bfs" }).length, name);
  }
});

test("limits stop a search", () => {
  assert.equal(solve("fifteen", { ...ENDLESS, timeLimit: 0.05 }).stop_reason, "time");
  assert.equal(solve("fifteen", { ...ENDLESS, timeLimit: "50ms" }).stop_reason, "time");
  assert.equal(solve("fifteen", { ...ENDLESS, nodeLimit: 100 }).stop_reason, "nodes");
  assert.equal(solve("fifteen", { algorithm: "bfs", memoryLimit: "32MiB" }).stop_reason, "memory");
  assert.match(refusal(() => isSolvable("klotski", { nodeLimit: 1 })).message, /undecided/);
});

test("a listener can cancel or throw, and the engine goes on working", () => {
  const onProgress = (progress: slidewise.Progress) => !(progress.kind === "search" && progress.expanded > 0);
  assert.equal(solve("fifteen", { ...ENDLESS, onProgress }).stop_reason, "cancelled");
  assert.throws(() => solve("fifteen", { ...ENDLESS, onProgress: () => assert.fail("mine") }), /mine/);
  assert.throws(
    () => solve("fifteen", { ...ENDLESS, onProgress: () => solve(HARDEST) }),
    /inside `onProgress`/,
  );
  assert.equal(solve(HARDEST).length, 31);
});

test("a large board gets a solution that is not called shortest", () => {
  const puzzle = scramble({ rows: 8, cols: 8 }, { seed: 1 });
  const { moves, optimal } = solve(puzzle, { fast: true, nodeLimit: 1 });
  assert.equal(optimal, false);
  assert.ok(verify(puzzle, moves ?? "").solved);
});

test("hints lead to the goal", () => {
  let [{ puzzle }] = read("4 1 2/5 0 3");
  for (let left = 5; left > 0; left--) {
    const { distance, best } = hint(puzzle);
    assert.equal(distance, left);
    puzzle = verify(puzzle, best ?? "").position;
  }
  assert.ok(verify(puzzle, "").solved);
});

test("scrambles repeat the command's, and keep their distance", () => {
  const [{ text }] = read(scramble({ rows: 3, cols: 3 }, { seed: 1 }));
  assert.equal(text, "3 5 1/0 6 2/8 7 4");
  assert.equal(solve(scramble("klotski", { distance: 20 })).length, 20);
  assert.equal(solve(scramble({ rows: 3, cols: 3 }, { distance: 12, goal: "snail" })).length, 12);
  assert.notDeepEqual(scramble({ rows: 5, cols: 5 }), scramble({ rows: 5, cols: 5 }));
});

test("the swap on offer mends every unsolvable 2 × 3 board", () => {
  const orders = (left: number[]): number[][] =>
    left.length
      ? left.flatMap((first) => orders(left.filter((n) => n !== first)).map((rest) => [first, ...rest]))
      : [[]];
  const broken = orders([0, 1, 2, 3, 4, 5]).filter((board) => !isSolvable(board, { rows: 2 }));
  assert.equal(broken.length, 360);
  for (const board of broken) {
    const [{ repair }] = read(board, { rows: 2 });
    assert.ok(repair && isSolvable(repair.puzzle), board.join());
    const [one, other] = repair.tiles;
    assert.deepEqual(
      repair.puzzle.board.flat(),
      board.map((n) => (n === one ? other : n === other ? one : n)),
    );
  }
  assert.deepEqual(read("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0")[0].repair?.tiles, [14, 15]);
  assert.equal(isSolvable("Ab.\ngoal:\n..A"), false);
});

test("moves are verified, split and drawn", () => {
  assert.equal(verify("1 2 3/0 4 5", "RUDR", { optimal: true }).excess, 2);
  assert.equal(verify("1 2 3/0 4 5", "RRR").illegal_move, 3);
  const moves = splitMoves("1 2 3/0 4 5", "RR", { metric: "line", as: "numbers" });
  assert.deepEqual(moves, [{ text: "5", steps: ["4", "5"] }]);
  assert.match(slidewise.picture("1 2 3/0 4 5", "RR"), /^<svg/);
});

test("the cells of any board are laid out", () => {
  const cells = slidewise.layout("shape: triangle; 1/0 2");
  assert.deepEqual(cells, [
    { name: "r1c1", place: { row: 0, col: 0 }, x: 0.5, y: 0, neighbours: [1, 2] },
    { name: "r2c1", place: { row: 1, col: 0 }, x: 0, y: 0.87, neighbours: [0, 2] },
    { name: "r2c2", place: { row: 1, col: 1 }, x: 1, y: 0.87, neighbours: [0, 1] },
  ]);
  assert.equal(slidewise.layout("klotski"), null);
});

test("a comparison has a record and a row for each run", () => {
  const finished: string[] = [];
  const strategies = ["bfs", "astar:manhattan"];
  const onProgress = (progress: slidewise.Progress) =>
    void (progress.kind === "run" && finished.push(progress.strategy));
  const { records, csv, svg } = compare("eight-hardest", { strategies, nodeLimit: "1M", onProgress });
  assert.deepEqual(
    records.map(({ index, length }) => [index, length]),
    [
      [1, 31],
      [1, 31],
      [2, 31],
      [2, 31],
    ],
  );
  assert.deepEqual(finished, [...strategies, ...strategies]);
  assert.equal(csv.trim().split("\n").length, 5);
  assert.match(svg, /^<svg/);
});

test("a trace lists each expansion", () => {
  const { expansions } = slidewise.trace("1 2 3/0 4 5", { algorithm: "astar", heuristic: "manhattan" });
  assert.deepEqual(
    expansions.map(({ state, g, h }) => [state, g, h]),
    [
      ["1 2 3/0 4 5", 0, 2],
      ["1 2 3/4 0 5", 1, 1],
    ],
  );
  assert.deepEqual(expansions[0].successors.map(({ state }) => state).sort(), ["0 2 3/1 4 5", "1 2 3/4 0 5"]);
});

test("long text in any script reads whole, after a byte-order mark", () => {
  assert.equal(read(`\ufeff${"１ ２ ３/４ ０ ５\n".repeat(2000)}`).length, 2000);
});

test("a refusal names the cause and the place", () => {
  const { line, column, reason } = refusal(() => solve("1 2 3\n4 5 5\n7 8 0"));
  assert.deepEqual([line, column, reason], [2, 5, "5 appears twice; 6 is missing"]);
  assert.match(refusal(() => solve(HARDEST, { algorithm: "magic" })).message, /magic/);
  assert.match(
    refusal(() => solve(HARDEST, { timeLimt: 1 } as slidewise.Options)).message,
    /timeLimt.*timeLimit/,
  );
  assert.match(refusal(() => solve(HARDEST, { memoryLimit: "8GiB" })).message, /`memoryLimit`/);
  assert.match(refusal(() => scramble(HARDEST, { distance: -1 })).message, /`distance`/);
  assert.match(refusal(() => scramble("klotski")).message, /`distance`/);
  for (const nothing of ["", undefined, null, {}, 7]) refusal(() => solve(nothing as string));
});

test("typed arrays are boards, and an infinite time limit is none", () => {
  const rows = [Uint8Array.of(4, 1, 2), Uint8Array.of(5, 0, 3)];
  assert.equal(solve(rows, { timeLimit: Infinity }).moves, "LURRD");
  assert.equal(solve(BigInt64Array.of(1n, 0n, 2n, 3n), { goal: Float32Array.of(0, 1, 2, 3) }).moves, "L");
  refusal(() => solve(rows, { timeLimit: -Infinity }));
});
