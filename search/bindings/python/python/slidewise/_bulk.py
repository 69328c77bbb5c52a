"""Many boards at once, on every core."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from . import _native
from ._errors import InputError, SearchWarning
from ._progress import Progress
from ._puzzle import Puzzle
from ._records import Hint
from ._request import Option, request
from ._text import Board, Text, board_text

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Boards: TypeAlias = "Board | Iterable[Board]"

UNSOLVABLE = -1
STOPPED = -2


class Neighbours(NamedTuple):
    """`boards[i]` is one move, `moves[i]`, from the given board at the index `parents[i]`."""

    boards: NDArray[Any]
    parents: NDArray[np.int32]
    moves: NDArray[np.str_]


def distances(boards: Boards, *, progress: Progress = None, **options: Option) -> NDArray[np.int32]:
    """The fewest moves for each board.

    `boards` is an array of tiles, N × cells or N × rows × cols, with 0 for the blank; a DataFrame
    with a board in each row; a list of boards of any family; or a text, file or fixture. Flat
    boards are square unless `rows`, `cols` or `goal` says otherwise. A board without a solution
    gets `UNSOLVABLE` (-1). One whose search meets a limit gets `STOPPED` (-2), with a warning.
    """
    from . import _arrays

    given, options = _given(boards, options)
    with request(options, progress) as call:
        found = _arrays.integers(_native.distances(call, given))
    if stopped := int((found == STOPPED).sum()):
        message = (
            f"{stopped:,} of {len(found):,} searches were stopped; their distance is {STOPPED}"
        )
        warnings.warn(message, SearchWarning, stacklevel=2)
    return found


def estimates(
    boards: Boards, heuristic: str = "auto", *, progress: Progress = None, **options: Option
) -> NDArray[np.int32]:
    """A built-in heuristic's value for each board, which are given as for `distances`.

    A board that parity or a like rule proves unsolvable gets `UNSOLVABLE` (-1).
    """
    from . import _arrays

    given, options = _given(boards, options)
    takes = ("input", "metric", "heuristic", "tables", "partition", "memory_limit", "threads")
    with request({**options, "heuristic": heuristic}, progress, takes) as call:
        return _arrays.integers(_native.estimates(call, given))


def neighbours(boards: Boards, *, progress: Progress = None, **options: Option) -> Neighbours:
    """Every position that is one move from one of the boards, which are given as for `distances`.

    They are M × cells if the boards are an array of N × cells, and otherwise M × rows × cols.
    """
    from . import _arrays

    boards = _arrays.rows(boards)
    given, options = _given(boards, options)
    with request(options, progress, ("input", "metric", "threads", "output")) as call:
        found = _native.neighbours(call, given)
    cells, rows, cols = _arrays.integers(found["cells"]), found["rows"] or 1, found["cols"] or 1
    after = _arrays.boards(cells, rows, cols, found["labels"])
    if (array := _arrays.numeric(boards) if isinstance(given, tuple) else None) is not None:
        after = after.reshape(-1, *array.shape[1:]).astype(array.dtype)
    moves = _arrays.labelled(_arrays.integers(found["moves"]), found["move_names"])
    return Neighbours(after, _arrays.integers(found["parents"]), moves)


def hints(boards: Boards, *, progress: Progress = None, **options: Option) -> list[Hint]:
    """The hint for each board, which are given as for `distances`.

    Its `optimal_moves` are all the moves that begin a shortest solution.
    """
    with request(options, progress) as call:
        return [Hint(json.loads(record)) for record in _native.hints(call, texts(boards))]


def texts(boards: Boards) -> list[Text]:
    """The text of each of some boards, or one text for all."""
    if isinstance(boards, str | bytes | os.PathLike | Mapping | Puzzle):
        return [board_text(boards)]
    from . import _arrays

    each = _arrays.rows(boards)
    if not isinstance(each, Iterable) or getattr(each, "ndim", 1) == 0:
        raise InputError(f"boards are an array, a list or text, not {boards!r:.60}")
    return [board_text(board, f"boards[{index}]") for index, board in enumerate(each)]


def _given(
    boards: Boards, options: dict[str, Option]
) -> tuple[tuple[bytes, int] | list[Text], dict[str, Option]]:
    """The boards in the form that is quickest to pass, and the options with an array's shape."""
    from . import _arrays

    boards = _arrays.rows(boards)
    array = None if isinstance(boards, Puzzle | bytes) else _arrays.numeric(boards)
    if array is None:
        return texts(boards), options
    shape = dict(zip(("rows", "cols"), array.shape[1:], strict=True)) if array.ndim == 3 else {}
    for name, length in shape.items():
        if options.get(name) not in (None, length):
            raise InputError(f"`{name}={options[name]!r}`, but the array's boards have {length}")
    return _arrays.tile_bytes(array), {**options, **shape}
