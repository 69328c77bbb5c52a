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

test("scrambles come in counts and ranges, and take named goals", () => {
  const size = { rows: 3, cols: 3 };
  const texts = scramble(size, { seed: 1, count: 3 }).map((puzzle) => read(puzzle)[0].text);
  assert.deepEqual(texts, ["3 5 1/0 6 2/8 7 4", "4 8 5/0 7 6/3 2 1", "8 5 6/1 0 4/2 7 3"]);
  const spread = scramble(size, { count: 3, distance: [10, 12], goal: "fringe" });
  assert.deepEqual(
    spread.map((puzzle) => solve(puzzle).length),
    [10, 11, 12],
  );
  const all = scramble({ rows: 2, cols: 2 }, { count: 12, unique: true });
  assert.equal(new Set(all.map((puzzle) => read(puzzle)[0].text)).size, 12);
  assert.equal(isSolvable(scramble(size, { unsolvable: true })), false);
  assert.deepEqual(scramble(size, { count: 0 }), []);
  assert.match(refusal(() => scramble(size, { distance: [5, 4] })).message, /empty/);
  assert.match(refusal(() => scramble({ rows: 3 } as slidewise.Size)).message, /`cols`/);
});

test("goals have names, and may be a piece and a cell", () => {
  assert.equal(solve(HARDEST, { goal: "row" }).length, solve(HARDEST, { goal: "1 2 3/* * */* * *" }).length);
  assert.equal(solve("klotski", { goal: "A r4c2" }).length, 81);
  assert.equal(solve("klotski", { goal: "h r5c2" }).length, 1);
  assert.equal(read("five-random", { goal: "column" }).length, 20);
});

test("explore gives the published counts", () => {
  const { states, max_distance, hardest } = slidewise.explore({ rows: 3, cols: 3 });
  assert.deepEqual([states, max_distance], [181_440, 31]);
  assert.ok(hardest?.some((puzzle) => read(puzzle)[0].text === HARDEST));
  const klotski = slidewise.explore("klotski", { hardest: 1 });
  assert.deepEqual([klotski.states, klotski.hardest?.length], [25_955, 1]);
  assert.equal(slidewise.explore("1 2 3/4 # 5/6 0 7").states, 56);
  assert.equal(slidewise.explore("klotski", { nodeLimit: 1 }).status, "stopped");
});

test("shorten finds the lost moves, and refuses what is no solution", () => {
  const { original_length, moves, optimal, stretches } = slidewise.shorten("1 2 3/0 4 5", "RUDR");
  assert.deepEqual([original_length, moves, optimal], [4, "RR", true]);
  assert.deepEqual([stretches[0].first, stretches[0].fewest], [2, 0]);
  assert.match(refusal(() => slidewise.shorten("1 2 3/0 4 5", "R")).message, /goal is not reached/);
});

test("the shortest solutions are counted and listed", () => {
  const all = slidewise.allSolutions(HARDEST);
  assert.deepEqual([slidewise.countSolutions(HARDEST).count, new Set(all.map((one) => one.moves)).size], [40, 40]);
  assert.ok(all.every(({ moves, length }) => length === 31 && verify(HARDEST, moves ?? "").solved));
  assert.deepEqual(slidewise.allSolutions(HARDEST, { most: 2 }), all.slice(0, 2));
  assert.match(refusal(() => slidewise.allSolutions("klotski", { nodeLimit: 1 })).message, /incomplete/);
});

test("corner judges the formula, and a picture can be a player", () => {
  const size = { rows: 4, cols: 4 };
  const { length, paper_value, verdict } = slidewise.corner(size);
  assert.deepEqual([length, paper_value, verdict], [21, 21, "confirmed"]);
  assert.equal(slidewise.corner(size, { blanks: [{ row: 3, col: 3 }] }).length, 21);
  assert.match(slidewise.picture("1 2/0 3", "R", { player: true }), /<script/);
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

test("a comparison names the heuristic, and tells of each record at once", () => {
  let rows = "";
  const onProgress = (progress: slidewise.Progress) => void (progress.kind === "run" && (rows += progress.csv));
  const { records } = compare("4 1 2/5 0 3", { strategies: ["astar", "ida"], onProgress });
  assert.deepEqual(
    records.map(({ strategy }) => strategy),
    ["astar:linear-conflict", "ida:linear-conflict"],
  );
  assert.match(rows, /^status,length.*\nsolved,5,.*\nsolved,5,.*\n$/);
});

test("a search tree has the expansions of a textbook comparison, and the bounds of IDA*", () => {
  // Russell and Norvig's board has a Manhattan distance of 18, and takes 26 moves.
  const [board, goal] = ["7 2 4/5 0 6/8 3 1", "first"];
  const { nodes } = slidewise.searchTree(board, "ida:manhattan", { goal, timeLimit: 60 });
  const { records } = compare(board, { goal, strategies: ["ida:manhattan"], textbook: true, timeLimit: 60 });
  assert.equal(nodes.filter(({ order }) => order).length, records[0]?.stats.expanded);
  const roots = nodes.filter(({ parent }) => parent === null);
  assert.deepEqual(
    roots.map(({ bound }) => bound),
    [18, 20, 22, 24, 26],
  );
  assert.equal(nodes.filter((node) => node.on_solution).length, 27);
  assert.ok(slidewise.memoryHeld() > 2 ** 20);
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

test("a method comes in stages, and moves in words", () => {
  const { moves, stages = [] } = solve(HARDEST, { method: "rows", moves: "words" });
  assert.deepEqual(
    stages.map((stage) => stage.name),
    ["Place 1", "Place 2 and 3 together", "The last two rows"],
  );
  assert.equal(stages.map((stage) => stage.moves).join("; "), moves);
  assert.ok(moves && verify(HARDEST, moves).solved);
  assert.match(slidewise.picture(HARDEST, moves, { method: "rows" }), /The last two rows/);
  const review = slidewise.shorten(HARDEST, moves, { method: "rows" });
  assert.deepEqual(
    review.stages.map((stage) => stage.fewest),
    stages.map((stage) => stage.length),
  );
  assert.equal(hint("1 2 3/0 4 5", { moves: "words" }).move, "Slide 4 left");
  assert.equal(solve("1 2 3/0 4 5", { moves: "runs" }).moves, "R2");
  assert.match(refusal(() => solve("klotski", { method: "rows" })).message, /a method in stages/);
});

test("every row gets a verdict", () => {
  const answers = ["Final answer: RUDR", "R", ["R", "D"], "No idea"];
  const rows = answers.map((answer) => ({ puzzle: "1 2 3/0 4 5", answer }));
  const grades = slidewise.grade([...rows, { puzzle: [1, 1], answer: "" }]);
  assert.deepEqual(
    grades.map((grade) => grade.verdict),
    ["solved", "unfinished", "illegal", "unreadable", "unreadable"],
  );
  assert.deepEqual([grades[0].excess, grades[0].first_wasted_move, grades[1].distance_left], [2, 2, 1]);
  assert.ok(slidewise.grade("board,mine\n1 2/0 3,R", { answers: "mine" })[0].solved);
  assert.deepEqual(slidewise.grade([]), []);
  assert.equal(scramble({ rows: 3, cols: 3 }, { distance: 9 }).distance, 9);
});
