import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

import { Button } from "./controls";

interface Props {
  title: string;
  /** Controls beside the title. */
  tools?: ComponentChildren;
  children: ComponentChildren;
  onClose(): void;
  /** For Escape, and a phone's own Back. It must add nothing to the history, or Back could never get past. */
  onBack?(): void;
}

/** A modal dialog, which fills a phone's screen. It is open for as long as it is rendered. */
export function Dialog({ title, tools, children, onClose, onBack = onClose }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class="card"
      tabindex={-1}
      aria-labelledby={id}
      onClose={({ currentTarget }) => currentTarget.isConnected && onBack()}
    >
      <div class="row">
        <h2 id={id}>{title}</h2>
        {tools}
        <Button bare icon="close" label="Close" onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}
