import "./play.css";

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Puzzle } from "slidewise";

import { Board } from "../board/board";
import { describe } from "../board/describe";
import { Position } from "../board/position";
import { type Scene, sceneOf } from "../board/scene";
import { GoalFigure, Terms } from "../puzzle/goal";
import type { TabProps } from "../puzzle/subject";
import { type Search, useSearch } from "../solve/use-search";
import { Working } from "../solve/verdict";
import { Button, Problem } from "../ui/controls";
import { count, counted, sentence } from "../ui/words";
import { Destinations } from "./destinations";
import { gameOf, withTurns } from "./game";
import { levelOf, nextLevel, recordWin } from "./levels";
import { PictureChoice, usePicture } from "./picture";
import { useGestures } from "./use-gestures";
import { useHint } from "./use-hint";
import { useLevelMaker } from "./use-level-maker";

const KEYS = "With a keyboard, Tab to a piece and use the arrow keys or Enter.";

function task({ family }: Puzzle, { exit, targets }: Scene): string {
  if (family === "tiles" || family === "graph") return "Tap or drag the tiles into the order of the goal.";
  if (exit) return "Drag the cars, and get the red one out through the exit.";
  return `Drag the pieces, and bring ${targets.length > 1 ? "each coloured one" : "the red one"} to its outline.`;
}

export function PlayTab(props: TabProps): JSX.Element {
  const { id, puzzle } = props.subject;
  const scene = useMemo(() => sceneOf(puzzle), [id]);
  if (scene) return <Game key={id} {...props} start={scene} />;
  return (
    <section class="card stack">
      <Position puzzle={puzzle} label="Start" />
      <p class="muted">This board is too large to play here.</p>
    </section>
  );
}

function Game({ start, ...props }: TabProps & { start: Scene }): JSX.Element {
  const { subject, state, update, go } = props;
  const { puzzle, metric } = subject;
  const isTiles = puzzle.family === "tiles";
  const search = useSearch(subject);
  const [picture, setPicture] = usePicture();
  const { turns, length, position, solved } = useMemo(
    () => gameOf(subject, state),
    [state.played, state.turns],
  );
  const stand = useMemo(() => ({ position, scene: sceneOf(position) ?? start }), [position]);
  const play = (steps: string[]): void => update(withTurns([...turns, steps]));
  const { scene, held, isDragging, handlers, choice } = useGestures(stand, play);
  const hint = useHint(position, metric);
  const maker = useLevelMaker(props);
  const level = levelOf(state.level);
  const next = level && nextLevel(level);
  const [isWon, isFewest] = [solved && length > 0, length <= search.bound];
  useEffect(() => void (isWon && level && recordWin(level, isFewest)), [isWon, isFewest]);
  const listLevels = (): void => go({ levels: level?.game ?? "rush-hour" });

  function news(): string {
    if (maker.running) return "Making the next level…";
    if (maker.error) return sentence(maker.error);
    if (isWon) return `Solved in ${counted(length, "move")}${praise(length, search)}`;
    if (choice) return "Tap an arrow to choose where it goes.";
    if (search.isUnsolvable) return "As entered, this puzzle has no solution. Please check it in Solve.";
    return hint.words ?? (solved ? "This puzzle is already solved." : task(puzzle, start));
  }

  const marks = isDragging ? {} : { ...(choice ? { marked: [choice.piece] } : hint.marks), isWon };
  const { steps } = hint;
  return (
    <div class="play-cards">
      <section class={isWon ? "card game won" : "card game"} aria-label="Game">
        <div class="score">
          <hgroup>
            <h2>{isWon ? "Solved!" : (level?.title ?? "Your move")}</h2>
            <p class="note">{level?.caption ?? subject.caption}</p>
          </hgroup>
          <dl>
            <dt>Moves</dt>
            <dd>{count(length)}</dd>
          </dl>
          <dl>
            <dt>Fewest</dt>
            <dd>{fewest(search)}</dd>
          </dl>
        </div>
        <div class="fit">
          <Board
            {...marks}
            {...{ scene, held, handlers }}
            label="Pieces"
            picture={isTiles ? picture : undefined}
          >
            {choice && <Destinations {...choice} scene={scene} onChoose={({ steps }) => play(steps)} />}
          </Board>
        </div>
        <p class={hint.words || isWon ? "advice news" : "muted news"} role="status">
          {news()}
        </p>
        <div class="buttons">
          <Button icon="levels" label="Levels" onClick={listLevels} />
          <Button icon="restart" label="Restart" disabled={!length} onClick={() => go(withTurns([]))} />
          <Button
            icon="undo"
            label="Undo"
            disabled={!length}
            onClick={() => update(withTurns(turns.slice(0, -1)))}
          />
          {isWon ? (
            <Button
              primary
              icon="arrow"
              label={next ? "Next level" : "Play more"}
              onClick={next ? () => maker.open(next) : listLevels}
            />
          ) : steps ? (
            <Button primary icon="done" label="Do it" onClick={() => play(steps)} />
          ) : (
            <Button primary icon="hint" label="Hint" disabled={solved || hint.running} onClick={hint.ask} />
          )}
        </div>
        <p class="unseen" aria-live="polite">
          {length > 0 && `After move ${length}: ${describe(stand.scene)}`}
        </p>
      </section>
      <section class="card stack" aria-label="About the game">
        <GoalFigure subject={subject} picture={isTiles ? picture : undefined}>
          <Terms subject={subject} />
          {KEYS}
        </GoalFigure>
        {isTiles && <PictureChoice picture={picture} onChange={setPicture} />}
        {search.running && search.progress && <Working search={search} />}
        <Problem message={search.error} />
      </section>
    </div>
  );
}

function praise(length: number, { best, bound }: Search): string {
  if (length <= bound) return ": the fewest possible. Perfect!";
  return best && best.length <= bound ? `, which is ${count(length - bound)} more than the fewest.` : ".";
}

function fewest({ best, bound, isUnsolvable }: Search): string {
  if (isUnsolvable) return "None";
  if (best) return best.length <= bound ? count(bound) : `${count(bound)}–${count(best.length)}`;
  return bound ? `≥ ${count(bound)}` : "…";
}
