import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type HintRecord, type Puzzle, splitMoves, verify } from "slidewise";

import { Board, describe } from "../board/board";
import { Position } from "../board/position";
import { displaced, goalOf, placeName, type Scene, sceneOf } from "../board/scene";
import { type TabProps, unlessRefused } from "../puzzle/subject";
import { type Search, useSearch } from "../solve/use-search";
import { Unsolvable, Working } from "../solve/verdict";
import { Button, Figures, Problem } from "../ui/controls";
import { count, counted } from "../ui/words";
import { PictureChoice, usePicture } from "./picture";
import { stepsOf } from "./slide";
import { useGestures } from "./use-gestures";
import { useHint } from "./use-hint";

/** Moves name tiles, even if one is labelled `L` or `up`. */
const BY_LABEL = { moves: "numbers" } as const;
const DRAG = "Drag the pieces, to bring the red one to its outline. With a keyboard, Tab to a piece and use the arrow keys.";
const HOW_TO_PLAY: Record<Puzzle["family"], string> = {
  tiles: "Tap or drag a tile, or use the arrow keys.",
  graph: "Tap or drag a tile into an empty cell. With a keyboard, Tab to a tile and press Enter.",
  blocks: DRAG,
  corner: DRAG,
};

export function PlayTab(props: TabProps): JSX.Element {
  const scene = useMemo(() => sceneOf(props.subject.puzzle), []);
  if (scene) return <Game {...props} start={scene} />;
  return (
    <section class="card stack">
      <Position puzzle={props.subject.puzzle} label="Start" />
      <p class="muted">This board is too large to play here.</p>
    </section>
  );
}

function Game({ start, ...props }: TabProps & { start: Scene }): JSX.Element {
  const { subject, state, update } = props;
  const { puzzle, metric } = subject;
  const search = useSearch(subject);
  const [picture, setPicture] = usePicture();
  const { moves, position, solved } = useMemo(() => {
    const moves = unlessRefused(() => splitMoves(puzzle, state.played, { metric, ...BY_LABEL })) ?? [];
    const { position, solved } = verify(puzzle, moves.flatMap(({ steps }) => steps).join(" "), BY_LABEL);
    return { moves, position, solved };
  }, [state.played]);
  const scene = sceneOf(position) ?? start;
  const hint = useHint(position, metric);
  const best = hint.record?.move;
  const hinted = best ? sceneOf(verify(position, best, BY_LABEL).position) : undefined;

  function keep(kept: typeof moves, more: string[] = []): void {
    update({ played: [...kept.flatMap(({ steps }) => steps), ...more].join(" ") });
  }

  const { handlers, choices } = useGestures(position, scene, (steps) => keep(moves, steps));
  const isTiles = puzzle.family === "tiles";
  const goal = useMemo(() => goalOf(puzzle), []);
  const won = solved && moves.length > 0;
  return (
    <div class="stage">
      <section class="card stack" aria-label="Board">
        <Board
          scene={scene}
          label="Pieces"
          picture={picture}
          handlers={handlers}
          marked={hinted && displaced(scene, hinted)}
          ghosts={hinted && displaced(hinted, scene)}
        />
        <div class="row centred">
          <Button
            icon="undo"
            label="Undo"
            disabled={!moves.length}
            onClick={() => keep(moves.slice(0, -1))}
          />
          <Button icon="restart" label="Restart" disabled={!moves.length} onClick={() => keep([])} />
          {best ? (
            <Button primary icon="done" label="Do it" onClick={() => keep(moves, stepsOf(position, best))} />
          ) : (
            <Button primary icon="hint" label="Hint" disabled={solved || hint.running} onClick={hint.ask} />
          )}
        </div>
        {choices.length > 0 && (
          <div class="row centred" role="group" aria-label="Where to?" aria-live="polite">
            {choices.map((way, index) => (
              <Button key={index} label={`To ${placeName(scene, way.to)}`} onClick={() => keep(moves, way.steps())} />
            ))}
          </div>
        )}
        <p class="unseen" aria-live="polite">
          {moves.length > 0 && `Move ${moves.length}: ${moves.at(-1)?.text}. ${describe(scene)}`}
        </p>
      </section>
      <section class="card stack" aria-label="Score">
        {search.record?.status === "unsolvable" ? (
          <Unsolvable {...props} />
        ) : (
          <div class="verdict" role="status">
            <h2>{won ? "Solved!" : solved ? "Already solved" : "Your move"}</h2>
            {won && search.record?.optimal && <Praise extra={moves.length - search.bound} />}
          </div>
        )}
        <Figures of={{ "Moves made": count(moves.length), "Fewest possible": fewest(search) }} />
        {search.running && search.progress && <Working search={search} />}
        <p class="advice" role="status">
          {hint.running ? "Thinking…" : hint.record && advice(hint.record, best, isTiles)}
        </p>
        <Problem message={hint.error ?? search.error} />
        <p class="note">{HOW_TO_PLAY[puzzle.family]}</p>
        {goal && (
          <>
            <hr />
            <figure class="goal">
              <Board scene={goal} label="Goal" picture={picture} />
              <figcaption class="note">
                The goal.{isTiles && " A picture that you choose stays in this browser."}
              </figcaption>
            </figure>
          </>
        )}
        {isTiles && <PictureChoice picture={picture} onChange={setPicture} />}
      </section>
    </div>
  );
}

function Praise({ extra }: { extra: number }): JSX.Element {
  return (
    <span class="badge good">{extra ? `${count(extra)} more than the fewest` : "In the fewest moves"}</span>
  );
}

function fewest({ record, bound }: Search): string {
  if (record?.status === "unsolvable") return "None";
  if (record?.optimal) return count(bound);
  if (record?.length) return `${count(bound)}–${count(record.length)}`;
  return bound ? `≥ ${count(bound)}` : "…";
}

function advice(record: HintRecord, move: string | null | undefined, isTiles: boolean): string {
  if (record.status === "unsolvable") return "No move helps: the goal cannot be reached.";
  if (!move) return "No solution was found in time, so there is no move to suggest.";
  const what = isTiles ? `Slide ${move}.` : `Play ${move}.`;
  if (!record.proved || record.distance === null)
    return `${what} It leads to the goal, but is not proved best.`;
  return `${what} The goal is ${counted(record.distance, "move")} away.`;
}
