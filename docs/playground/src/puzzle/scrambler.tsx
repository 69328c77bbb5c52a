import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { Address } from "../history";
import { Button, Problem, Select } from "../ui/controls";
import { inWorker } from "../worker/pool";
import { useJob } from "../worker/use-job";
import { opening, type Subject } from "./subject";

const SIZES = ["2×3", "3×3", "3×4", "4×4", "5×5", "6×6", "8×8", "10×10"];
const DISTANCES = ["5", "10", "20", "30"];
const LAYOUT = "As it is";

export function Scrambler({ subject, state, go }: Address & { subject?: Subject }): JSX.Element {
  const [chosenSize, setSize] = useState("");
  const [chosenDistance, setDistance] = useState("");
  const job = useJob();
  // Whatever the user does meanwhile overtakes a scramble.
  useLayoutEffect(job.stop, [state.puzzle, state.goal, subject?.id, state.draft, state.played, state.shown]);
  const { puzzle, metric } = subject ?? {};
  const own = puzzle?.family === "tiles" ? `${puzzle.board.length}×${puzzle.board[0]?.length}` : "4×4";
  const hasLayout = puzzle?.family === "blocks" || puzzle?.family === "graph";
  const sizes = [...new Set([...(hasLayout ? [LAYOUT] : []), ...SIZES, own])];
  const size = sizes.includes(chosenSize) ? chosenSize : hasLayout ? LAYOUT : own;
  const distance = chosenDistance || (size === LAYOUT ? "20" : "");

  async function scramble(signal: AbortSignal): Promise<void> {
    const [rows = 0, cols = 0] = size.split("×").map(Number);
    const isOwn = size === LAYOUT || (size === own && puzzle?.family === "tiles");
    // A goal that is a board fits only its own size.
    const named = /^[a-z]+$/.test(state.goal) ? state.goal : undefined;
    const scrambled = await inWorker(signal, "scramble", puzzle && isOwn ? puzzle : { rows, cols }, {
      ...(isOwn ? { metric } : { goal: named }),
      distance: distance ? Number(distance) : undefined,
      timeLimit: 20,
    });
    go({ ...opening(scrambled), metric: isOwn ? state.metric : "" });
  }

  const distances = DISTANCES.map((moves) => [moves, `${moves} moves`] as const);
  return (
    <>
      <div class="pair">
        <Select label="Size" value={size} options={sizes.map((name) => [name, name])} onChange={setSize} />
        <Select
          label="Distance"
          value={distance}
          options={size === LAYOUT ? distances : [["", "Any"], ...distances]}
          onChange={setDistance}
        />
      </div>
      {job.running ? (
        <Button icon="stop" label="Stop scrambling" onClick={job.stop} />
      ) : (
        <Button icon="shuffle" label="Scramble" onClick={() => job.start(scramble)} />
      )}
      <Problem message={job.error} />
    </>
  );
}
