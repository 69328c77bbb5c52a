// The ways in for a picture: a file, the camera, the clipboard and a drop.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { Button, FileButton, Icon } from "../ui/controls";

/** Takes a picture that may still have to be fetched, so that a failure is reported like any other. */
export type Take = (file: Promise<File>) => void;

const HAS_CAMERA = matchMedia("(pointer: coarse)").matches;

async function only(files: File[]): Promise<File> {
  if (files.length > 1) throw new Error("please give one picture at a time");
  if (!files[0])
    throw new Error("that was no picture; copy or drag the picture itself, or save it and choose the file");
  return files[0];
}

async function fromClipboard(): Promise<File> {
  const items = await navigator.clipboard.read().catch(() => {
    throw new Error("the browser did not let the page read the clipboard; choose the file instead");
  });
  const pictures = items.flatMap((item) => {
    const type = item.types.find((type) => type.startsWith("image/"));
    return type ? item.getType(type).then((blob) => new File([blob], "from the clipboard", { type })) : [];
  });
  return only(await Promise.all(pictures));
}

/** Takes what is pasted or dropped anywhere on the page. It tells whether something is held over it. */
export function usePasteAndDrop(take: Take): boolean {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const receive = (event: Event, data: DataTransfer | null): void => {
      event.preventDefault();
      setOver(false);
      take(only([...(data?.files ?? [])]));
    };
    addEventListener("paste", (event) => receive(event, event.clipboardData), listening);
    addEventListener("drop", (event) => receive(event, event.dataTransfer), listening);
    addEventListener("dragover", (event) => (event.preventDefault(), setOver(true)), listening);
    addEventListener("dragleave", (event) => event.relatedTarget ?? setOver(false), listening);
    return () => listening.abort();
  }, [take]);
  return isOver;
}

export function Intake({ take }: { take: Take }): JSX.Element {
  const onChoose = (file: File): void => take(Promise.resolve(file));
  return (
    <div class="intake">
      <Icon name="picture" />
      <FileButton primary label="Choose a picture" onChoose={onChoose} />
      {HAS_CAMERA && <FileButton camera label="Take a photo" onChoose={onChoose} />}
      {"clipboard" in navigator && <Button icon="copy" label="Paste" onClick={() => take(fromClipboard())} />}
      {!HAS_CAMERA && <p class="note">Or drop it here.</p>}
    </div>
  );
}
