// The shortest way. An answer stays once it is shown, since somebody may be making its moves.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";

import { within } from "../address";
import type { TabProps } from "../puzzle/subject";
import { Button } from "../ui/controls";
import { counted } from "../ui/words";
import { type Answer, answerOf } from "./answer";
import { Follower } from "./follower";
import { Unsolvable } from "./unsolvable";
import { useSearch } from "./use-search";
import { SearchState, Verdict, Work } from "./verdict";
import { fromHere } from "./ways";

export function Shortest(props: TabProps): JSX.Element {
  const { subject, state, update } = props;
  const kept = useMemo(() => answerOf(subject, state.answer || undefined), [state.answer]);
  const search = useSearch(subject, kept?.length);
  const { bound, running } = search;
  const best = useMemo(() => answerOf(subject, search.best?.moves), [search.best]);
  const isFinal = best !== undefined && best.length <= bound;
  // A link with a move's number and no answer means the one with which the search ends.
  const isAwaited = state.shown !== "0" && running && !isFinal;
  const answer = kept ?? (isAwaited ? undefined : best);
  // A proved answer comes again by itself. It goes into the address with the first move.
  useLayoutEffect(() => {
    if (!kept && answer?.moves && !isFinal) update({ answer: answer.text });
  }, [kept, answer]);

  if (search.isUnsolvable) return <Unsolvable {...props} />;
  const shorter = answer && best && best.length < answer.length ? best : undefined;
  return (
    <Follower
      {...props}
      answer={answer}
      waiting={running ? "Searching…" : "No answer"}
      verdict={<Verdict answer={answer} bound={bound} shorter={shorter} />}
      folded={search.stats && <Work stats={search.stats} />}
    >
      {answer && shorter && <Offer {...props} answer={answer} shorter={shorter} />}
      {!isFinal && !(answer && answer.length <= bound) && <SearchState search={search} />}
    </Follower>
  );
}

function Offer({ answer, shorter, ...props }: TabProps & { answer: Answer; shorter: Answer }): JSX.Element {
  const { state, go } = props;
  const made = answer.moves?.slice(0, within(state.shown, answer.length)) ?? [];
  const length = counted(shorter.length, "move");
  if (made.every(({ text }, index) => text === shorter.moves?.[index]?.text)) {
    return <Button label={`Take a shorter way: ${length}`} onClick={() => go({ answer: shorter.text })} />;
  }
  return (
    <div class="advice stack" role="status">
      <p>There is a way of {length} from the start. It begins differently, so yours stays as it is.</p>
      <div class="row fill">
        <Button label="Start again with it" onClick={() => go({ answer: shorter.text, shown: "0" })} />
        <Button label="Search from here" onClick={() => go(fromHere(props, answer))} />
      </div>
    </div>
  );
}
