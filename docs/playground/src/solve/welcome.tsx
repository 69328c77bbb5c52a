import type { JSX } from "preact";

import { Position } from "../board/position";
import { editing, emptyTiles } from "../editor/draft";
import { opening, type TabProps } from "../puzzle/subject";
import { Button } from "../ui/controls";

/** The first screen. `onPaste` opens the field for text. */
export function Welcome({ subject: { puzzle }, go, onPaste }: TabProps & { onPaste(): void }): JSX.Element {
  function paste(): void {
    onPaste();
    requestAnimationFrame(() => document.querySelector("textarea")?.select());
  }
  return (
    <section class="card welcome" aria-label="Start">
      <Position puzzle={puzzle} label="An example" />
      <div class="stack">
        <h2>Stuck on a sliding puzzle?</h2>
        <p class="muted">
          slidewise shows you the way, one move at a time: for numbered tiles, Klotski, Rush Hour and more.
        </p>
        <div class="choice">
          <Button primary icon="edit" label="Enter my puzzle" onClick={() => go(editing(emptyTiles(4, 4)))} />
        </div>
        <Button icon="camera" label="Mine is a picture" onClick={() => go({ tab: "picture" })} />
        <div class="row fill">
          <Button label="Paste text" onClick={paste} />
          <Button label="See an example" onClick={() => go(opening(puzzle))} />
        </div>
      </div>
    </section>
  );
}
