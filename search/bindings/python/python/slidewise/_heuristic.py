"""Heuristics that are written in Python."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from ._errors import InputError
from ._text import whole

if TYPE_CHECKING:
    from numpy.typing import NDArray

Function: TypeAlias = "Callable[[NDArray[Any]], Any]"


class Heuristic:
    """A function that estimates the moves that are left, for `solve`, `corner` and `compare`.

    It gets a board as an array of rows × cols, like `Puzzle.board`, and returns a number. With
    `batch`, it gets up to that many boards as N × rows × cols, and returns N numbers. It runs on
    the caller's thread, once for each position, and its values are rounded to whole moves.
    With a batch, weighted A* and greedy search expand many nodes at a time.

    Unless it is declared `admissible`, that is, never too high, no answer is called optimal.
    A bare function stands for `Heuristic(function)`.
    """

    def __init__(
        self,
        function: Function,
        *,
        batch: int | None = None,
        admissible: bool = False,
        name: str | None = None,
    ) -> None:
        if not callable(function):
            raise InputError(f"a heuristic is a name or a function, not {function!r:.60}")
        if isinstance(batch, bool):
            raise InputError("`batch` is the most boards in a call, such as 256")
        self.function = function
        self.batch = None if batch is None else whole("batch", batch, 1)
        self.admissible = bool(admissible)
        self.name: str = name or str(getattr(function, "__name__", type(function).__name__))

    def __repr__(self) -> str:
        return f"Heuristic({self.name}, batch={self.batch}, admissible={self.admissible})"

    def _evaluate(
        self, cells: bytearray, rows: int, cols: int, labels: list[str] | None
    ) -> list[float]:
        from . import _arrays

        boards = _arrays.boards(_arrays.integers(cells), rows, cols, labels)
        answer = self.function(boards if self.batch else boards[0])
        return _arrays.heuristic_values(answer, len(boards), self.name)


def custom(heuristic: Function | Heuristic) -> Heuristic:
    return heuristic if isinstance(heuristic, Heuristic) else Heuristic(heuristic)


def name_or_custom(
    heuristic: str | Function | Heuristic | None,
) -> tuple[str | None, Heuristic | None]:
    if heuristic is None or isinstance(heuristic, str):
        return heuristic, None
    return None, custom(heuristic)
