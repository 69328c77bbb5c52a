import copy
import datetime
import itertools
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from conftest import successors

import slidewise as sw

HARDEST = "8 6 7/2 5 4/3 0 1"
ROWS = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
BLOCKS = "A..\nb..\ngoal:\n...\n..A"


@pytest.mark.parametrize(
    "board",
    [
        HARDEST,
        b"8,6,7\r\n2,5,4\r\n3,,1\r\n",
        ROWS,
        [[8, 6, 7], [2, 5, 4], [3, None, 1]],
        [["8", "6", "7"], ["2", "5", "4"], ["3", "_", "1"]],
        ["8 6 7", "2 5 4", "3 0 1"],
        list("867254301"),
        (8, 6, 7, 2, 5, 4, 3, 0, 1),
        np.array(ROWS, np.uint8),
        np.array(ROWS, np.float32).ravel(),
        np.array(ROWS).T.copy().T,
        list(np.array(ROWS)),
        pd.DataFrame(ROWS),
        {"board": ROWS},
        sw.Puzzle(HARDEST),
    ],
)
def test_every_form_of_a_board_is_the_same_board(board):
    assert sw.Puzzle(board).board.tolist() == ROWS
    assert sw.solve(board).length == 31


def test_a_file_is_read_and_named_in_errors(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(HARDEST, encoding="utf-16")
    assert sw.solve(path).length == 31
    path.write_text("1 1/2 0")
    with pytest.raises(sw.InputError, match=r"board\.txt: line 1"):
        sw.solve(path)


def test_the_result_is_the_record_of_the_command(command):
    record = json.loads(command("solve", HARDEST, "--goal", "first", "--format", "json").stdout)
    result = sw.solve(HARDEST, goal="first")
    assert list(result) == list(record)
    assert list(result.stats) == list(record["stats"])
    assert result.puzzle.to_dict() == record["puzzle"]
    for name in record.keys() - {"stats", "puzzle"}:
        assert getattr(result, name) == record[name]


@pytest.mark.parametrize("style", ["blank", "tile", "numbers"])
def test_the_boards_along_the_way_are_a_shortest_path(eight, style):
    result = sw.solve(HARDEST, move_style=style)
    path = [tuple(board.ravel()) for board in np.array(result.boards)]
    assert [eight[board] for board in path] == list(range(31, -1, -1))
    for board, after in itertools.pairwise(path):
        assert after in dict(successors(board, 3, 3)).values()


@pytest.mark.parametrize(
    ("board", "options", "length"),
    [
        ("klotski", {}, 81),
        (BLOCKS, {"metric": "slide"}, 2),
        ("1 2 3/0 4 5", {"metric": "line"}, 1),
        ([1, 2, 3, 0, 4, 5], {"rows": 2}, 2),
        ("1 2/3 0", {"goal": np.array([[1, 2], [0, 3]])}, 1),
        ("1 2/3 0", {"goal": sw.Puzzle("1 2/0 3")}, 1),
        (HARDEST, {"algorithm": "A*", "heuristic": "manhattan", "time_limit": 60.5}, 31),
        (HARDEST, {"time_limit": datetime.timedelta(minutes=1), "node_limit": 1e6}, 31),
    ],
)
def test_options(board, options, length):
    result = sw.solve(board, **options)
    assert (result.length, result.optimal, result.lower_bound) == (length, True, length)
    assert len(result.boards) == length + 1 and result.boards[-1].is_solved


def test_unsolvable_and_stopped_are_results():
    unsolvable, stopped = sw.solve("2 1/3 0"), sw.solve(HARDEST, node_limit=10)
    assert (unsolvable.status, unsolvable.length, unsolvable.boards) == ("unsolvable", None, [])
    assert (stopped.status, stopped.stop_reason, stopped.optimal) == ("stopped", "nodes", False)
    assert not unsolvable and not stopped and 21 <= stopped.lower_bound <= 31


@pytest.mark.parametrize("text", ["1 2 3/4 5 5/7 8 0", "1 2 3/4 5/7 8 0", "AA.\ngoal:\n..B"])
def test_bad_input_has_the_message_of_the_command(command, text):
    with pytest.raises(ValueError) as raised:
        sw.solve(text)
    assert raised.type is sw.InputError
    assert str(raised.value) == json.loads(command("solve", text, "--format=json").stdout)["error"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sw.solve(None), "a board is text"),
        (lambda: sw.solve({1, 2, 3, 0}), "not set"),
        (lambda: sw.solve([]), "no puzzle"),
        (lambda: sw.solve([[1.5, 2], [3, 0]]), "line 1"),
        (lambda: sw.solve("1 2/\ud800 0"), "line 1"),
        (lambda: sw.solve([1, 2, 3, 4, 5, 0]), "`rows="),
        (lambda: sw.solve("five-random"), "20 puzzles"),
        (lambda: sw.solve(HARDEST, timelimit=1), "did you mean `time_limit`"),
        (lambda: sw.solve(HARDEST, algorithm="astra"), "astar"),
        (lambda: sw.solve(HARDEST, time_limit=-1), "time"),
        (lambda: sw.solve(HARDEST, goal="lsat"), "goal: "),
        (lambda: sw.solve("boards.txt"), "pathlib.Path"),
        (lambda: sw.solve("klotski", metric="line"), "does not apply"),
        (lambda: sw.explore(rows=2, cols=2, fast=True), "`fast` does not apply here"),
        (lambda: sw.scramble(rows=3), "both"),
        (lambda: sw.scramble(rows=3, cols=3, count=-1), "`count`"),
        (lambda: sw.scramble(rows=2, cols=2, distance=7), "6"),
        (lambda: sw.corner(2, 2, 4), "too many blanks"),
        (lambda: sw.shorten(HARDEST, "U"), "the goal is not reached"),
    ],
)
def test_bad_requests_are_explained(call, message):
    with pytest.raises(sw.InputError, match=message):
        call()


def test_what_the_reader_assumed_is_told():
    assert "4 was read as the blank" in sw.solve([[1, 2], [4, 3]]).notes[0]
    with pytest.warns(sw.SearchWarning, match="4 was read as the blank"):
        sw.hint([[1, 2], [4, 3]])


def test_is_solvable(eight):
    for board in itertools.islice(itertools.permutations(range(9)), 0, None, 3001):
        assert sw.is_solvable(board) == (board in eight)
    assert sw.is_solvable(BLOCKS) and not sw.is_solvable("Ab.\ngoal:\n..A")
    with pytest.raises(sw.StoppedError, match="node limit"):
        sw.is_solvable("klotski", node_limit=5)


def test_verify_hint_and_shorten():
    board = "1 2 3/0 4 5"
    assert sw.verify(board, "RR") and sw.verify(board, [4, 5]) and not sw.verify(board, "R")
    assert sw.verify(board, "RRR").illegal_move == 3
    assert sw.verify(board, "RLRR", optimal=True).excess == 2
    hint = sw.hint(board)
    assert (hint.move, hint.distance) == ("R", 2)
    assert {choice.move: choice.distance for choice in hint.choices} == {"R": 1, "U": 3}
    shortened = sw.shorten(board, "RUDR")
    assert (shortened.original_length, shortened.moves, len(shortened.boards)) == (4, "RR", 3)


def test_scrambles_are_those_of_the_command(command, eight):
    lines = command("scramble", "--rows=4", "--cols=4", "--count=3", "--seed=7").stdout
    assert sw.scramble(rows=4, cols=4, count=3, seed=7) == sw.read(lines)
    spread = sw.scramble(rows=3, cols=3, count=3, distance=range(10, 13), seed=1)
    assert [eight[tuple(puzzle.board.ravel())] for puzzle in spread] == [10, 11, 12]
    assert not sw.is_solvable(sw.scramble(rows=3, cols=3, unsolvable=True))


def test_goals_have_names_and_may_be_a_piece_and_a_cell() -> None:
    written = sw.solve(HARDEST, goal="1 2 3/4 * */7 * *")
    assert sw.solve(HARDEST, goal="fringe").puzzle == written.puzzle
    tiles = sw.Puzzle(HARDEST).board.reshape(1, 9)
    assert sw.distances(tiles, goal="fringe").tolist() == [written.length]
    assert sw.solve(sw.scramble(rows=4, cols=4, goal="row", distance=9)).length == 9
    assert sw.solve("klotski", goal="h r5c2").length == 1


def test_the_shortest_solutions_are_counted_and_listed() -> None:
    every = [result.moves or "" for result in sw.all_solutions(HARDEST)]
    assert sw.count_solutions(HARDEST) == len(set(every)) == 40
    assert all(len(moves) == 31 and sw.verify(HARDEST, moves) for moves in every)
    assert [result.moves for result in sw.all_solutions(HARDEST, most=2)] == every[:2]
    assert (sw.count_solutions("2 1/3 0"), sw.all_solutions("2 1/3 0")) == (0, [])
    for function in (sw.count_solutions, sw.all_solutions):
        with pytest.raises(sw.StoppedError, match="incomplete"):
            function("klotski", node_limit=1)


def test_a_trace_has_every_expansion() -> None:
    result, expansions = sw.trace("4 1 2/5 0 3", algorithm="astar", heuristic="manhattan")
    assert (result.length, len(expansions)) == (5, result.stats.expanded)
    assert (expansions[0]["g"], expansions[0]["h"], len(expansions[0]["successors"])) == (0, 5, 3)


def test_explore_counts_what_a_plain_search_does(eight):
    census = sw.explore(rows=3, cols=3)
    assert census.histogram == np.bincount(list(eight.values())).tolist()
    assert sw.Puzzle(HARDEST) in census.hardest


def test_corner():
    # With one blank, a square of side n takes 8n - 11 moves.
    result = sw.corner(5, 5)
    assert result.length == result["paper_value"] == 29
    assert result.boards[0].board[0, 0] == result.boards[-1].board[-1, -1] == 2
    assert sw.corner(3, 3, [(2, 2), (2, 1)]).puzzle == sw.corner(3, 3, 2).puzzle
    assert sw.solve(result.puzzle).length == 29


def test_results_can_be_pickled():
    result = sw.solve(BLOCKS)
    for value in [
        result,
        result.puzzle,
        sw.hint(BLOCKS),
        sw.verify(BLOCKS, "A:R"),
        sw.shorten(BLOCKS, result.moves),
        sw.explore(BLOCKS),
        sw.corner(3, 3),
        sw.compare(BLOCKS, "bfs"),
    ]:
        for twin in pickle.loads(pickle.dumps(value)), copy.deepcopy(value):
            assert (type(twin), twin, str(twin)) == (type(value), value, str(value))
    assert pickle.loads(pickle.dumps(result)).boards[-1].is_solved
    assert type(pickle.loads(pickle.dumps(sw.InputError("bad")))) is sw.InputError


def test_every_fixture_can_be_read_and_drawn():
    for name in sw.FIXTURES:
        puzzle = sw.read(name)[0]
        assert sw.Puzzle(str(puzzle)) == puzzle and puzzle.board.ndim == 2
        assert puzzle.to_svg().startswith("<svg")


def test_a_board_too_large_to_draw_is_shown_as_text():
    assert sw.scramble(rows=70, cols=70, seed=1)._repr_html_() is None
