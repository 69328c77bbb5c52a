import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Comparison } from "slidewise";

import { Button } from "../ui/controls";

/** Fits the library's page into this one. */
const INLAY = "<style>body { padding: 0; overflow: hidden } h1 { display: none }</style>";

function download(name: string, type: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A comparison that was stopped has only its rows. */
export function Downloads({ csv, svg, html }: Partial<Comparison>): JSX.Element {
  return (
    <div class="row fill">
      {csv && (
        <Button icon="download" label="CSV" onClick={() => download("comparison.csv", "text/csv", csv)} />
      )}
      {svg && (
        <Button
          icon="download"
          label="Plots"
          onClick={() => download("comparison.svg", "image/svg+xml", svg)}
        />
      )}
      {html && (
        <Button
          icon="download"
          label="Report"
          onClick={() => download("comparison.html", "text/html", html)}
        />
      )}
    </div>
  );
}

/** The library's own tables and plots, in a frame that runs no script and is as tall as they are. */
export function Report({ comparison }: { comparison: Comparison }): JSX.Element {
  const observer = useRef<ResizeObserver | undefined>(undefined);
  useEffect(() => () => observer.current?.disconnect(), []);

  function fit(frame: HTMLIFrameElement): void {
    const body = frame.contentDocument?.body;
    if (!body) return;
    observer.current?.disconnect();
    observer.current = new ResizeObserver(() => (frame.style.height = `${body.offsetHeight + 2}px`));
    observer.current.observe(body);
  }

  return (
    <iframe
      class="report"
      title="Tables and plots"
      sandbox="allow-same-origin"
      srcdoc={comparison.html + INLAY}
      onLoad={(event) => fit(event.currentTarget)}
    />
  );
}
