import "./solve.css";

import type { JSX } from "preact";

import type { TabProps } from "../puzzle/subject";
import { Shortest } from "./shortest";
import { Staged } from "./staged";
import { methodOf } from "./ways";

export function SolveTab(props: TabProps): JSX.Element {
  const method = methodOf(props);
  const key = props.subject.id + method;
  return (
    <section class="card follower" aria-label="Answer">
      {method ? <Staged key={key} {...props} method={method} /> : <Shortest key={key} {...props} />}
    </section>
  );
}
