"""The questions about one puzzle.

Each takes the options of the command with the same name. `progress` is a function that gets each
event as a dict, True for a line on standard error, or False. By default only a notebook shows it.
`cancel` is a `threading.Event`: once it is set, the call raises `StoppedError`.
"""

from __future__ import annotations

import json
import random
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, overload

from . import _native
from ._errors import InputError, StoppedError
from ._heuristic import Function, Heuristic, name_or_custom
from ._progress import Progress
from ._puzzle import Puzzle, puzzle_of
from ._records import Census, Hint, Record, Result, Shortened, Verification
from ._request import EVERY_OPTION, NO_STRATEGY, Option, request
from ._text import Board, board_text, ends, moves_text, whole


def solve(
    board: Board,
    *,
    heuristic: str | Function | Heuristic | None = None,
    progress: Progress = None,
    **options: Option,
) -> Result:
    """Finds a shortest solution, unless the options ask for a quicker one.

    The options are those of `OPTIONS`, such as `goal`, `metric`, `algorithm`, `fast` and
    `time_limit`. `heuristic` is a name, a function or a `Heuristic`. With a `method`, the result
    has `stages`. An unsolvable board and a search that meets a limit are no errors: see the
    result's `status`.
    """
    name, custom = name_or_custom(heuristic)
    with request({**options, "heuristic": name}, progress, (*EVERY_OPTION, "stages")) as call:
        return Result(json.loads(_native.solve(call, board_text(board), custom)))


def count_solutions(board: Board, *, progress: Progress = None, **options: Option) -> int:
    """The number of shortest solutions. A limit raises `StoppedError`."""
    with request(options, progress) as call:
        record = json.loads(_native.count_solutions(call, board_text(board)))
    if record["count_exact"] is None:
        raise StoppedError(f"the count is incomplete: stopped for {record['stop_reason']}")
    return int(record["count_exact"])


def all_solutions(
    board: Board, *, most: int = 1000, progress: Progress = None, **options: Option
) -> list[Result]:
    """The shortest solutions in a fixed order, up to `most`. A limit raises `StoppedError`."""
    with request(options, progress) as call:
        records = _native.all_solutions(call, board_text(board), whole("most", most))
    return list(map(Result, json.loads(records)))


def trace(
    board: Board,
    *,
    heuristic: str | Function | Heuristic | None = None,
    node_limit: Option = 10_000,
    progress: Progress = None,
    **options: Option,
) -> tuple[Result, list[Record]]:
    """Solves a board, and lists up to 100,000 expansions: `state`, `g`, `h` and `successors`."""
    name, custom = name_or_custom(heuristic)
    with request({**options, "heuristic": name, "node_limit": node_limit}, progress) as call:
        record, expansions = _native.trace(call, board_text(board), custom)
    return Result(json.loads(record)), [Record(json.loads(one)) for one in expansions]


def search_tree(
    board: Board,
    *,
    heuristic: str | Function | Heuristic | None = None,
    node_limit: Option = 10_000,
    progress: Progress = None,
    **options: Option,
) -> str:
    """The first 1,000 nodes of a search as a tree in Graphviz's DOT language."""
    name, custom = name_or_custom(heuristic)
    options = {**options, "heuristic": name, "node_limit": node_limit}
    with request(options, progress) as call, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tree.dot")
        _native.search_tree(call, board_text(board), custom, str(path))
        return path.read_text(encoding="utf-8")


def is_solvable(board: Board, *, progress: Progress = None, **options: Option) -> bool:
    """Whether there is a solution. Blocks take a search, and a limit then raises `StoppedError`."""
    with request(options, progress) as call:
        return _native.is_solvable(call, board_text(board))


def verify(
    board: Board,
    moves: str | Iterable[str | int],
    *,
    optimal: bool = False,
    progress: Progress = None,
    **options: Option,
) -> Verification:
    """Replays moves. With `optimal` it also solves the board, and gives their `excess`."""
    with request(options, progress) as call:
        record = _native.verify(call, board_text(board), moves_text(moves), bool(optimal))
    return Verification(json.loads(record))


def hint(board: Board, *, progress: Progress = None, **options: Option) -> Hint:
    """The best next move, and the distance after each legal move.

    Following the hints never leads in circles. `move` is None if no solution was found in time.
    """
    with request(options, progress) as call:
        return Hint(json.loads(_native.hint(call, board_text(board))))


def shorten(
    board: Board, moves: str | Iterable[str | int], *, progress: Progress = None, **options: Option
) -> Shortened:
    """Shortens a solution, and shows where its moves were lost."""
    with request(options, progress, (*NO_STRATEGY, "stages")) as call:
        return Shortened(json.loads(_native.shorten(call, board_text(board), moves_text(moves))))


def explore(
    board: Board | None = None, *, hardest: int = 10, progress: Progress = None, **options: Option
) -> Census:
    """Counts the positions at each distance from the goal, of a board or of `rows` × `cols` tiles.

    It keeps up to `hardest` of the farthest ones.
    """
    text = None if board is None else board_text(board)
    with request(options, progress, NO_STRATEGY) as call:
        return Census(json.loads(_native.explore(call, text, whole("hardest", hardest))))


@overload
def scramble(
    board: Board | None = None,
    *,
    count: None = None,
    distance: int | range | None = None,
    seed: int | None = None,
    unique: bool = False,
    unsolvable: bool = False,
    progress: Progress = None,
    **options: Option,
) -> Puzzle: ...
@overload
def scramble(
    board: Board | None = None,
    *,
    count: int,
    distance: int | range | None = None,
    seed: int | None = None,
    unique: bool = False,
    unsolvable: bool = False,
    progress: Progress = None,
    **options: Option,
) -> list[Puzzle]: ...
def scramble(
    board: Board | None = None,
    *,
    count: int | None = None,
    distance: int | range | None = None,
    seed: int | None = None,
    unique: bool = False,
    unsolvable: bool = False,
    progress: Progress = None,
    **options: Option,
) -> Puzzle | list[Puzzle]:
    """A random position of a board or of `rows` × `cols` tiles, or with `count` a list of them.

    `distance` is the exact length of their shortest solutions, or a `range` over which to spread
    them; each puzzle then has its `distance`. A `seed` gives the command's positions.
    """
    draw = {
        "seed": random.getrandbits(64) if seed is None else whole("seed", seed, most=2**64 - 1),
        "count": 1 if count is None else whole("count", count),
        "distance": None if distance is None else ends("distance", distance),
        "unique": bool(unique),
        "unsolvable": bool(unsolvable),
    }
    text = None if board is None else board_text(board)
    with request(options, progress, ("input", "metric", "tables", "limits")) as call:
        puzzles = [puzzle_of(json.loads(fields)) for fields in _native.scramble(call, text, draw)]
    return puzzles[0] if count is None else puzzles


def corner(
    rows: int,
    cols: int,
    blanks: int | Sequence[tuple[int, int]] = 1,
    *,
    layout: Literal["row", "column"] = "row",
    heuristic: str | Function | Heuristic | None = None,
    progress: Progress = None,
    **options: Option,
) -> Result:
    """Takes a marked tile from the top left corner to the bottom right one in the fewest moves.

    `blanks` is their number, which fill the last row or column as `layout` says, or their cells as
    (row, column), counted from 0. The result also has the keys `paper_value` and `verdict`.
    """
    if layout not in ("row", "column"):
        raise InputError(f"`layout` must be 'row' or 'column', not {layout!r}")
    size, cells = (whole("rows", rows), whole("cols", cols)), None
    if isinstance(blanks, Iterable):
        cells = [_cell(cell) for cell in blanks]
    number = whole("blanks", blanks) if cells is None else len(cells)
    name, custom = name_or_custom(heuristic)
    with request({**options, "heuristic": name}, progress, ("search", "limits")) as call:
        return Result(
            json.loads(_native.corner(call, size, number, layout == "row", cells, custom))
        )


def _cell(cell: object) -> tuple[int, int]:
    if not isinstance(cell, Iterable) or len(pair := tuple(cell)) != 2:
        raise InputError(f"a blank's cell is (row, column), not {cell!r:.60}")
    return whole("row", pair[0]), whole("column", pair[1])
