import threading

import numpy as np
import pandas as pd
import pytest
from conftest import manhattan

import slidewise as sw

BOARD = "7 2 4/5 0 6/8 3 1"


def overestimate(board):
    return 5 * manhattan(board)


@pytest.mark.parametrize("algorithm", ["auto", "ida", "rbfs", "frontier", "astar-ida", "anytime"])
def test_an_admissible_heuristic_proves_the_distance(eight, algorithm):
    heuristic = sw.Heuristic(manhattan, admissible=True, batch=64)
    for board in list(eight)[::20011]:
        result = sw.solve(board, heuristic=heuristic, algorithm=algorithm)
        assert (result.length, result.optimal) == (eight[board], True)


@pytest.mark.parametrize(
    "algorithm", ["auto", "ida", "rbfs", "astar-ida", "anytime", "greedy", "beam"]
)
@pytest.mark.parametrize("function", [manhattan, overestimate])
def test_nothing_is_claimed_for_an_undeclared_heuristic(function, algorithm):
    result = sw.solve(BOARD, heuristic=sw.Heuristic(function, batch=256), algorithm=algorithm)
    assert (result.optimal, result.guarantee, result.lower_bound) == (False, "none", 0)
    assert sw.verify(BOARD, result.moves).solved


def test_batches_change_the_calls_but_not_the_search():
    seen, sizes = [], []

    def single(board):
        seen.append(board.tobytes())
        return manhattan(board)

    def batched(boards):
        sizes.append(len(boards))
        return manhattan(boards).astype(np.float32)[:, None]

    one = sw.solve("8 6 7/2 5 4/3 0 1", heuristic=single)
    many = sw.solve("8 6 7/2 5 4/3 0 1", heuristic=sw.Heuristic(batched, batch=100))
    assert (one.moves, one.stats.expanded) == (many.moves, many.stats.expanded)
    assert len(seen) == len(set(seen))
    assert max(sizes) == 100 and len(sizes) < len(seen) / 25


def test_every_family_and_metric():
    blind = sw.Heuristic(lambda boards: np.zeros(len(boards)), batch=512, admissible=True)
    for board, metric in [("klotski", None), (BOARD, "line"), (sw.corner(4, 4, 2).puzzle, "slide")]:
        result = sw.solve(board, heuristic=blind, metric=metric)
        assert result.optimal and result.length == sw.solve(board, metric=metric).length
    triangle = "shape: triangle\n1\n2 0\ngoal:\n0\n1 2"
    assert sw.solve(triangle, heuristic=blind).length == sw.solve(triangle).length == 2
    assert sw.solve("Ab.\ngoal:\n..A", heuristic=blind).status == "unsolvable"
    assert sw.solve("2 1/3 0", heuristic=blind).status == "unsolvable"
    assert sw.solve("1 2/3 0", heuristic=manhattan).optimal


def test_it_sees_the_board_on_the_callers_thread():
    seen = []
    blocks = "A.#\nb..\ngoal:\n...\n..A"
    sw.solve(blocks, heuristic=lambda b: seen.append((b.tolist(), threading.get_ident())) or 0)
    assert seen[0] == ([["A", ".", "#"], ["b", ".", "."]], threading.get_ident())


@pytest.mark.parametrize("error", [ZeroDivisionError("mine"), KeyboardInterrupt()])
@pytest.mark.parametrize(
    "call",
    [
        lambda h: sw.solve(BOARD, heuristic=h),
        lambda h: sw.solve(BOARD, heuristic=h, algorithm="ida"),
        lambda h: sw.compare([BOARD, BOARD], [h, "bfs"]),
    ],
)
def test_an_exception_comes_back_as_itself(call, error):
    calls = []

    def failing(board):
        calls.append(board)
        if len(calls) == 30:
            raise error
        return 0

    with pytest.raises(type(error)) as raised:
        call(failing)
    assert raised.value is error and len(calls) == 30


@pytest.mark.parametrize("answer", [None, "3", float("nan"), [1, 2], [[1], [2, 3]]])
def test_an_answer_that_is_no_number_is_refused(answer):
    with pytest.raises(sw.InputError, match="must return a number"):
        sw.solve(BOARD, heuristic=lambda board: answer)


@pytest.mark.parametrize("value", [-5, float("inf"), 1e30])
def test_extreme_values_still_give_a_solution(value):
    assert sw.solve("4 1 2/5 0 3", heuristic=lambda board: value).boards[-1].is_solved


@pytest.mark.parametrize("options", [{"algorithm": "bfs"}, {"algorithm": "mm"}, {"fast": True}])
def test_options_that_would_ignore_it_are_refused(options):
    with pytest.raises(sw.InputError, match="a custom heuristic cannot be combined"):
        sw.solve(BOARD, heuristic=manhattan, **options)


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ({"node_limit": 50}, "nodes"),
        ({"memory_limit": "2MiB"}, "memory"),
        ({"time_limit": 0.1}, "time"),
    ],
)
def test_limits_hold_and_the_bound_stays_true(limit, reason):
    heuristic = sw.Heuristic(manhattan, batch=64, admissible=True)
    board = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"  # One of the boards that take 80 moves.
    result = sw.solve(board, heuristic=heuristic, **limit)
    assert (result.status, result.stop_reason) == ("stopped", reason)
    assert result.lower_bound <= 80


def test_compare_gives_rows_for_pandas(eight):
    boards = np.array(list(eight)[1000:20000:6000])
    mine = sw.Heuristic(manhattan, admissible=True, name="mine")
    frame = pd.DataFrame(sw.compare(boards, ["bfs", mine, ("greedy", overestimate)]))
    assert list(frame.strategy[:3]) == ["bfs", "astar:mine", "greedy:overestimate"]
    lengths = frame.pivot(index="index", columns="strategy", values="length")
    assert list(lengths["bfs"]) == list(lengths["astar:mine"]) == [eight[tuple(b)] for b in boards]
    assert not frame[frame.heuristic == "overestimate"].optimal.any()
    assert frame.expanded.dtype.kind == "i" and frame.puzzle.nunique() == len(boards)


def test_compare_chooses_and_combines_strategies():
    assert "astar:manhattan" in str(sw.compare(BOARD))
    rows = sw.compare(BOARD, algorithm=["astar", "ida"], heuristic=["lc", manhattan], repeats=1)
    assert {row["strategy"] for row in rows} == {
        f"{a}:{h}" for a in ("astar", "ida") for h in ("linear-conflict", "manhattan")
    }
    with pytest.raises(sw.InputError, match="does not apply to block puzzles"):
        sw.compare("klotski", "astar:linear-conflict")


def test_compare_exposes_a_false_declaration():
    with pytest.warns(sw.SearchWarning, match="claims that no solution is shorter"):
        rows = sw.compare(BOARD, ["astar", sw.Heuristic(overestimate, admissible=True)])
    assert [bool(row["fault"]) for row in rows] == [False, True]


def test_a_refuted_declaration_proves_nothing():
    result = sw.solve("1 2/0 3", heuristic=sw.Heuristic(lambda board: 5, admissible=True))
    assert (result.length, result.optimal, result.lower_bound) == (1, False, 0)
    assert "overestimates" in result.notes[0]
