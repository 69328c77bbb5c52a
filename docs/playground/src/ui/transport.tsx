import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { Button } from "./controls";
import { stored } from "./storage";

/** The milliseconds for each step while playing. The slow ones leave time to move a real puzzle. */
const SPEEDS = { Slow: 3500, Steady: 1800, Quick: 700, Fast: 150 };
type Speed = keyof typeof SPEEDS;
const KEY = "slidewise speed";
const KEYS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props {
  /** What is stepped through, such as "move". */
  noun: string;
  at: number;
  last: number;
  onSeek(to: number): void;
}

function storedSpeed(): Speed {
  const name = stored((storage) => storage.getItem(KEY)) ?? "";
  return Object.hasOwn(SPEEDS, name) ? (name as Speed) : "Steady";
}

/** Buttons, a slider and the arrow keys, to step or play through a sequence. */
export function Transport({ noun, at, last, onSeek }: Props): JSX.Element {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(storedSpeed);
  useEffect(() => {
    if (!playing) return;
    if (at >= last) return setPlaying(false);
    const timer = setTimeout(() => onSeek(at + 1), SPEEDS[speed]);
    return () => clearTimeout(timer);
  }, [playing, speed, at, last]);
  useEffect(() => {
    // Nobody touches the screen while it plays, and a phone would turn it off.
    const lock =
      playing && "wakeLock" in navigator ? navigator.wakeLock.request().catch(() => undefined) : undefined;
    return () => void lock?.then((held) => held?.release());
  }, [playing]);

  function seek(to: number): void {
    setPlaying(false);
    if (to >= 0 && to <= last) onSeek(to);
  }

  useLayoutEffect(() => {
    function onKey({ key, target, altKey, metaKey }: KeyboardEvent): void {
      const isTaken = altKey || metaKey || (target as Element).closest("input, textarea, select, dialog");
      if (KEYS[key] && !isTaken) seek(at + KEYS[key]);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  function toggle(): void {
    if (!playing && at === last) onSeek(0);
    setPlaying(!playing);
  }

  function choose(name: Speed): void {
    stored((storage) => storage.setItem(KEY, name));
    setSpeed(name);
  }

  return (
    <div class="transport">
      <div class="choice">
        <Button
          bare
          icon="back"
          label={`Previous ${noun}`}
          disabled={at === 0}
          onClick={() => seek(at - 1)}
        />
        <Button primary label={`Next ${noun}`} disabled={at === last} onClick={() => seek(at + 1)} />
        <Button
          bare
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play through"}
          onClick={toggle}
        />
      </div>
      <div class="row">
        <Button bare icon="first" label="To the start" disabled={at === 0} onClick={() => seek(0)} />
        <input
          type="range"
          aria-label={`Current ${noun}`}
          max={last}
          value={at}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
        <Button bare icon="last" label="To the end" disabled={at === last} onClick={() => seek(last)} />
        <select
          aria-label="Speed"
          value={speed}
          onChange={(event) => choose(event.currentTarget.value as Speed)}
        >
          {Object.keys(SPEEDS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
    </div>
  );
}
