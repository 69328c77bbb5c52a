import io
import itertools

import numpy as np
import pandas as pd
import pytest
from conftest import breadth_first, manhattan, successors

import slidewise as sw


@pytest.fixture(scope="module")
def boards(eight):
    return np.array(list(eight)[::181])


def test_distances_are_those_of_a_plain_search(eight, boards):
    expected = [eight[tuple(board)] for board in boards]
    for given in boards, boards.reshape(-1, 3, 3), boards.astype(float), boards.tolist():
        assert sw.distances(given).tolist() == expected
    assert sw.distances(boards[::-7].astype(">i2")).tolist() == expected[::-7]


def test_every_arrangement_of_a_rectangle_with_another_goal():
    every = np.array(list(itertools.permutations(range(6))))
    known = breadth_first((0, 1, 2, 3, 4, 5), 2, 3)
    expected = [known.get(tuple(board), sw.UNSOLVABLE) for board in every]
    assert sw.distances(every, rows=2, goal="first").tolist() == expected
    assert sw.distances(every, goal=[[0, 1, 2], [3, 4, 5]]).tolist() == expected


def test_lists_of_any_family_and_empty_arrays():
    assert sw.distances(["klotski", sw.corner(3, 3).puzzle, [[1, 2], [0, 3]]]).tolist() == [
        81,
        13,
        1,
    ]
    assert sw.distances(np.empty((0, 16), int)).shape == sw.distances([]).shape == (0,)
    assert sw.neighbours(np.empty((0, 16), int)).boards.shape == (0, 16)


def test_a_partial_goal():
    boards, goal = np.array([[1, 2, 3, 5, 4, 0], [1, 2, 0, 4, 5, 3]]), "1 2 3/* * *"
    assert sw.distances(boards, rows=2, goal=goal).tolist() == [0, 1]
    assert [1, 2, 3, 4, 5, 0] in sw.neighbours(boards[1:], rows=2, goal=goal).boards.tolist()


def test_a_stopped_search_is_no_distance():
    with pytest.warns(sw.SearchWarning, match="1 of 2 searches were stopped"):
        found = sw.distances(["8 6 7/2 5 4/3 0 1", "1 2/0 3"], node_limit=10)
    assert found.tolist() == [sw.STOPPED, 1]


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ([[1, 2, 3, 0], [1, 1, 3, 0]], {}, r"boards\[1\]: 1 appears twice"),
        ([[1, 2, 3, 0], [1, 2, 3, -1]], {}, r"boards\[1\]: -1 is no tile"),
        ([[1, 2, 3, 2**32]], {}, "4294967296 is no tile"),
        ([[1, 2, 3, np.nan]], {}, "nan is no tile"),
        (["1 2/3 0", "1 1/3 0"], {}, r"boards\[1\]: line 1"),
        ([1, 2, 3, 0], {}, r"shape \(4,\)"),
        (np.empty((3, 0)), {}, "row"),
        ([[1, 2, 3, 4, 5, 0]], {}, "give `rows` and `cols`"),
        ([[[1, 2, 3], [4, 5, 0]]], {"rows": 3}, "the array's boards have 2"),
        ([[1, 2, 3, 0]], {"fast": True}, "exact distances"),
        ([[1, 2, 3, 0]], {"weight": 2}, "exact distances"),
    ],
)
def test_bad_boards_are_named(given, options, message):
    with pytest.raises(sw.InputError, match=message):
        sw.distances(given, **options)


def test_estimates(boards):
    assert (sw.estimates(boards, "manhattan") == manhattan(boards.reshape(-1, 3, 3))).all()
    for name in "linear-conflict", "pdb", "walking-distance":
        values = sw.estimates(boards, name)
        assert (values <= sw.distances(boards)).all()
        assert values.sum() > sw.estimates(boards, "manhattan").sum()
    assert sw.estimates(["2 1/3 0", "A..\ngoal:\n..A"], "manhattan", metric="step").tolist() == [
        sw.UNSOLVABLE,
        2,
    ]


def test_neighbours(boards):
    after, parents, moves = sw.neighbours(boards.astype(np.uint8))
    assert after.dtype == np.uint8
    assert sorted(zip(parents, moves, map(tuple, after), strict=True)) == sorted(
        (index, move, next_board)
        for index, board in enumerate(boards)
        for move, next_board in successors(tuple(board), 3, 3)
    )


def test_neighbours_of_blocks_have_their_letters():
    after, parents, moves = sw.neighbours(["A.#\ngoal:\n.A.", ".B.\ngoal:\n..B"])
    assert ["".join(board.ravel()) for board in after] == [".A#", "B..", "..B"]
    assert (parents.tolist(), moves.tolist()) == ([0, 1, 1], ["A:R", "B:L", "B:R"])


@pytest.mark.parametrize("dtype", [None, float, "Int64", object, str, "category", {"b": str}])
def test_the_rows_of_a_data_frame_are_boards_whatever_its_dtypes(eight, boards, dtype):
    some = boards[100:103]
    text = pd.DataFrame(some, columns=list("abcdefghi")).to_csv(index=False)
    frame = pd.read_csv(io.StringIO(text), dtype=dtype)
    expected = [eight[tuple(board)] for board in some]
    assert sw.distances(frame).tolist() == expected
    assert [row["length"] for row in sw.compare(frame, "astar")] == expected
    assert sw.neighbours(frame).boards.tolist() == sw.neighbours(some).boards.tolist()


def test_a_column_holds_whole_boards_and_a_missing_cell_is_refused():
    for cells in ["1 2/0 3", "0 2/1 3"], [[1, 2, 0, 3], [0, 2, 1, 3]], [1203, 1230]:
        frame = pd.DataFrame({"1 2/3 0": cells})
        assert sw.distances(frame).tolist() == [1, 0 if cells[1] == 1230 else 2]
    with pytest.raises(sw.InputError):
        sw.distances(pd.DataFrame([[1, 2, 0, 3], [1, 2, None, 3]], dtype="Int64"))
