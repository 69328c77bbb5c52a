// The last step: the answer, one move at a time.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Cell } from "slidewise";

import { useSearch } from "../solve/use-search";
import { Working } from "../solve/verdict";
import { Button, Icon, Problem } from "../ui/controls";
import { Instruction } from "../ui/instruction";
import { Screen } from "../ui/screen";
import { Transport } from "../ui/transport";
import { count, counted } from "../ui/words";
import { after, puzzleOf, stride } from "./arrangement";
import { nameOfCell, Pieces } from "./pieces";
import { clamp } from "./vision/numbers";
import { type Answer, type Cut, type Desk, NO_WORK } from "./work";

/** A piece goes the opposite way to the gap. */
const WAYS: Partial<Record<string, [string, Cell]>> = {
  U: ["down", { row: 1, col: 0 }],
  D: ["up", { row: -1, col: 0 }],
  L: ["right", { row: 0, col: 1 }],
  R: ["left", { row: 0, col: -1 }],
};

export function MovesStep({ desk, cut }: { desk: Desk; cut: Cut }): JSX.Element {
  const { answer } = desk.work;
  const { moves = "", made = 0, optimal = false } = answer ?? {};
  const { gap, doubtful } = cut.match;
  const seek = (to: number): void =>
    answer && desk.go({ answer: { ...answer, made: clamp(to, 0, moves.length) } });

  const cells = after(cut, gap, moves.slice(0, made));
  const [way, towards] = WAYS[moves.charAt(made)] ?? [];
  const from = cells.indexOf(gap) + stride(moves.charAt(made), cut.cols);
  const isDone = answer && !way;
  const finish = doubtful.length > 0 ? "That was the last move" : "Solved!";
  const words = way
    ? `Slide it ${way}`
    : !answer
      ? "Finding the moves…"
      : moves
        ? finish
        : "No move is needed";
  return (
    <Screen
      title={<Instruction words={words} towards={towards} />}
      lead={
        way
          ? `Move ${count(made + 1)} of ${count(moves.length)}: the piece in ${nameOfCell(from, cut.cols)}.`
          : isDone && `Your board should now look like this${cut.goal ? ", but for its gap" : ""}.`
      }
      view={
        <Pieces
          cut={cut}
          label="Board"
          cells={cells}
          gapAs={isDone ? "filled" : "hole"}
          markOf={(piece) =>
            way && piece === cells[from]
              ? { look: `next ${way}`, badge: <Icon name="arrow" />, words: "next" }
              : undefined
          }
          onPress={(piece) => piece === cells[from] && seek(made + 1)}
        />
      }
      actions={
        answer && (
          <>
            <Transport noun="move" at={made} last={moves.length} onSeek={seek} />
            <div class="verdict">
              <b>{counted(moves.length, "move")}</b>
              {doubtful.length > 0 ? (
                <span class="badge warn">The match is doubtful</span>
              ) : (
                <span class={optimal ? "badge good" : "badge warn"}>
                  {optimal ? "Proved shortest" : "Not proved shortest"}
                </span>
              )}
            </div>
          </>
        )
      }
    >
      {!optimal && made === 0 && (
        <Finder cut={cut} answer={answer} onAnswer={(answer) => desk.go({ answer })} />
      )}
      {isDone && <Button icon="picture" label="Solve another" onClick={() => desk.change(NO_WORK)} />}
      {answer && (
        <p class="note">
          If your board comes to differ from this one, go back to Board and give a new picture of it.
        </p>
      )}
    </Screen>
  );
}

/** Searches until the first move is made. An answer that has been shown stays, and a shorter one is offered. */
function Finder({
  cut,
  answer,
  onAnswer,
}: {
  cut: Cut;
  answer?: Answer;
  onAnswer(answer: Answer): void;
}): JSX.Element {
  const puzzle = useMemo(() => puzzleOf(cut, cut.match), []);
  const search = useSearch({ puzzle, metric: "step" }, answer?.moves.length);
  const { best, bound, running, error } = search;
  const found = best && { moves: best.moves, optimal: best.length <= bound, made: 0 };
  useLayoutEffect(() => {
    if (found && !answer) onAnswer(found);
    else if (answer && answer.moves.length <= bound) onAnswer({ ...answer, optimal: true });
  }, [best, bound]);
  if (answer) {
    const isShorter = found && found.moves.length < answer.moves.length;
    return (
      <>
        {isShorter && (
          <Button
            label={`Take a shorter way: ${counted(found.moves.length, "move")}`}
            onClick={() => onAnswer(found)}
          />
        )}
      </>
    );
  }
  if (running) return <Working search={search} />;
  if (search.isUnsolvable)
    return <Problem message="no moves can reach this picture, so the match is probably wrong" />;
  return (
    <>
      <Problem message={error} />
      <Button icon="play" label="Search longer" onClick={search.extend} />
    </>
  );
}
