"""New levels of block puzzles."""

from __future__ import annotations

import json
import random
from typing import Literal, overload

from . import _native
from ._progress import Progress
from ._puzzle import Puzzle
from ._records import Record
from ._request import NO_STRATEGY, Option, request
from ._text import Board, board_text, ends, whole


class Level(Record):
    """A block puzzle, its fewest moves, and a solution of that length."""

    _shown = ("id", "length", "states", "moves")

    id: str
    puzzle: Puzzle
    text: str
    length: int
    metric: str
    moves: str
    move_style: str
    states: int
    pieces: list[Record]


class Hardest(Record):
    """The hardest levels. They are proved to be so only if the `status` is `complete`."""

    _shown = ("status", "note", "counts", "census")

    status: Literal["complete", "incomplete"]
    note: str | None
    levels: list[Level]
    counts: list[list[int]]
    census: Record | None


@overload
def generate(
    game: Board,
    *,
    hardest: Literal[False] = False,
    moves: int | range | None = None,
    count: int | None = None,
    seed: int | None = None,
    pieces: int | range | None = None,
    walls: int | range | None = None,
    progress: Progress = None,
    **options: Option,
) -> list[Level]: ...
@overload
def generate(
    game: Board,
    *,
    hardest: Literal[True],
    moves: int | range | None = None,
    count: int | None = None,
    seed: int | None = None,
    pieces: int | range | None = None,
    walls: int | range | None = None,
    progress: Progress = None,
    **options: Option,
) -> Hardest: ...
def generate(
    game: Board,
    *,
    hardest: bool = False,
    moves: int | range | None = None,
    count: int | None = None,
    seed: int | None = None,
    pieces: int | range | None = None,
    walls: int | range | None = None,
    progress: Progress = None,
    **options: Option,
) -> list[Level] | Hardest:
    """Levels of `"rush-hour"`, or with the board, goal and kinds of piece of a block puzzle.

    They are spread over the `moves`, easiest first. A request that is proved impossible raises
    `InputError`, and any other that is not met `StoppedError`. With `hardest` it goes through every
    layout, and gives the hardest levels with the counts by length.
    """
    ranges = {"moves": moves, "pieces": pieces, "walls": walls}
    wish = {
        **{name: None if value is None else ends(name, value) for name, value in ranges.items()},
        "count": None if count is None else whole("count", count),
        "seed": random.getrandbits(64) if seed is None else whole("seed", seed, most=2**64 - 1),
        "hardest": bool(hardest),
    }
    with request(options, progress, NO_STRATEGY) as call:
        made = json.loads(_native.generate(call, board_text(game), wish))
    if hardest:
        return Hardest({**made, "levels": list(map(Level, made["levels"]))})
    return list(map(Level, made))
