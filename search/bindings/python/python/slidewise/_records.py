"""The library's records. Their fields are those of the command's JSON."""

from __future__ import annotations

import html
import json
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from . import _native
from ._puzzle import Puzzle, image, puzzle_of, still
from ._request import request
from ._text import board_text


class Record(Mapping[str, Any]):
    """Fields that can be read as attributes or by key. A list of records makes a DataFrame."""

    # The fields that `repr` shows. None means all.
    _shown: ClassVar[tuple[str, ...] | None] = None

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = {name: _typed(name, value) for name, value in fields.items()}

    # Hidden from type checkers, which would otherwise accept any misspelt field.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            try:
                return self.__dict__["_fields"][name]
            except KeyError:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}") from None

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON as plain dicts and lists, for `json.dumps` or `json_normalize`."""
        return {name: _plain(value) for name, value in self.items()}

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def __repr__(self) -> str:
        names = (name for name in self._shown or self if self.get(name) not in (None, []))
        fields = ", ".join(f"{name}={_abridged(self[name])!r}" for name in names)
        return f"{type(self).__name__}({fields})"


def _typed(name: str, value: Any) -> Any:
    if isinstance(value, list):
        return [_typed(name, item) for item in value]
    if not isinstance(value, dict):
        return value
    if "family" in value:
        return puzzle_of(value)
    return Stats(value) if name == "stats" else Record(value)


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.to_dict() if isinstance(value, Record | Puzzle) else value


def _abridged(value: object) -> object:
    return value[:80] + "..." if isinstance(value, str) and len(value) > 90 else value


class Stats(Record):
    """The work of a search. That of `solve` has more fields, such as `peak_bytes`."""

    expanded: int
    generated: int
    search_seconds: float
    table_seconds: float


class _Solution(Record):
    """A record that may hold moves. In a notebook it plays them."""

    status: Literal["solved", "unsolvable", "stopped"]
    length: int | None
    optimal: bool
    lower_bound: int | None
    metric: str
    moves: str | None
    move_style: str
    puzzle: Puzzle
    stats: Stats

    @cached_property
    def boards(self) -> list[Puzzle]:
        """The start, and the position after each move. Without a solution it is empty."""
        if self.moves is None:
            return []
        with self._request() as call:
            positions = _native.positions(call, board_text(self.puzzle), self.moves)
        return list(map(puzzle_of, json.loads(positions)))

    def to_svg(self) -> str:
        """The moves as a looping picture."""
        svg = self._picture(player=False)
        return svg if self.moves else still(svg)

    def to_html(self) -> str:
        """The moves as a page with a player, which needs no other file."""
        return self._picture(player=True)

    def __bool__(self) -> bool:
        return self.status == "solved"

    def _repr_html_(self) -> str | None:
        picture = image(self.to_svg, self._headline())
        return picture and f"{picture}<p><code>{html.escape(repr(self))}</code></p>"

    def _request(self) -> AbstractContextManager[_native.Request]:
        options = {"metric": self.metric, "move_style": self.move_style, "method": self._method()}
        return request(options, takes=("metric", "output", "stages"))

    def _method(self) -> str | None:
        """The method whose stages the `moves` have."""
        return None

    def _picture(self, player: bool) -> str:
        with self._request() as call:
            text = board_text(self.puzzle)
            return _native.picture(call, text, self.moves or "", self._headline(), player)

    def _headline(self) -> str:
        if self.status != "solved":
            return self.status.capitalize()
        moves = "1 move" if self.length == 1 else f"{self.length:,} moves"
        return f"{moves}, the fewest" if self.optimal else moves


class Result(_Solution):
    """What `solve` or `corner` found. It is true if it is solved."""

    _shown = ("status", "stop_reason", "length", "optimal", "lower_bound", "moves", "notes")

    guarantee: str | None
    factor: float | None
    stop_reason: str | None
    upper_bound: int | None
    best_found: str | None
    notes: list[str]
    # These two come with the option `method`.
    method: str
    stages: list[Record]

    def _method(self) -> str | None:
        return self.get("method")


class Shortened(_Solution):
    """What `shorten` made of a solution. `stretches` and `stages` show where moves were lost."""

    _shown = ("original_length", "length", "optimal", "moves")

    original_length: int
    stretches: list[Record]
    method: str | None
    stages: list[Record]


class Verification(Record):
    """What came of replaying moves. It is true if they solve the puzzle."""

    _shown = ("solved", "length", "excess", "error")

    solved: bool
    verdict: Literal["solved", "unfinished", "illegal"]
    answer: str
    goal_met_at: int | None
    length: int
    metric: str
    counts: Mapping[str, int]
    illegal_move: int | None
    error: str | None
    shortest: int | None
    lower_bound: int | None
    excess: int | None
    first_wasted_move: int | None
    distance_left: int | None
    puzzle: Puzzle
    position: Puzzle

    def __bool__(self) -> bool:
        return self.solved


class Hint(Record):
    """The move to make, and the distance after each of the `choices`."""

    _shown = ("status", "move", "distance", "proved")

    status: Literal["solved", "unsolvable", "stopped"]
    move: str | None
    optimal_moves: list[str] | None
    proved: bool
    distance: int | None
    lower_bound: int | None
    upper_bound: int | None
    choices: list[Record]
    metric: str
    puzzle: Puzzle
    stats: Stats


class Census(Record):
    """The positions that a puzzle can reach. `histogram[d]` of them are `d` moves from the goal."""

    _shown = ("status", "stop_reason", "states", "max_distance")

    status: Literal["explored", "unsolvable", "stopped"]
    stop_reason: str | None
    states: int | None
    max_distance: int | None
    histogram: list[int] | None
    hardest: list[Puzzle] | None
    metric: str
    stats: Stats | None
