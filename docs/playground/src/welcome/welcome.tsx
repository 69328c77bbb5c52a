import "./welcome.css";

import type { JSX } from "preact";

import { NEW_PUZZLE } from "../address";
import type { Address } from "../history";
import { Button } from "../ui/controls";

/** The first screen. Its puzzle is the default one, which is the example. */
export function Welcome({ state: { puzzle }, go }: Address): JSX.Element {
  const tiles = puzzle.trim().split(/\s+/).map(Number);
  return (
    <main class="card welcome" aria-label="Solve">
      <div class="toy" aria-hidden="true">
        {tiles.map((tile) => (
          <span key={tile} style={{ "--tile": tile }}>
            {tile > 0 && tile}
          </span>
        ))}
      </div>
      <div class="stack">
        <h2>Stuck on a sliding puzzle?</h2>
        <p class="muted">
          slidewise shows you the way, one move at a time: for numbered tiles, Klotski, Rush Hour and more.
        </p>
        <div class="choice">
          <Button primary icon="edit" label="Enter my puzzle" onClick={() => go(NEW_PUZZLE)} />
        </div>
        <Button icon="camera" label="Mine is a picture" onClick={() => go({ tab: "picture" })} />
        <div class="row fill">
          <Button label="Paste text" onClick={() => go({ puzzle: "" })} />
          <Button label="See an example" onClick={() => go({ puzzle: puzzle.trimEnd() })} />
        </div>
      </div>
    </main>
  );
}
