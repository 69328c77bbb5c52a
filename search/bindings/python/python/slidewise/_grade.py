"""Verdicts on many answers."""

from __future__ import annotations

import codecs
import json
import math
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from . import _native
from ._bulk import Boards
from ._errors import InputError
from ._progress import Progress
from ._puzzle import Puzzle
from ._records import Record
from ._request import NO_STRATEGY, Option, request
from ._text import as_text, board_text, plain


class Grade(Record):
    """The verdict on one answer. It is true if that solves its puzzle."""

    _shown = ("verdict", "length", "excess", "first_wasted_move", "distance_left", "error")

    verdict: Literal["solved", "unfinished", "illegal", "unreadable"]
    solved: bool
    line: int
    id: str | None
    answer: str | None
    length: int | None
    shortest: int | None
    excess: int | None
    first_wasted_move: int | None
    distance_left: int | None
    illegal_move: int | None
    error: str | None
    puzzle: Puzzle | None

    def __bool__(self) -> bool:
        return self.solved


def grade(
    boards: Boards | Iterable[Mapping[str, Any]],
    answers: str | Iterable[Any] | None = None,
    *,
    progress: Progress = None,
    **options: Option,
) -> list[Grade]:
    """A verdict on each answer, on every core. No row raises an exception.

    Give a list of boards and a list of their answers, or a table that has both: a DataFrame, a
    list of dicts, a `pathlib.Path` or text. `answers` then names its column, if several could be
    meant. An answer is moves, or prose that marks them, as in `Final answer: RRD`.
    """
    if answers is None or isinstance(answers, str):
        table, column = _table(boards), answers
    else:
        table, column = _table(_paired(boards, answers)), None
    with request(options, progress, NO_STRATEGY) as call:
        records = _native.grade(call, table, column) if table else []
    return [Grade(json.loads(record)) for record in records]


def _paired(boards: Any, answers: Iterable[Any]) -> list[dict[str, Any]]:
    from . import _arrays

    if isinstance(boards, str | bytes | os.PathLike | Mapping | Puzzle):
        raise InputError("a list of answers needs a list of boards, one for each")
    boards, answers = list(_arrays.rows(boards)), list(answers)
    if len(boards) != len(answers):
        raise InputError(f"there are {len(boards):,} boards, but {len(answers):,} answers")
    return [{"puzzle": b, "answer": a} for b, a in zip(boards, answers, strict=True)]


def _table(rows: Any) -> str:
    """The text of a table or file, and anything else as JSON lines."""
    if isinstance(rows, os.PathLike | bytes):
        data = rows if isinstance(rows, bytes) else Path(rows).read_bytes()
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return data.decode("utf-16" if is_wide else "utf-8", errors="replace")
    if isinstance(rows, str):
        return board_text(rows)[0].decode()
    if hasattr(rows, "columns"):
        rows = rows.astype(object).where(rows.notna(), None).to_dict("records")
    if not isinstance(rows, Iterable) or isinstance(rows, Mapping):
        raise InputError(f"a table is a DataFrame, a list of dicts or text, not {rows!r:.60}")
    # What is no dict becomes a line that is no object, and so an unreadable row.
    lines = (
        json.dumps({str(name): _field(value) for name, value in row.items()})
        if isinstance(row, Mapping)
        else "null"
        for row in rows
    )
    return "\n".join(lines)


def _field(value: Any) -> str | None:
    """A value as text. A float that is not a number is a missing one."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return None
    try:
        text = as_text(value) if isinstance(value, Iterable | Puzzle) else str(plain(value))
    except (InputError, TypeError, ValueError):
        text = str(value)
    return (text.lower() if isinstance(value, bool) else text).encode(errors="replace").decode()
