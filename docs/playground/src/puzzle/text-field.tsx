import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SlidewiseError } from "slidewise";

import { Problem } from "../ui/controls";

interface Props {
  text: string;
  error?: SlidewiseError;
  /** `isFirst` is false while a run of typing goes on. */
  onInput(text: string, isFirst: boolean): void;
}

/** The puzzle's text. A copy behind it highlights the place of a mistake. */
export function TextField({ text, error, onInput }: Props): JSX.Element {
  const behind = useRef<HTMLPreElement>(null);
  const typed = useRef<string | undefined>(undefined);
  const field = useRef<HTMLTextAreaElement>(null);
  // Somebody who comes to an empty field has come to paste.
  useLayoutEffect(() => void (text || field.current?.focus()), []);
  const place = error?.line && error.column ? split(text, error.line, error.column) : undefined;
  return (
    <div class="field">
      <label for="text">Board, in any notation</label>
      <div class="text">
        <pre ref={behind} aria-hidden="true">
          {place?.before}
          {place && <mark>{place.word || " "}</mark>}
          {place && `${place.after}\n\n`}
        </pre>
        <textarea
          ref={field}
          id="text"
          value={text}
          rows={Math.min(Math.max(text.split("\n").length, 4), 12)}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          placeholder={"1 2 3\n4 0 6\n7 5 8"}
          aria-invalid={Boolean(error)}
          aria-describedby="mistake"
          onBlur={() => (typed.current = undefined)}
          onInput={({ currentTarget: { value }, inputType }) => {
            onInput(value, typed.current !== text || inputType === "insertFromPaste");
            typed.current = value;
          }}
          onScroll={({ currentTarget }) =>
            behind.current?.scrollTo(currentTarget.scrollLeft, currentTarget.scrollTop)
          }
        />
      </div>
      <div id="mistake">{text.trim() && <Problem message={error?.message} />}</div>
    </div>
  );
}

/** The text around the word at a place. Lines and columns count characters from 1. */
function split(text: string, line: number, column: number): Record<"before" | "word" | "after", string> {
  const lines = text.split("\n");
  const start = [...(lines[line - 1] ?? "")].slice(0, column - 1).join("");
  const before = [...lines.slice(0, line - 1), start].join("\n");
  const word = /^(\d+|.)/u.exec(text.slice(before.length))?.[0] ?? "";
  return { before, word, after: text.slice(before.length + word.length) };
}
