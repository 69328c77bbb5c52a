"""Python's values as the text that the library reads."""

from __future__ import annotations

import json
import numbers
import operator
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from ._errors import InputError


class SupportsArray(Protocol):
    def __array__(self) -> Any: ...


Board: TypeAlias = (
    "str | bytes | os.PathLike[str] | Sequence[Any] | Mapping[str, Any] | SupportsArray"
)
Text: TypeAlias = "tuple[bytes, str | None]"


def board_text(board: Board, name: str | None = None) -> Text:
    """The bytes to read, and the name to put before an error in them."""
    if isinstance(board, os.PathLike):
        return Path(board).read_bytes(), os.fspath(board).encode(errors="replace").decode()
    if isinstance(board, bytes):
        return board, name
    # Text never opens a file, because it may come from anyone.
    if isinstance(board, str) and re.fullmatch(r"[^\n:;#]{1,255}\.(txt|csv|tsv|jsonl?)", board):
        raise InputError(f"{board!r} is taken as text; to read a file, give a `pathlib.Path`")
    return as_text(board).encode(errors="replace"), name


def as_text(value: object) -> str:
    """Text as it is, a list of rows as lines, and other data as JSON."""
    if isinstance(text := getattr(value, "_json", value), str):
        return text
    value = plain(value)
    if isinstance(value, list) and all(isinstance(row, str) and len(row) > 2 for row in value):
        return "\n".join(value)
    if not isinstance(value, list | dict):
        raise InputError(f"a board is text, nested lists or an array, not {value!r:.60}")
    return json.dumps(value, ensure_ascii=False)


def plain(value: object) -> Any:
    """Arrays and other sequences as lists, and whole floats as integers."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if hasattr(value, "__array__"):
        return plain(value.__array__().tolist())
    if isinstance(value, Sequence):
        return [plain(item) for item in value]
    raise InputError(f"a board is text, nested lists or an array, not {type(value).__name__}")


def moves_text(moves: str | Iterable[str | int]) -> str:
    """Moves as text, or one by one."""
    if not isinstance(moves, Iterable):
        raise InputError(f"moves are text or a list, not {moves!r:.60}")
    text = moves if isinstance(moves, str) else " ".join(map(str, moves))
    return text.encode(errors="replace").decode()


def whole(name: str, value: object, least: int = 0, most: int = 2**32 - 1) -> int:
    """An argument that must be an integer in a range."""
    if isinstance(value, numbers.Integral) and least <= operator.index(value) <= most:
        return operator.index(value)
    raise InputError(f"`{name}` must be a whole number from {least} to {most}, not {value!r:.60}")


def ends(name: str, value: int | range) -> tuple[int, int]:
    """The first and the last of a range, or a number twice."""
    if not isinstance(value, range):
        return whole(name, value), whole(name, value)
    if value.step != 1 or not value:
        raise InputError(f"`{name}` must be a rising range without gaps, not {value}")
    return whole(name, value[0]), whole(name, value[-1])
