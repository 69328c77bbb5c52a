import "./panel.css";

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { catalogue, SlidewiseError } from "slidewise";

import { NEW_PUZZLE, NO_ANSWER, RESTART, type Update } from "../address";
import { editing, isEditable } from "../editor/draft";
import { salvaged } from "../editor/salvage";
import type { Address } from "../history";
import { Button, Select } from "../ui/controls";
import { METRICS } from "../ui/words";
import { GoalField } from "./goal-field";
import { Scrambler } from "./scrambler";
import { opening, retyped, type Subject, takesGoal } from "./subject";
import { TextField } from "./text-field";

const { fixtures, notations } = catalogue();
/** On a narrow screen the panel folds away. */
const WIDE = matchMedia("(min-width: 1080px)");

interface Props extends Address {
  subject: Subject | SlidewiseError;
}

export function PuzzlePanel({ subject: given, ...address }: Props): JSX.Element {
  const { state, update, go } = address;
  const [subject, error] = given instanceof SlidewiseError ? [undefined, given] : [given, undefined];
  const [isOpen, setOpen] = useState(Boolean(error));
  useEffect(() => void (error && setOpen(true)), [Boolean(error)]);
  const [isWide, setWide] = useState(WIDE.matches);
  useEffect(() => {
    WIDE.onchange = () => setWide(WIDE.matches);
  }, []);
  const change: Update = (changes) => go({ ...RESTART, ...changes });
  /** Another puzzle takes the panel's place on a narrow screen. */
  const leave: Update = (changes) => (setOpen(false), go(changes));
  const draft = subject ? isEditable(subject.puzzle) && subject.puzzle : salvaged(state.puzzle);

  return (
    <aside aria-label="Puzzle">
      <details class="card" open={isOpen || isWide}>
        <summary onClick={(event) => (event.preventDefault(), setOpen(!isOpen))}>
          <h2>Puzzle</h2>
          <span class="muted">{subject?.caption}</span>
        </summary>
        <div class="stack">
          <div class="row fill">
            <Button icon="more" label="New puzzle" onClick={() => leave(NEW_PUZZLE)} />
            <Button
              icon="edit"
              label="Edit"
              disabled={!draft}
              onClick={() => draft && leave(editing(draft))}
            />
          </div>
          <TextField
            text={state.puzzle}
            error={error}
            onInput={(text, isFirst) => (isFirst ? go : update)(retyped(state.puzzle, text))}
          />
          {subject?.notes.map((note) => (
            <p key={note} class="note">
              {note}
            </p>
          ))}
          {subject && subject.all.length > 1 && <Pager subject={subject} update={change} />}
          <Select
            label="Examples"
            value=""
            options={[
              ["", "Pick one…"],
              ...fixtures.map(({ name, description }) => [name, `${name}: ${description}`] as const),
            ]}
            onChange={(name) => name && leave(opening(name))}
          />
          <hr />
          <Scrambler {...address} subject={subject} go={leave} />
          <hr />
          {(!subject || takesGoal(subject.puzzle)) && <GoalField {...address} subject={subject} />}
          {subject && (
            <Select
              label="One move is"
              value={subject.metric}
              options={subject.metrics.map((name) => [name, `${METRICS[name]} (${name})`])}
              onChange={(metric) => go({ ...NO_ANSWER, metric })}
            />
          )}
          <details class="more" open={Boolean(state.notation || state.rows) || undefined}>
            <summary>If the text is misread</summary>
            <div class="pair">
              <Select
                label="Notation"
                value={state.notation}
                options={notations.map(({ name }) => [name === "auto" ? "" : name, name])}
                onChange={(notation) => change({ notation })}
              />
              <label class="field">
                <span>Rows of a flat list</span>
                <input
                  type="number"
                  min="1"
                  value={state.rows}
                  onInput={(event) => change({ rows: event.currentTarget.value })}
                />
              </label>
            </div>
          </details>
        </div>
      </details>
    </aside>
  );
}

function Pager({ subject: { index, all }, update }: { subject: Subject; update: Update }): JSX.Element {
  const go = (to: number) => () => update({ index: String(to) });
  return (
    <div class="row spread">
      <Button bare icon="back" label="Previous puzzle" disabled={index === 0} onClick={go(index - 1)} />
      <span aria-live="polite">
        Puzzle {index + 1} of {all.length}
      </span>
      <Button
        bare
        icon="forward"
        label="Next puzzle"
        disabled={index === all.length - 1}
        onClick={go(index + 1)}
      />
    </div>
  );
}
