"""A position of any family, with its goal."""

from __future__ import annotations

import base64
import html
import json
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError
from ._request import Option, request
from ._text import Board, board_text

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


class Puzzle:
    """A valid position with its goal. It cannot be changed, and draws itself in a notebook.

    `str` gives text that reads back as the same puzzle.
    """

    _json: str
    distance: int | None = None
    """The fewest moves that solve it, if `scramble` made it and proved that."""

    def __init__(self, board: Board, **options: Option) -> None:
        with request(options, takes=("input",)) as call:
            [fields] = json.loads(_native.read(call, board_text(board), True))
        self._json = puzzle_of(fields)._json

    @property
    def family(self) -> str:
        """`tiles`, `blocks`, `corner` or `graph`."""
        return str(self.to_dict()["family"])

    @property
    def board(self) -> NDArray[Any]:
        """A new array of rows × cols.

        Numbered tiles on a full rectangle have their numbers, with 0 for a blank. In a corner
        puzzle a blank is 0, a tile 1, and the marked tile 2. Other puzzles have their labels, with
        `.` for an empty cell and `#` for a wall.
        """
        from . import _arrays

        cells = self._cells
        board: NDArray[Any] = _arrays.boards(
            cells["numbers"], cells["rows"], cells["cols"], cells["labels"]
        )[0]
        return board

    @property
    def is_solved(self) -> bool:
        return bool(self._cells["is_solved"])

    def to_dict(self) -> dict[str, Any]:
        """The puzzle as the command's JSON has it."""
        return dict(json.loads(self._json))

    def to_svg(self) -> str:
        """A picture of the position."""
        title = f"{self._cells['rows']}×{self._cells['cols']} {self.family}"
        with request({}) as call:
            return still(_native.picture(call, board_text(self), "", title, False))

    @cached_property
    def _cells(self) -> dict[str, Any]:
        return dict(json.loads(_native.cells(self._json)))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.board if dtype is None else self.board.astype(dtype)

    def __eq__(self, other: object) -> bool:
        return self._json == other._json if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._json)

    def __str__(self) -> str:
        return str(self._cells["text"])

    def __repr__(self) -> str:
        return f"Puzzle({str(self)!r})"

    def _repr_html_(self) -> str | None:
        return image(self.to_svg, str(self))


def read(text: Board, **options: Option) -> list[Puzzle]:
    """All the puzzles of a text, a file or a fixture."""
    with request(options, takes=("input",)) as call:
        return list(map(puzzle_of, json.loads(_native.read(call, board_text(text), False))))


def puzzle_of(fields: Mapping[str, Any]) -> Puzzle:
    """A puzzle that the library has written, and so needs no checking."""
    puzzle = Puzzle.__new__(Puzzle)
    puzzle.distance = fields.get("distance")
    fields = {name: value for name, value in fields.items() if name not in ("distance", "metric")}
    puzzle._json = json.dumps(fields, sort_keys=True, separators=(",", ":"))
    return puzzle


def still(svg: str) -> str:
    """The picture of no moves, without the counter and the bar that would follow them."""
    return svg.replace("<style>", "<style>#bar,#count{display:none}", 1)


def image(draw: Callable[[], str], description: str) -> str | None:
    """An SVG picture as an image, so that its styles cannot reach the other pictures of a page.

    It is None for what is too large to draw, which a notebook then shows as text.
    """
    try:
        data = base64.b64encode(draw().encode()).decode()
    except InputError:
        return None
    return f'<img src="data:image/svg+xml;base64,{data}" alt="{html.escape(description)}">'
