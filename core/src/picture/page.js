"use strict";

const SECONDS_A_MOVE = 0.32;
const MOVES_A_PAGE = 300;

const byId = (id) => document.getElementById(id);
const [places, moves, stages, turns] = JSON.parse(byId("data").textContent);
const sprites = places.map((_, index) => byId("s" + index));
const [scrub, speed, list] = ["scrub", "speed", "moves"].map(byId);
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;

// `time` counts moves, with a fraction for the one under way, and runs towards `target`.
// `places` has the sprites after the first `applied` moves.
let time = 0;
let target = 0;
let applied = 0;
let playing = false;
let lastFrame = null;
let underWay = [];
let listedFrom = -1;
let shown = -1;
let shownStage = null;

/** How far a path has led after `steps` steps, the last of which may be partial. */
function travel(path, steps) {
  let [x, y] = [0, 0];
  for (let index = 0; index < steps; index++) {
    const part = Math.min(1, steps - index);
    x += path[index][0] * part;
    y += path[index][1] * part;
  }
  return [x, y];
}

function apply([, path, movers], sign, changed) {
  const [x, y] = travel(path, path.length);
  for (const mover of movers) {
    places[mover][0] += sign * x;
    places[mover][1] += sign * y;
    changed.add(mover);
  }
}

function put(sprite, [x, y]) {
  const [left, top] = places[sprite];
  sprites[sprite].setAttribute("transform", `translate(${left + x} ${top + y})`);
}

function drawBoard() {
  const changed = new Set(underWay);
  while (applied < Math.floor(time)) apply(moves[applied++], 1, changed);
  while (applied > Math.floor(time)) apply(moves[--applied], -1, changed);
  changed.forEach((sprite) => put(sprite, [0, 0]));
  underWay = [];
  if (time > applied) {
    const [, path, movers] = moves[applied];
    const part = time - applied;
    const eased = calm ? 1 : part * part * (3 - 2 * part);
    movers.forEach((sprite) => put(sprite, travel(path, eased * path.length)));
    underWay = movers;
  }
}

/** Lists the page of moves that holds move number `count`, and marks that one. */
function drawList(count) {
  const from = Math.floor(Math.max(count - 1, 0) / MOVES_A_PAGE) * MOVES_A_PAGE;
  if (from !== listedFrom) {
    listedFrom = from;
    list.replaceChildren(...moves.slice(from, from + MOVES_A_PAGE).flatMap(([text], index) => {
      const button = document.createElement("button");
      button.textContent = text;
      button.title = `Move ${from + index + 1}`;
      button.tabIndex = -1;
      button.onclick = () => jump(from + index + 1);
      const stage = stages.find(([start]) => start === from + index);
      if (!stage) return [button];
      return [Object.assign(document.createElement("h3"), { textContent: stage[1] }), button];
    }));
  }
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = list.querySelectorAll("button")[count - 1 - from];
  current?.setAttribute("aria-current", "step");
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
}

/** Names the stage of the next move, marks its tiles and dims the finished ones. */
function drawStage() {
  const stage = applied < moves.length ? stages.findLast(([start]) => start <= applied) : undefined;
  if (stage === shownStage || !stages.length) return;
  shownStage = stage;
  const [name, purpose] = byId("stage").children;
  byId("stage").hidden = false;
  name.textContent = stage ? `${stages.indexOf(stage) + 1} of ${stages.length}: ${stage[1]}` : "Done";
  purpose.textContent = stage?.[2] ?? "";
  turns.forEach(([from, to], sprite) => {
    sprites[sprite].classList.toggle("in-play", from <= applied && applied < to);
    sprites[sprite].classList.toggle("finished", to <= applied && applied < moves.length);
  });
}

function draw() {
  drawBoard();
  drawStage();
  const count = Math.ceil(time);
  if (count !== shown) {
    shown = count;
    scrub.value = count;
    scrub.style.setProperty("--done", `${(100 * count) / (moves.length || 1)}%`);
    byId("counter").textContent = `${count} / ${moves.length}`;
    drawList(count);
  }
  byId("play").ariaLabel = playing ? "Pause" : "Play";
  byId("first").ariaDisabled = byId("back").ariaDisabled = target === 0;
  byId("last").ariaDisabled = byId("next").ariaDisabled = time === moves.length;
}

function tick(now) {
  const seconds = Math.min(Math.max(now - lastFrame, 0) / 1000, 0.1);
  const cells = moves[Math.min(applied, moves.length - 1)]?.[1].length ?? 1;
  // Steps that were asked for in a hurry catch up.
  const rate = playing ? Number(speed.value) : Math.max(1.5, 2 * Math.abs(target - time));
  const stride = (seconds * rate) / (SECONDS_A_MOVE * (0.5 + 0.5 * cells));
  time = time < target ? Math.min(time + stride, target) : Math.max(time - stride, target);
  if (time === target) playing = false;
  lastFrame = time === target ? null : now;
  draw();
  if (lastFrame !== null) requestAnimationFrame(tick);
}

function runTo(count, play = false) {
  clearTimeout(autoplay);
  target = Math.min(Math.max(count, 0), moves.length);
  playing = play;
  if (lastFrame === null) {
    lastFrame = performance.now();
    requestAnimationFrame(tick);
  }
  draw();
}

function jump(count) {
  time = count;
  runTo(count);
}

function step(by) {
  runTo((playing ? Math.ceil(time) : target) + by);
}

function toggle() {
  if (playing) return step(0);
  if (time === moves.length) time = 0;
  runTo(moves.length, true);
}

function changeSpeed(by) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
}

const actions = {
  first: () => jump(0),
  back: () => step(-1),
  play: toggle,
  next: () => step(1),
  last: () => jump(moves.length),
};
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  " ": actions.play,
  ArrowRight: actions.next,
  End: actions.last,
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
scrub.oninput = () => jump(Number(scrub.value));
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});
// Some browsers would also click the focused button when the space bar comes up.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());

for (const rate of [0.5, 1, 2, 4, 10, 50, 500]) {
  if (rate <= Math.max(4, moves.length / 10)) {
    speed.add(new Option(rate === 0.5 ? "½×" : `${rate}×`, rate, rate === 1, rate === 1));
  }
}
byId("counter").style.minWidth = `${2 * String(moves.length).length + 2}ch`;
const autoplay = calm ? null : setTimeout(toggle, 800);
draw();
