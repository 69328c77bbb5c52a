import type { ComponentChildren, JSX } from "preact";

interface Props {
  /** What stands above the title. */
  head?: ComponentChildren;
  title: ComponentChildren;
  /** One or two lines under the title. */
  lead: ComponentChildren;
  /** The picture or board, which gets all the room that is left. */
  view: ComponentChildren;
  actions?: ComponentChildren;
  /** What may be out of sight on a phone. */
  children?: ComponentChildren;
}

/** The layout of one step of some work: one column on a phone, and the view beside the rest on a wider screen. */
export function Screen({ head, title, lead, view, actions, children }: Props): JSX.Element {
  return (
    <div class="screen">
      <div class="head">{head}</div>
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
