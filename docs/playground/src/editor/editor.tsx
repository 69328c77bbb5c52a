import "./editor.css";

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { NEW_PUZZLE } from "../address";
import type { Address } from "../history";
import { opening } from "../puzzle/subject";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { BlockEditor } from "./blocks";
import { type Draft, editing, emptyLike, parseDraft, sizeOf } from "./draft";
import { Sizes } from "./sizes";
import { TileEditor } from "./tiles";

/** What was entered and not used. A new puzzle goes on from it, in case the editor was closed by a slip. */
let unfinished = "";

/** The dialog in which a puzzle is entered by hand. Every change in it can be undone. */
export function Editor({ state, update, go, back }: Address): JSX.Element {
  const draft = useMemo(
    () => parseDraft(state.draft === NEW_PUZZLE.draft ? unfinished : state.draft),
    [state.draft],
  );
  const [earlier, setEarlier] = useState<Draft[]>([]);
  const [previous, ...rest] = earlier;

  function show(next: Draft): void {
    unfinished = JSON.stringify(next);
    update(editing(next));
  }

  function onChange(next: Draft): void {
    if (JSON.stringify(next) === JSON.stringify(draft)) return;
    setEarlier([draft, ...earlier]);
    show(next);
  }

  function onAccept(): void {
    unfinished = "";
    go({ ...opening(JSON.stringify(draft)), draft: "" });
  }

  const undo = (): void => previous && (setEarlier(rest), show(previous));
  const key = sizeOf(draft).join();
  return (
    <Dialog
      title="Enter my puzzle"
      tools={
        <>
          <Button bare icon="undo" label="Undo" disabled={!previous} onClick={undo} />
          <Button bare icon="clear" label="Clear" onClick={() => onChange(emptyLike(draft))} />
        </>
      }
      onClose={() => go({ draft: "" })}
      onBack={back}
    >
      <Sizes draft={draft} onChange={onChange} />
      {draft.family === "tiles" ? (
        <TileEditor key={key} {...{ draft, onChange, onAccept }} />
      ) : (
        <BlockEditor key={key} {...{ draft, onChange, onAccept }} />
      )}
    </Dialog>
  );
}
