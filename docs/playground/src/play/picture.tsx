// A picture of the player's own. It is kept in this tab's storage, and never put in the address.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Button, FileButton, Problem } from "../ui/controls";
import { openPicture } from "../ui/picture-file";
import { stored } from "../ui/storage";

const KEY = "slidewise picture";
const MAX_PIXELS = 1000;

export function usePicture(): [string, (picture: string) => void] {
  const [picture, setPicture] = useState(() => stored((storage) => storage.getItem(KEY)) ?? "");
  return [
    picture,
    (next) => {
      stored((storage) => storage.setItem(KEY, next));
      setPicture(next);
    },
  ];
}

export function PictureChoice({
  picture,
  onChange,
}: {
  picture: string;
  onChange(picture: string): void;
}): JSX.Element {
  const [error, setError] = useState<string>();

  function choose(file: File): void {
    setError(undefined);
    openPicture(file, MAX_PIXELS).then(
      ({ address }) => onChange(address),
      ({ message }: Error) => setError(message),
    );
  }

  return (
    <>
      {picture ? (
        <Button icon="picture" label="Back to numbers" onClick={() => onChange("")} />
      ) : (
        <FileButton label="Use my own picture" onChoose={choose} />
      )}
      <Problem message={error} />
    </>
  );
}
