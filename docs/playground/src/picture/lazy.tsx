import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { Problem } from "../ui/controls";

/** The Picture tab, whose code is fetched only when it is opened. */
export function LazyPictureTab(): JSX.Element {
  const [content, setContent] = useState(<p class="loading">Loading…</p>);
  useLayoutEffect(() => {
    import("./tab").then(
      ({ PictureTab }) => setContent(<PictureTab />),
      () => setContent(<Problem message="this part of the page could not be loaded; please reload" />),
    );
  }, []);
  return <main aria-label="Picture">{content}</main>;
}
