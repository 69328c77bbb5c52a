// The first two steps: a picture of the shuffled board, and one of the goal.

import type { JSX } from "preact";

import { Button, FileButton } from "../ui/controls";
import { Screen } from "../ui/screen";
import { takeFinished, takeMatch } from "./analyse";
import { Corners } from "./corners";
import { Intake, type Take } from "./intake";
import { type Grid, MAX_SIDE, MIN_SIDE } from "./vision/geometry";
import { type Desk, type Shot, withGrid, type Work } from "./work";

interface Props {
  desk: Desk;
  take: Take;
  /** Does slow work, and then makes its change. */
  run(task: () => Promise<Work>): void;
}

export function BoardStep({ desk, take, onNext }: Omit<Props, "run"> & { onNext(): void }): JSX.Element {
  const { board } = desk.work;
  if (!board) {
    return (
      <Screen
        title="Solve a picture puzzle"
        lead="Start with a screenshot or a photo of the shuffled board."
        view={<Intake take={take} />}
      >
        <ol class="outline">
          <li>Show the shuffled board.</li>
          <li>Show the finished picture, if you have it.</li>
          <li>Check which piece goes where.</li>
          <li>Follow the moves on your own pieces.</li>
        </ol>
        <p class="note">Your pictures never leave this browser.</p>
      </Screen>
    );
  }
  const { picture, grid, isFound } = board;
  const change = (changes: Partial<Grid>): void =>
    desk.change(withGrid(desk.work, { ...board, grid: { ...grid, ...changes } }));
  return (
    <Screen
      title={isFound ? "Is this your board?" : "No board was found"}
      lead={`${isFound ? "The lines should run between the pieces. If not, drag" : "Set the rows and columns yourself, and drag"} the corners.`}
      view={<Corners picture={picture} grid={grid} onChange={(corners) => change({ corners })} />}
      actions={
        <>
          <div class="pair">
            <Counter noun="rows" value={grid.rows} onChange={(rows) => change({ rows })} />
            <Counter noun="columns" value={grid.cols} onChange={(cols) => change({ cols })} />
          </div>
          <div class="choice">
            <Another take={take} />
            <Button primary label="Next" onClick={onNext} />
          </div>
        </>
      }
    />
  );
}

export function GoalStep({ desk, board, take, run }: Props & { board: Shot }): JSX.Element {
  const { finished, cut } = desk.work;
  const byHand = (): void => (cut && !finished ? desk.go({ step: "match" }) : run(() => takeMatch(board)));
  const without = (
    <>
      <Button
        label="It is in the same screenshot"
        onClick={() => run(() => takeFinished(board, board.picture))}
      />
      <Button label="I have no finished picture" onClick={byHand} />
    </>
  );
  if (!finished) {
    return (
      <Screen
        title="Now the finished picture"
        lead="The game's preview will do, or the picture on the box."
        view={<Intake take={take} />}
        actions={without}
      />
    );
  }
  return (
    <Screen
      title="Is this the finished picture?"
      lead="The corners should hold just what the pieces show. If not, drag them."
      view={
        <Corners
          picture={finished.picture}
          grid={{ ...board.grid, corners: finished.corners }}
          onChange={(corners) =>
            desk.change({ step: "goal", board, finished: { ...finished, corners, isDragged: true } })
          }
        />
      }
      actions={
        <div class="choice">
          <Another take={take} />
          <Button
            primary
            label="Match"
            onClick={() => (cut ? desk.go({ step: "match" }) : run(() => takeMatch(board, finished)))}
          />
        </div>
      }
    >
      <Button label="Remove this picture" onClick={() => desk.change({ step: "goal", board })} />
    </Screen>
  );
}

function Another({ take }: { take: Take }): JSX.Element {
  return <FileButton label="Another" onChoose={(file) => take(Promise.resolve(file))} />;
}

function Counter({
  noun,
  value,
  onChange,
}: {
  noun: string;
  value: number;
  onChange(value: number): void;
}): JSX.Element {
  return (
    <div class="row spread tally">
      <Button
        bare
        icon="less"
        label={`Fewer ${noun}`}
        disabled={value <= MIN_SIDE}
        onClick={() => onChange(value - 1)}
      />
      <output>
        <b>{value}</b> {noun}
      </output>
      <Button
        bare
        icon="more"
        label={`More ${noun}`}
        disabled={value >= MAX_SIDE}
        onClick={() => onChange(value + 1)}
      />
    </div>
  );
}
