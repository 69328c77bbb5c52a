import "./picture.css";

import type { JSX } from "preact";

import { useStepInHistory } from "../history";
import { Button, Problem } from "../ui/controls";
import { useJob } from "../worker/use-job";
import { takeBoard, takeFinished } from "./analyse";
import { MatchStep } from "./check";
import { MovesStep } from "./follow";
import { BoardStep, GoalStep } from "./framing";
import { type Take, usePasteAndDrop } from "./intake";
import { openShot } from "./pixels";
import { NO_WORK, type Step, useDesk, type Work } from "./work";

const STEPS: [Step, string][] = [
  ["board", "Board"],
  ["goal", "Goal"],
  ["match", "Match"],
  ["moves", "Moves"],
];

/** From a screenshot of a picture puzzle to the moves that solve it. */
export function PictureTab(): JSX.Element {
  const job = useJob();
  const bare = useDesk();
  // Whatever the user does next overtakes slow work that is under way, and its error.
  const desk: typeof bare = {
    ...bare,
    change: (work) => (job.stop(), bare.change(work)),
    go: (changes) => (changes.step && job.stop(), bare.go(changes)),
    undo: bare.undo && (() => (job.stop(), bare.undo?.())),
  };
  const { work } = desk;
  const { step, board, finished, cut, answer } = work;

  function run(task: () => Promise<Work>): void {
    job.start(async (signal) => {
      const next = await task();
      if (!signal.aborted) bare.change(next);
    });
  }

  function open(step: Step): void {
    if (step === "goal" && board && finished?.isStale)
      run(() => takeFinished(board, finished.picture, finished.hidden));
    else desk.go({ step });
  }

  const take: Take = (file) =>
    run(async () =>
      step === "goal" && board
        ? takeFinished(board, await openShot(await file))
        : takeBoard(work, await file),
    );
  const isOver = usePasteAndDrop(take);
  const isOpen = { board: true, goal: board, match: cut, moves: answer ?? step === "moves" };
  // Back returns to the step before, and undoes whatever has made that step impossible.
  useStepInHistory(step, (wanted) => {
    const known = STEPS.find(([id]) => id === wanted)?.[0];
    if (known && isOpen[known]) desk.go({ step: known });
    else if (!board) desk.undo?.();
  });
  return (
    <section class={isOver ? "card stack picture over" : "card stack picture"} aria-busy={job.running}>
      <div class="row">
        <ol class="steps" aria-label="Steps">
          {STEPS.map(([id, name]) => (
            <li key={id}>
              <button aria-current={id === step && "step"} disabled={!isOpen[id]} onClick={() => open(id)}>
                {name}
              </button>
            </li>
          ))}
        </ol>
        <Button bare icon="undo" label="Undo" disabled={!desk.undo} onClick={() => desk.undo?.()} />
        <Button
          bare
          icon="clear"
          label="Start again"
          disabled={!board}
          onClick={() => desk.change(NO_WORK)}
        />
      </div>
      <Problem message={job.error} />
      {step === "board" && <BoardStep desk={desk} take={take} onNext={() => open("goal")} />}
      {step === "goal" && board && <GoalStep desk={desk} board={board} take={take} run={run} />}
      {step === "match" && cut && <MatchStep desk={desk} cut={cut} />}
      {step === "moves" && cut && <MovesStep desk={desk} cut={cut} />}
      {board && !desk.isKept && (
        <p class="note">This browser has no room to keep your pictures, so a reload would lose them.</p>
      )}
      <p class={job.running ? "busy" : undefined} role="status">
        {job.running && "Looking at the picture…"}
      </p>
    </section>
  );
}
