// The strategies' counts, side by side, as they grow.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { catalogue } from "slidewise";

import { count } from "../ui/words";
import { type Lane, outcome } from "./lanes";

interface Props {
  lanes: Lane[];
  puzzles: number;
  /** What to say of the strategy whose turn it is. */
  atWork: string;
}

export function Bars({ lanes, puzzles, atWork }: Props): JSX.Element {
  // The bars have the colours of the lines in the library's plots.
  const { colours } = useMemo(catalogue, []);
  const decades = Math.max(3, ...lanes.map(({ expanded }) => Math.ceil(Math.log10(expanded + 1))));
  return (
    <>
      <ul class="race" aria-label="States expanded" style={{ "--decades": decades }}>
        {lanes.map((lane, index) => {
          const isCut = lane.records.some(({ status }) => status === "stopped");
          const words = [outcome(lane, puzzles), lane.isAtWork && atWork].filter(Boolean).join("; ");
          return (
            <li
              key={lane.id}
              class={isCut ? "cut" : undefined}
              style={{ "--colour": colours[index % colours.length] }}
            >
              <span class="name">{lane.name}</span>
              <b>{lane.expanded || lane.records.length ? (isCut ? "≥ " : "") + count(lane.expanded) : ""}</b>
              <span class="track">
                <span style={{ width: `${(100 * Math.log10(lane.expanded + 1)) / decades}%` }} />
              </span>
              <span class="outcome">{words}</span>
            </li>
          );
        })}
      </ul>
      <p class="note">
        A bar is the states expanded. The scale is logarithmic: each mark is ten times the last.
      </p>
    </>
  );
}
