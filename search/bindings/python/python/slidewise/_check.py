"""Whether a heuristic is admissible and consistent."""

from __future__ import annotations

import json

from . import _native
from ._heuristic import Function, Heuristic, custom
from ._progress import Progress
from ._records import Record
from ._request import Option, request
from ._text import Board, board_text

# A call to Python for each position would take most of the time.
BATCH = 4096


class HeuristicCheck(Record):
    """What `check_heuristic` found. `str` says it in sentences. It is true if it is admissible.

    `admissible` and `consistent` are None if only a part of the space was checked, and nothing
    there refutes them. `counterexample` has the `puzzle` nearest to the goal whose `estimate` is
    above its `distance`. `inconsistency` has a `puzzle` whose `estimate` is more than 1 above the
    `next_estimate` of `next`, which is one move away.
    """

    _shown = ("admissible", "consistent", "states", "counterexample", "inconsistency")

    admissible: bool | None
    consistent: bool | None
    complete: bool
    states: int
    overestimates: int
    moves: int
    inconsistent_moves: int
    accuracy: float
    counterexample: Record | None
    inconsistency: Record | None

    def __bool__(self) -> bool:
        return bool(self.admissible)

    def __str__(self) -> str:
        scope = "all" if self.complete else "the nearest"
        lines = [f"Checked {scope} {self.states:,} positions."]
        if found := self.counterexample:
            moves = "1 move" if found["distance"] == 1 else f"{found['distance']} moves"
            lines.append(
                f"Not admissible: {found['puzzle']} is {moves} from the goal, "
                f"but its estimate is {found['estimate']}."
            )
        else:
            lines.append("Admissible." if self.complete else "None of them is overestimated.")
        if found := self.inconsistency:
            lines.append(
                f"Not consistent: one move leads from {found['puzzle']} to {found['next']}, "
                f"and the estimate falls from {found['estimate']} to {found['next_estimate']}."
            )
        elif self.consistent:
            lines.append("Consistent.")
        return "\n".join(lines)


def check_heuristic(
    heuristic: Function | Heuristic,
    board: Board | None = None,
    *,
    progress: Progress = None,
    **options: Option,
) -> HeuristicCheck:
    """Holds a heuristic against the true distance of every position that a board can reach.

    Without a board it takes the tiles of `rows` × `cols` or of the `goal`, and by default the
    8-puzzle. It checks up to `node_limit` positions, by default 200,000: of a larger tile puzzle,
    those nearest to the goal. Any other puzzle that has more raises `StoppedError`.
    """
    own = given = custom(heuristic)
    if given.batch is None:
        own = Heuristic(
            lambda boards: [given.function(one) for one in boards], batch=BATCH, name=given.name
        )
    goal = options.get("goal")
    is_sized = goal is not None and not (isinstance(goal, str) and goal[:1].isalpha())
    if board is None and not is_sized:
        rows, cols = options.get("rows"), options.get("cols")
        options = {**options, "rows": rows or cols or 3, "cols": cols or rows or 3}
    text = None if board is None else board_text(board)
    with request(options, progress, ("input", "metric", "limits")) as call:
        return HeuristicCheck(json.loads(_native.check_heuristic(call, text, own)))
