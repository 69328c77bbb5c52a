"""Shortest solutions for sliding-tile and sliding-block puzzles.

>>> import slidewise
>>> slidewise.solve("4 1 2/5 0 3").moves
'LURRD'

A board is text in any notation, a fixture's name, a `pathlib.Path`, nested lists, a NumPy array or
a `Puzzle`. Options are the command's flags as keywords, such as `goal="first"` or `time_limit=10`.
`OPTIONS` describes them, and `FIXTURES` the built-in puzzles.
"""

from ._bulk import STOPPED, UNSOLVABLE, Neighbours, distances, estimates, hints, neighbours
from ._check import HeuristicCheck, check_heuristic
from ._compare import Comparison, Tables, compare
from ._errors import InputError, InternalError, SearchWarning, StoppedError
from ._grade import Grade, grade
from ._heuristic import Heuristic
from ._levels import Hardest, Level, generate
from ._native import VERSION as __version__
from ._puzzle import Puzzle, read
from ._records import Census, Hint, Record, Result, Shortened, Stats, Verification
from ._request import FIXTURES, OPTIONS
from ._search import (
    all_solutions,
    corner,
    count_solutions,
    explore,
    hint,
    is_solvable,
    scramble,
    search_tree,
    shorten,
    solve,
    trace,
    verify,
)

__all__ = [
    "FIXTURES",
    "OPTIONS",
    "STOPPED",
    "UNSOLVABLE",
    "Census",
    "Comparison",
    "Grade",
    "Hardest",
    "Heuristic",
    "HeuristicCheck",
    "Hint",
    "InputError",
    "InternalError",
    "Level",
    "Neighbours",
    "Puzzle",
    "Record",
    "Result",
    "SearchWarning",
    "Shortened",
    "Stats",
    "StoppedError",
    "Tables",
    "Verification",
    "__version__",
    "all_solutions",
    "check_heuristic",
    "compare",
    "corner",
    "count_solutions",
    "distances",
    "estimates",
    "explore",
    "generate",
    "grade",
    "hint",
    "hints",
    "is_solvable",
    "neighbours",
    "read",
    "scramble",
    "search_tree",
    "shorten",
    "solve",
    "trace",
    "verify",
]
