import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Method, SolveRecord } from "slidewise";

import type { TabProps } from "../puzzle/subject";
import { Problem } from "../ui/controls";
import { counted, STOPS } from "../ui/words";
import { inWorker } from "../worker/pool";
import { useJob } from "../worker/use-job";
import { answerOf } from "./answer";
import { Follower } from "./follower";
import { Work } from "./verdict";

/** The solution of a method that people can learn. */
export function Staged({ method, ...props }: TabProps & { method: Method }): JSX.Element {
  const { subject, state } = props;
  const { puzzle, metric } = subject;
  const job = useJob();
  const [record, setRecord] = useState<SolveRecord>();
  useLayoutEffect(() => {
    job.start(async (signal) =>
      setRecord(await inWorker(signal, "solve", puzzle, { metric, method, timeLimit: 30 })),
    );
  }, []);
  const answer = useMemo(() => {
    const answer =
      answerOf(subject, state.answer || undefined) ?? answerOf(subject, record?.moves ?? undefined);
    return answer && { ...answer, stages: answer.text === record?.moves ? record.stages : undefined };
  }, [state.answer, record]);
  const verdict = answer && (
    <>
      <h2>{counted(answer.length, "move")}</h2>
      {answer.stages && <span class="badge">In {counted(answer.stages.length, "stage")}</span>}
    </>
  );
  return (
    <Follower
      {...props}
      answer={answer}
      waiting={job.running ? "Searching…" : "No answer"}
      verdict={verdict}
      folded={record && <Work stats={record.stats} />}
    >
      <Problem message={record?.stop_reason ? `the search ${STOPS[record.stop_reason]}` : job.error} />
    </Follower>
  );
}
