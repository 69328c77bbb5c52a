// The small controls that every tab uses.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";

import { sentence } from "./words";

/** Strokes on a 24 × 24 grid. */
const ICONS = {
  first: "M6 5v14M18 6l-8 6 8 6z",
  back: "M15 5l-7 7 7 7",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 6l8 6-8 6z",
  stop: "M6 6h12v12H6z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  link: "M9 15l6-6M11 6l1-1a4.9 4.9 0 0 1 7 7l-1 1M13 18l-1 1a4.9 4.9 0 0 1-7-7l1-1",
  done: "M5 13l5 5 9-11",
  undo: "M9 5l-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  restart: "M5 4v5h5M5 9a8 8 0 1 1-.5 5",
  hint: "M10 21h4M9 17v-2a6.5 6.5 0 1 1 6 0v2z",
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  picture: "M4 5h16v14H4zM4 16l5-5 5 5 2-2 4 4M15 9h.1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  arrow: "M4 12h15M13 5l7 7-7 7",
  less: "M6 12h12",
  more: "M6 12h12M12 6v12",
  return: "M20 12H5M11 5l-7 7 7 7",
  levels: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  close: "M6 6l12 12M18 6L6 18",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

export function Icon({ name }: { name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  label: string;
  icon?: keyof typeof ICONS;
  /** Whether only the icon is shown. */
  bare?: boolean;
  primary?: boolean;
  disabled?: boolean;
  onClick(): void;
}

/** When disabled it still holds the focus, so that a keyboard user keeps their place. */
export function Button({ label, icon, bare, primary, disabled, onClick }: ButtonProps): JSX.Element {
  return (
    <button
      class={`button${primary ? " primary" : ""}${bare ? " bare" : ""}`}
      aria-label={bare ? label : undefined}
      title={bare ? label : undefined}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      {icon && <Icon name={icon} />}
      {!bare && <span>{label}</span>}
    </button>
  );
}

interface FileProps extends Pick<ButtonProps, "label" | "primary"> {
  /** Whether a phone goes straight to its camera. */
  camera?: boolean;
  onChoose(file: File): void;
}

/** A button that asks for a picture. */
export function FileButton({ camera, onChoose, ...button }: FileProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  function choose(field: HTMLInputElement): void {
    if (field.files?.[0]) onChoose(field.files[0]);
    // The same file can then be chosen again.
    field.value = "";
  }
  return (
    <>
      <input
        ref={input}
        hidden
        type="file"
        accept="image/*"
        capture={camera ? "environment" : undefined}
        onChange={(event) => choose(event.currentTarget)}
      />
      <Button {...button} icon={camera ? "camera" : "picture"} onClick={() => input.current?.click()} />
    </>
  );
}

export function CopyButton(props: { label: string; icon: "copy" | "link"; text(): string }): JSX.Element {
  const [outcome, setOutcome] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(""), 1600);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<void> => navigator.clipboard.writeText(props.text());
  return (
    <span aria-live="polite">
      <Button
        label={outcome || props.label}
        icon={outcome === "Copied" ? "done" : props.icon}
        onClick={() =>
          void copy().then(
            () => setOutcome("Copied"),
            () => setOutcome("Not allowed"),
          )
        }
      />
    </span>
  );
}

interface SelectProps {
  label: string;
  value: string;
  /** Each option's value and text. */
  options: (readonly [string, string])[];
  onChange(value: string): void;
}

export function Select({ label, value, options, onChange }: SelectProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([name, text]) => (
          <option key={name} value={name}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface ChipProps {
  /** Chips of one group exclude each other. */
  group?: string;
  checked: boolean;
  title?: string;
  children: ComponentChildren;
  onChange(checked: boolean): void;
}

export function Chip({ group, checked, title, children, onChange }: ChipProps): JSX.Element {
  const kind = group ? ({ type: "radio", name: group } as const) : ({ type: "checkbox" } as const);
  return (
    <label class="chip" title={title}>
      <input {...kind} checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
    </label>
  );
}

interface ChipsProps extends Omit<SelectProps, "value"> {
  /** It need not be among the options. */
  value?: string;
}

/** A choice of one among a few. */
export function Chips({ label, value, options, onChange }: ChipsProps): JSX.Element {
  const group = useId();
  return (
    <fieldset class="chips" aria-label={label}>
      {options.map(([name, text]) => (
        <Chip key={name} group={group} checked={name === value} onChange={() => onChange(name)}>
          {text}
        </Chip>
      ))}
    </fieldset>
  );
}

export function Problem({ message }: { message?: string }): JSX.Element | null {
  return message ? (
    <p class="problem" role="alert">
      {sentence(message)}
    </p>
  ) : null;
}

export function Figures({ of }: { of: Record<string, string> }): JSX.Element {
  return (
    <dl class="figures">
      {Object.entries(of).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
