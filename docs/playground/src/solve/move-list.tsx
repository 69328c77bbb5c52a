import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Move, type MoveStyle, splitMoves } from "slidewise";

import type { TabProps } from "../puzzle/subject";
import { CopyButton, Select } from "../ui/controls";
import { count } from "../ui/words";
import type { Answer } from "./answer";

/** A long solution is listed this many moves at a time. */
const PAGE = 400;
const PATH = "A move is a piece and its path: up, down, left, right.";
const NOTATION = {
  tiles: "Each letter says where the gap goes.",
  graph: "A move names a tile, or its cell and the gap's.",
  blocks: PATH,
  corner: PATH,
};
const STYLES: [MoveStyle, string][] = [
  ["numbers", "The tile to slide"],
  ["tile", "Where the tile goes"],
  ["blank", "Where the gap goes"],
];

interface Props {
  shown: number;
  onSeek(to: number): void;
}

/** The whole answer in short notation, folded away. */
export function AllMoves({
  subject,
  state,
  update,
  answer,
  ...list
}: TabProps & Props & { answer: Answer }): JSX.Element {
  const { puzzle, metric } = subject;
  const [isOpen, setOpen] = useState(!answer.moves);
  const chosen = puzzle.family === "tiles" ? STYLES.find(([name]) => name === state.style) : undefined;
  const style = chosen?.[0] ?? "numbers";
  const moves = useMemo(
    () => (isOpen && answer.moves ? splitMoves(puzzle, answer.text, { metric, as: style }) : undefined),
    [isOpen, answer, style],
  );
  return (
    <details class="more" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>All the moves</summary>
      <div class="stack">
        {moves && <MoveList moves={moves} shown={list.shown} onSeek={list.onSeek} />}
        {moves && puzzle.family === "tiles" ? (
          <Select
            label="Each move names"
            value={style}
            options={STYLES}
            onChange={(style) => update({ style })}
          />
        ) : (
          <p class="note">{NOTATION[puzzle.family]}</p>
        )}
        <CopyButton
          icon="copy"
          label="Copy moves"
          text={() => moves?.map(({ text }) => text).join(" ") ?? answer.text}
        />
      </div>
    </details>
  );
}

function MoveList({ moves, shown, onSeek }: Props & { moves: Move[] }): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const first = Math.floor(Math.max(shown - 1, 0) / PAGE) * PAGE;
  const page = moves.slice(first, first + PAGE);
  useEffect(() => {
    // Not `scrollIntoView`, which would also scroll the board off a phone's screen.
    const top = list.current?.querySelector<HTMLElement>("[aria-current='step']")?.offsetTop ?? 0;
    list.current?.scrollTo({ top: top - list.current.clientHeight / 2 });
  }, [shown]);
  return (
    <>
      {moves.length > PAGE && (
        <p class="note">
          Moves {count(first + 1)} to {count(first + page.length)}. The list follows the slider.
        </p>
      )}
      {/* The slider is the keyboard's way through, so the moves are no tab stops. */}
      <ol ref={list} class="moves" start={first + 1} aria-label="Moves" tabindex={0}>
        {page.map(({ text }, index) => {
          const number = first + index + 1;
          return (
            <li
              key={number}
              class={number < shown ? "made" : undefined}
              aria-current={number === shown && "step"}
            >
              <button tabindex={-1} title={`Move ${number}`} onClick={() => onSeek(number)}>
                {text}
              </button>
            </li>
          );
        })}
      </ol>
    </>
  );
}
