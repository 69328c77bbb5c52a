"""Strategies side by side."""

from __future__ import annotations

import html
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from . import _native
from ._bulk import Boards, texts
from ._check import check_heuristic
from ._errors import InputError, SearchWarning
from ._heuristic import Function, Heuristic, custom
from ._progress import Progress
from ._puzzle import image, puzzle_of
from ._request import NO_STRATEGY, Option, request
from ._search import scramble
from ._text import whole

AnyHeuristic: TypeAlias = "str | Function | Heuristic"
Strategy: TypeAlias = "AnyHeuristic | tuple[str, AnyHeuristic]"

# The positions around the goal on which a function is checked.
NEAR_GOAL = 200


class Tables:
    """Some tables of a comparison. `str` gives them as aligned text."""

    def __init__(self, forms: dict[str, str]) -> None:
        self._forms = forms

    def to_markdown(self) -> str:
        return self._forms["markdown"]

    def to_latex(self) -> str:
        """To `\\input`. It needs no package."""
        return self._forms["latex"]

    def to_svg(self) -> str:
        """The plot of one table's measure, if it has one, or else those of work and time."""
        return self._forms["svg"]

    def __str__(self) -> str:
        return self._forms["text"]

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>{image(self.to_svg, 'Plots')}"


class Comparison(Tables, list[dict[str, Any]]):
    """One flat row for each board and strategy, ready for `pandas.DataFrame`.

    Its own tables are those of each strategy, or with `depths` those by depth.
    """

    def __init__(
        self, rows: Iterable[dict[str, Any]], report: dict[str, Any], by_depth: bool = False
    ) -> None:
        list.__init__(self, rows)
        Tables.__init__(self, report["by_depth" if by_depth else "by_strategy"])
        self._report = report

    def by_depth(self) -> Tables:
        """Means with a row for each length of a shortest solution, and a column a strategy."""
        return Tables(self._report["by_depth"])

    def table(self, name: str) -> Tables:
        """One of `totals`, `medians` and `means`, or of the tables by depth: `generated`,
        `branching`, `expanded`, `memory` and `time`."""
        tables = self._report["tables"]
        if name not in tables:
            raise InputError(f"there is no table {name!r:.60}; there are {', '.join(tables)}")
        return Tables(tables[name])

    def to_html(self) -> str:
        """The report, as a page that needs no other file."""
        return str(self._report["html"])


def compare(
    boards: Boards | None = None,
    strategies: str | Iterable[Strategy] = (),
    *,
    algorithm: str | Iterable[str] = (),
    heuristic: AnyHeuristic | Iterable[AnyHeuristic] = (),
    depths: int | Iterable[int] = (),
    count: int = 100,
    seed: int = 1,
    repeats: int | None = None,
    progress: Progress = None,
    **options: Option,
) -> Comparison:
    """Runs the same boards through several strategies, by default a set that suits them.

    `boards` is a list of boards, an array with one along its first axis, or a text, file or
    fixture. A strategy is a name such as `"ida:manhattan"`; a function or `Heuristic`, for A*; or a
    pair such as `("astar:w=2", function)`. Each `algorithm` with each `heuristic` is one too.
    A search has one thread and two seconds, unless the limits say otherwise.

    With `depths`, it runs on `count` scrambles at each of those distances: of one board, or of
    tiles in `rows` and `cols`.
    """
    algorithms, heuristics = _listed(algorithm), _listed(heuristic)
    pairs = [(a, h) for a in algorithms or ["astar"] for h in heuristics]
    named, own = [], []
    for strategy in _listed(strategies) + (pairs or algorithms):
        if isinstance(strategy, str):
            named.append(strategy)
            continue
        is_pair = isinstance(strategy, tuple) and len(strategy) == 2
        name, guide = strategy if is_pair else ("astar", strategy)
        if isinstance(guide, str):
            named.append(f"{name}:{guide}")
        else:
            own.append((str(name), custom(guide)))
    repeats = None if repeats is None else whole("repeats", repeats, 1, 1000)
    if depths := _listed(depths):
        subject: Any = boards
        shape: Any = {n: v for n, v in options.items() if n not in ("time_limit", "node_limit")}
        shape.pop("move_style", None)
        boards = [
            puzzle
            for depth in depths
            for puzzle in scramble(subject, count=count, distance=depth, seed=seed, **shape)
        ]
    if boards is None or not (given := texts(boards)):
        raise InputError("there is no puzzle")
    with request(options, progress, NO_STRATEGY) as call:
        report = json.loads(_native.compare(call, given, named, own, repeats))

    names, records = report.pop("names"), report.pop("records")
    rows = [_row(record, *names[i % len(names)]) for i, record in enumerate(records)]
    for first in range(len(names)):
        if all(row["error"] for row in rows[first :: len(names)]):
            raise InputError(rows[first]["error"])
    # Only these searches are meant to find a shortest solution.
    exact = [guide for name, guide in own if not re.search("greedy|beam|w=", name)]
    for fault in report.pop("faults")[:1] or _overestimates(exact, json.loads(records[0])):
        warnings.warn(fault, SearchWarning, stacklevel=2)
    # A strategy that the caller did not name may well not apply to a board.
    rows = [row for row in rows if named or own or not row["error"]]
    return Comparison(rows, report, by_depth=bool(depths))


def _overestimates(heuristics: list[Heuristic], record: dict[str, Any]) -> Iterator[str]:
    """A slip such as counting the blank seldom changes an answer, but it shows near the goal."""
    puzzle = puzzle_of(record["puzzle"])
    for heuristic in dict.fromkeys(heuristics if puzzle.family == "tiles" else ()):
        check = check_heuristic(heuristic, puzzle, metric=record["metric"], node_limit=NEAR_GOAL)
        if check.counterexample:
            yield f"{heuristic.name}: {str(check).splitlines()[1]}"


def _listed(given: Any) -> list[Any]:
    is_one = isinstance(given, str) or callable(given) or not isinstance(given, Iterable)
    return [given] if is_one else list(given)


def _row(record: str, strategy: str, heuristic: str | None) -> dict[str, Any]:
    fields = json.loads(record)
    stats = fields.pop("stats")
    row = {"index": None, "strategy": None, "status": None, "length": None, **stats, **fields}
    return row | {
        "strategy": strategy,
        "heuristic": heuristic or fields["heuristic"],
        "puzzle": str(puzzle_of(fields["puzzle"])),
        "notes": "; ".join(fields["notes"]),
    }
