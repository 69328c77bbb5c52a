// The third step: the match is checked and corrected, or made by hand.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { read } from "slidewise";

import { Button, Icon } from "../ui/controls";
import { Screen } from "../ui/screen";
import { counted } from "../ui/words";
import { leastCertainSwap, likePieces, puzzleOf, swapped, withGap } from "./arrangement";
import { type Mark, Pieces } from "./pieces";
import type { Match } from "./vision/match";
import { range } from "./vision/numbers";
import type { Cut, Desk } from "./work";

/** The title and the advice. */
function verdict({ match: { doubtful, gap, pieces }, goal }: Cut, isUnsolvable: boolean): [string, string] {
  const isMostlyDoubtful = doubtful.length > pieces.length / 2;
  if (isUnsolvable) {
    const advice = isMostlyDoubtful
      ? "Check the corners, rows and columns of both pictures."
      : "The red pair is the least certain.";
    return [`This ${goal ? "match" : "picture"} is probably wrong`, `No moves can reach it. ${advice}`];
  }
  if (isMostlyDoubtful) {
    return ["Most pieces are doubtful", "Unless they are just plain, check the corners, rows and columns."];
  }
  if (!goal) {
    const check = doubtful.includes(gap) ? "Is the gap right?" : "Put the gap where it belongs too.";
    return ["Put the picture together", `Tap two pieces to swap them. ${check}`];
  }
  if (doubtful.length === 0)
    return ["Every piece has a place", "Does the picture look right? If not, tap two pieces to swap them."];
  if (doubtful.join() === String(gap))
    return ["The gap is doubtful", "Does it belong there? If not, tap it and then its place."];
  return [
    counted(doubtful.length, "doubtful piece"),
    "Check those with a question mark. Tap two pieces to swap them.",
  ];
}

export function MatchStep({ desk, cut }: { desk: Desk; cut: Cut }): JSX.Element {
  const { match, goal } = cut;
  const isMatched = Boolean(goal);
  const [picked, setPicked] = useState<number>();
  const [mode, setMode] = useState<"swap" | "compare" | "gap" | "asked">("swap");
  useLayoutEffect(() => (setPicked(undefined), setMode("swap")), [match]);
  const isSolvable = useMemo(() => !read(puzzleOf(cut, match))[0].obstacle, [match]);
  const change = (match: Match): void =>
    desk.change({ ...desk.work, cut: { ...cut, match }, answer: undefined });

  if (mode === "gap") {
    return (
      <Screen
        title="Where is the gap?"
        lead="This is the shuffled board. Tap its empty cell."
        view={
          <Pieces
            cut={cut}
            label="Shuffled board"
            cells={range(match.pieces.length)}
            gapAs="seen"
            onPress={(gap) => change(withGap(match, gap, isMatched))}
          />
        }
        actions={<Button label="Cancel" onClick={() => setMode("swap")} />}
      />
    );
  }

  // By hand, every other swap leaves no solution, so that is said only when the user is done.
  const offer =
    !isSolvable && (isMatched || mode === "asked") ? leastCertainSwap(match, isMatched).pair : undefined;
  const alike = likePieces(match);
  const [title, lead] = verdict(cut, Boolean(offer));

  function markOf(piece: number): Mark | undefined {
    if (offer?.includes(piece))
      return { look: "offered", badge: <Icon name="swap" />, words: "least certain" };
    if (match.doubtful.includes(piece)) return { look: "doubtful", badge: "?", words: "doubtful" };
    return alike.includes(piece) ? { look: "alike", badge: "=", words: "looks like another" } : undefined;
  }

  function press(piece: number): void {
    setPicked(picked === undefined ? piece : undefined);
    if (picked !== undefined && picked !== piece) change(swapped(match, [picked, piece]));
  }

  const isComparing = mode === "compare";
  return (
    <Screen
      title={title}
      lead={lead}
      view={
        goal && isComparing ? (
          <img
            class="pieces"
            style={{ "--aspect": cut.pieces.width / cut.pieces.height }}
            src={goal.address}
            alt="The finished picture"
          />
        ) : (
          <Pieces
            cut={cut}
            label="Match"
            cells={match.pieces}
            gapAs="missing"
            markOf={markOf}
            picked={picked}
            onPress={press}
          />
        )
      }
      actions={
        <div class="choice">
          {goal && (
            <Button
              label={isComparing ? "Show pieces" : "Show goal"}
              onClick={() => setMode(isComparing ? "swap" : "compare")}
            />
          )}
          {offer ? (
            <Button
              primary
              icon="swap"
              label="Swap that pair"
              onClick={() => change(swapped(match, offer, true))}
            />
          ) : (
            <Button
              primary
              label="Find the moves"
              disabled={!isMatched && match.pieces.every((piece, place) => piece === place)}
              onClick={() => (isSolvable ? desk.go({ step: "moves" }) : setMode("asked"))}
            />
          )}
        </div>
      }
    >
      <p class="note">
        The dashed cell is where the gap must end.
        {alike.length > 0 &&
          " A piece with = looks just like another, so they may end in each other's places."}
      </p>
      <Button label="A piece was taken for the gap" onClick={() => setMode("gap")} />
    </Screen>
  );
}
