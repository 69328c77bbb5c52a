import type { JSX } from "preact";
import type { Cell } from "slidewise";

import { Icon } from "./controls";

/** More characters than this do not fit one line of a phone in the largest type. */
const SHORT = 16;

/** The one thing to do next, after an arrow that points its way. */
export function Instruction({ words, towards }: { words: string; towards?: Cell }): JSX.Element {
  const turn = towards && { "--turn": `${Math.atan2(towards.row, towards.col)}rad` };
  return (
    <span class={words.length > SHORT ? "instruction long" : "instruction"} style={turn}>
      {towards && <Icon name="arrow" />}
      {words}
    </span>
  );
}
