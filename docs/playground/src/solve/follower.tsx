// An answer, one instruction at a time.

import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";

import { within } from "../address";
import { after, announce } from "../board/moves";
import { editing, emptyLike } from "../editor/draft";
import { GoalFigure, Terms } from "../puzzle/goal";
import type { TabProps } from "../puzzle/subject";
import { Button } from "../ui/controls";
import { Instruction } from "../ui/instruction";
import { Screen } from "../ui/screen";
import { Transport } from "../ui/transport";
import { count } from "../ui/words";
import { type Answer, stepsOf } from "./answer";
import { AllMoves } from "./move-list";
import { Player } from "./player";
import { Ways } from "./ways";

interface Props extends TabProps {
  answer?: Answer;
  /** The title while there is no answer. */
  waiting: string;
  verdict: ComponentChildren;
  /** Details that few will want. */
  folded: ComponentChildren;
  /** News of the search. */
  children: ComponentChildren;
}

export function Follower({ answer, waiting, verdict, folded, children, ...props }: Props): JSX.Element {
  const { subject, state, update, go } = props;
  const { puzzle, metric } = subject;
  const { moves = [], stages = [] } = answer ?? {};
  const shown = within(state.shown, moves.length);
  const next = useMemo(() => {
    const steps = moves[shown]?.steps;
    return steps && announce(after(puzzle, stepsOf(moves.slice(0, shown))), steps, metric);
  }, [answer, shown]);
  const stage = stages.find(({ last }) => shown < last);
  const isDone = moves.length > 0 && !next;
  const onSeek = (to: number): void => update({ answer: answer?.text, shown: String(to) });

  const finish = isDone ? "Solved!" : answer?.moves ? "No move is needed" : "Too many moves to show";
  const lead = next
    ? `Move ${count(shown + 1)} of ${count(moves.length)}`
    : isDone && "Your puzzle should look like this.";
  return (
    <Screen
      head={
        <>
          <div class="verdict" role="status">
            {verdict}
          </div>
          <Terms subject={subject} />
        </>
      }
      title={<Instruction words={next?.words ?? (answer ? finish : waiting)} towards={next?.towards} />}
      lead={stage ? `${lead} · ${stage.name}` : lead}
      view={
        // A tap anywhere on the board is easier than one on a button, for a hand that holds the phone too.
        <div class="tappable" onClick={() => next && onSeek(shown + 1)}>
          <Player puzzle={puzzle} moves={moves} shown={shown} next={next} finished={stage?.finished} />
        </div>
      }
      actions={moves.length > 0 && <Transport noun="move" at={shown} last={moves.length} onSeek={onSeek} />}
    >
      {isDone && (
        <Button icon="more" label="Enter another puzzle" onClick={() => go(editing(emptyLike(puzzle)))} />
      )}
      {children}
      {stage && (
        <p class="advice">
          <b>
            Stage {stages.indexOf(stage) + 1} of {stages.length}.
          </b>{" "}
          {stage.purpose}
        </p>
      )}
      <Ways {...props} answer={answer} />
      <GoalFigure subject={subject}>
        The moves lead to this goal. If yours differs, change the puzzle.
      </GoalFigure>
      {answer && answer.length > 0 && <AllMoves {...props} answer={answer} shown={shown} onSeek={onSeek} />}
      {folded}
    </Screen>
  );
}
