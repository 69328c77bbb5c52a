from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias, final

__all__ = [
    "VERSION",
    "Request",
    "all_solutions",
    "catalogue",
    "cells",
    "check_heuristic",
    "command",
    "compare",
    "corner",
    "count_solutions",
    "distances",
    "estimates",
    "explore",
    "grade",
    "hint",
    "hints",
    "is_solvable",
    "neighbours",
    "picture",
    "positions",
    "read",
    "scramble",
    "search_tree",
    "shorten",
    "solve",
    "trace",
    "verify",
]

_Text: TypeAlias = tuple[bytes, str | None]
_Given: TypeAlias = tuple[bytes, int] | Sequence[_Text]

class _Heuristic(Protocol):
    name: str
    batch: int | None
    admissible: bool
    def _evaluate(
        self, cells: bytearray, rows: int, cols: int, labels: list[str] | None, /
    ) -> list[float]: ...

VERSION: str

@final
class Request:
    def __new__(
        cls,
        options: Sequence[tuple[str, str]],
        listener: Callable[[str], object],
        check: Callable[[], object],
    ) -> Request: ...
    def notes(self) -> list[str]: ...

def all_solutions(request: Request, text: _Text, most: int) -> str: ...
def catalogue() -> str: ...
def cells(puzzle: str) -> str: ...
def check_heuristic(request: Request, text: _Text | None, heuristic: _Heuristic) -> str: ...
def command(arguments: Sequence[str]) -> int: ...
def compare(
    request: Request,
    texts: Sequence[_Text],
    named: Sequence[str],
    custom: Sequence[tuple[str, _Heuristic]],
    repeats: int | None,
) -> str: ...
def corner(
    request: Request,
    size: tuple[int, int],
    blanks: int,
    in_a_row: bool,
    at: Sequence[tuple[int, int]] | None,
    heuristic: _Heuristic | None,
) -> str: ...
def count_solutions(request: Request, text: _Text) -> str: ...
def distances(request: Request, given: _Given) -> bytes: ...
def estimates(request: Request, given: _Given) -> bytes: ...
def explore(request: Request, text: _Text | None, hardest: int) -> str: ...
def grade(request: Request, table: str, column: str | None) -> list[str]: ...
def hint(request: Request, text: _Text) -> str: ...
def hints(request: Request, texts: Sequence[_Text]) -> list[str]: ...
def is_solvable(request: Request, text: _Text) -> bool: ...
def neighbours(request: Request, given: _Given) -> dict[str, Any]: ...
def picture(request: Request, text: _Text, moves: str, title: str, player: bool) -> str: ...
def positions(request: Request, text: _Text, moves: str) -> str: ...
def read(request: Request, text: _Text, only_one: bool) -> str: ...
def scramble(request: Request, text: _Text | None, draw: Mapping[str, object]) -> list[str]: ...
def search_tree(request: Request, text: _Text, heuristic: _Heuristic | None, path: str) -> None: ...
def shorten(request: Request, text: _Text, moves: str) -> str: ...
def solve(request: Request, text: _Text, heuristic: _Heuristic | None) -> str: ...
def trace(request: Request, text: _Text, heuristic: _Heuristic | None) -> tuple[str, list[str]]: ...
def verify(request: Request, text: _Text, moves: str, optimal: bool) -> str: ...
