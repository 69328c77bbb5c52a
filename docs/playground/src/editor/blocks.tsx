import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type BlockPuzzle, type Cell, read, SlidewiseError } from "slidewise";

import { sameCell, sceneOf } from "../board/scene";
import { attempt } from "../puzzle/subject";
import { Button, Chip, Chips } from "../ui/controls";
import { sentence } from "../ui/words";
import { aimed, drawn, floored, isLabel, symbolAt, without } from "./block-draft";
import { type EditorProps, Grid, rectangle } from "./grid";

const TOOLS = {
  Piece: "Drag across the cells of each piece. Drag from a piece to add to it.",
  Goal: "Tap the piece that must get out, and then where it must end.",
  Erase: "Tap a piece, a wall or a gate to take it away.",
  Wall: "Drag across the cells that nothing may enter.",
  Gate: "Drag across the cells that only a piece with a goal may enter.",
};
type Tool = keyof typeof TOOLS;
const FLOORS = { Erase: ".", Wall: "#", Gate: "-" };

/** Pieces are drawn as rectangles, and then given their goal. */
export function BlockEditor({ draft, onChange, onAccept }: EditorProps<BlockPuzzle>): JSX.Element {
  const [tool, setTool] = useState<Tool>("Piece");
  const [picked, setPicked] = useState<Cell>();
  const [refusal, setRefusal] = useState("");
  useLayoutEffect(() => (setPicked(undefined), setRefusal("")), [draft, tool]);
  const scene = sceneOf(draft);
  const [hasPieces, hasGoal] = [Boolean(scene?.pieces.length), Boolean(scene?.targets.length)];
  const reading = useMemo(() => attempt(() => read(draft)), [draft]);

  function aim(from: Cell, to: Cell): void {
    const isPiece = isLabel(symbolAt(draft.board, from));
    const held = picked ?? (isPiece && !sameCell(from, to) ? from : undefined);
    setPicked(!held && isPiece ? from : undefined);
    if (held) onChange(aimed(draft, held, to));
    else if (!isPiece) onChange({ ...draft, goal: without(draft.goal, [symbolAt(draft.goal, from)]) });
  }

  function onStroke(from: Cell, to: Cell): void {
    if (tool === "Goal") return aim(from, to);
    const cells = rectangle(from, to);
    const next = tool === "Piece" ? drawn(draft, from, cells) : floored(draft, cells, FLOORS[tool]);
    const isCar = cells.length > 1 && (from.row === to.row || from.col === to.col);
    if (!next) setRefusal("Something is in the way there. Erase it first, or draw beside it.");
    else if (tool === "Piece" && draft.axis_locked && !isCar)
      setRefusal("A car covers two or more cells in a line. Drag along it.");
    else onChange(next);
  }

  function guidance(): string {
    if (refusal) return refusal;
    if (picked) return `Now tap where piece ${symbolAt(draft.board, picked)} must end.`;
    if (hasGoal && reading instanceof SlidewiseError)
      return sentence(reading.reason.replace("in JSON: ", "").replace("`axis: locked`", "being a car"));
    if (tool === "Goal" && hasGoal) return "The outline is the goal. Another piece can have one too.";
    return TOOLS[tool === "Goal" && !hasPieces ? "Piece" : tool];
  }

  return (
    <>
      {scene && <Grid scene={scene} picked={picked} drawsRectangles={tool !== "Goal"} onStroke={onStroke} />}
      <p class="advice guidance" role="status">
        {guidance()}
      </p>
      <Chips
        label="Tool"
        value={tool}
        options={Object.keys(TOOLS).map((name) => [name, name])}
        onChange={(name) => setTool(name as Tool)}
      />
      <div class="pair last">
        <Chip
          title="Any piece of the right shape may fill a place in the goal"
          checked={draft.match_shape}
          onChange={(match_shape) => onChange({ ...draft, match_shape })}
        >
          Match shapes
        </Chip>
        {hasGoal || tool === "Goal" ? (
          <Button
            primary
            label="Use this puzzle"
            disabled={reading instanceof SlidewiseError}
            onClick={onAccept}
          />
        ) : (
          <Button primary label="Next: the goal" disabled={!hasPieces} onClick={() => setTool("Goal")} />
        )}
      </div>
    </>
  );
}
