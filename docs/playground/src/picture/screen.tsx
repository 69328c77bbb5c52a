import type { ComponentChildren, JSX } from "preact";

interface Props {
  title: ComponentChildren;
  /** One or two lines under the title. */
  lead: ComponentChildren;
  /** The picture or board, which gets all the room that is left. */
  view: ComponentChildren;
  actions?: ComponentChildren;
  /** What may be out of sight on a phone. */
  children?: ComponentChildren;
}

/** The layout of every step: one column on a phone, and the view beside the rest on a wider screen. */
export function Screen({ title, lead, view, actions, children }: Props): JSX.Element {
  return (
    <div class="screen">
      <div class="lead" role="status">
        <h2>{title}</h2>
        <p>{lead}</p>
      </div>
      <div class="view">{view}</div>
      <div class="stack">{actions}</div>
      <div class="stack extras">{children}</div>
    </div>
  );
}
