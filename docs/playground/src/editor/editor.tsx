import "./editor.css";

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import type { Address } from "../history";
import { opening } from "../puzzle/subject";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { BlockEditor } from "./blocks";
import { type Draft, editing, emptyLike, parseDraft, sizeOf } from "./draft";
import { Sizes } from "./sizes";
import { TileEditor } from "./tiles";

/** The dialog in which a puzzle is entered by hand. Every change in it can be undone. */
export function Editor({ state, update, go }: Address): JSX.Element {
  const draft = useMemo(() => parseDraft(state.draft), [state.draft]);
  const [earlier, setEarlier] = useState<Draft[]>([]);
  const [previous, ...rest] = earlier;

  function onChange(next: Draft): void {
    if (JSON.stringify(next) === JSON.stringify(draft)) return;
    setEarlier([draft, ...earlier]);
    update(editing(next));
  }

  const undo = (): void => previous && (setEarlier(rest), update(editing(previous)));
  const onAccept = (): void => go({ ...opening(JSON.stringify(draft)), draft: "" });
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
