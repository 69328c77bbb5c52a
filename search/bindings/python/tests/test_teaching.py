"""Stages, grades, and checks of a heuristic."""

import pickle

import numpy as np
import pandas as pd
import pytest
from conftest import breadth_first, manhattan, successors

import slidewise as sw

BOARD = "4 1 2/5 0 3"
SIX = breadth_first((1, 2, 3, 4, 5, 0), 2, 3)


def with_blank(board):
    row, col = np.argwhere(board == 0)[0]
    return manhattan(board) + sum(board.shape) - 2 - row - col


def flat(puzzle):
    return tuple(puzzle.board.flat)


def test_a_method_gives_stages_in_words():
    result = sw.solve("8 6 7/2 5 4/3 0 1", method="rows", move_style="words")
    assert [stage.name for stage in result.stages][1] == "Place 2 and 3 together"
    assert result.boards[result.stages[1].last].board[0].tolist() == [1, 2, 3]
    assert result.moves.startswith("Slide ") and sw.verify(result.puzzle, result.moves)
    assert "The last two rows" in result.to_html()
    review = sw.shorten(result.puzzle, result.moves, method="rows")
    assert [stage.fewest for stage in review.stages] == [stage.length for stage in result.stages]


def test_grades_agree_with_a_plain_search(eight):
    random, boards, answers, expected = np.random.default_rng(1), [], [], []
    for start in list(eight)[:40000:200]:
        board, letters, wasted = start, "", None
        for number in range(1, random.integers(2, 12)):
            choices = sorted(successors(board, 3, 3), key=lambda choice: eight[choice[1]])
            letter, after = choices[0 if random.random() < 0.8 else -1]
            wasted = wasted or (number if eight[after] > eight[board] else None)
            board, letters = after, letters + letter
        boards.append(start)
        answers.append(f"I could go up. **Final answer:** {' '.join(letters)}")
        verdict = "unfinished" if eight[board] else "solved"
        expected.append((verdict, eight[start], wasted, eight[board]))
    grades = sw.grade(np.array(boards), answers)
    assert [
        (g.verdict, g.shortest, g.first_wasted_move, g.distance_left) for g in grades
    ] == expected


def test_no_row_raises():
    answers = [list("LURRD"), [5, 4, 1, 2, 3], "UU", None, float("nan"), object(), "\ud800"]
    verdicts = [grade.verdict for grade in sw.grade([BOARD] * len(answers), answers)]
    assert verdicts == ["solved"] * 2 + ["illegal"] + ["unfinished"] * 2 + ["unreadable"] * 2
    grades = sw.grade(["1 1/0", None, sw.Puzzle(BOARD)], ["LURRD"] * 3)
    assert [grade.verdict for grade in grades] == ["unreadable", "unreadable", "solved"]
    assert pickle.loads(pickle.dumps(grades)) == grades
    assert sw.grade([], []) == []
    with pytest.raises(sw.InputError, match="1 answers"):
        sw.grade([BOARD] * 2, ["L"])


def test_a_table_is_a_frame_a_list_or_a_file(tmp_path):
    frame = pd.DataFrame({"id": [7, 8], "board": BOARD, "gpt": ["LURRD", None], "answer": "U"})
    frame.to_csv(tmp_path / "a.csv")
    frame.to_csv(tmp_path / "b.csv", sep=";", encoding="utf-16", index=False)
    for table in frame, frame.to_dict("records"), tmp_path / "a.csv", tmp_path / "b.csv":
        assert [(g.id, bool(g)) for g in sw.grade(table, "gpt")] == [("7", True), ("8", False)]


def test_hints_give_every_optimal_move_and_scrambles_their_distance(eight):
    puzzles = sw.scramble(rows=3, cols=3, distance=range(20, 30), count=20, seed=1)
    for puzzle, hint in zip(puzzles, sw.hints(puzzles), strict=True):
        assert puzzle.distance == eight[flat(puzzle)] and puzzle == sw.Puzzle(str(puzzle))
        after = successors(flat(puzzle), 3, 3)
        assert set(hint.optimal_moves) == {m for m, b in after if eight[b] < puzzle.distance}


def test_the_counted_blank_is_refuted_by_one_move():
    check = sw.check_heuristic(with_blank, rows=2, cols=3)
    assert (check.admissible, check.consistent, check.states) == (False, False, len(SIX))
    assert check.overestimates == sum(with_blank(np.reshape(b, (2, 3))) > d for b, d in SIX.items())
    assert (SIX[flat(check.counterexample.puzzle)], check.counterexample.estimate) == (1, 2)
    with pytest.warns(sw.SearchWarning, match="with_blank: Not admissible"):
        sw.compare(BOARD, [with_blank])


def test_an_admissible_heuristic_need_not_be_consistent():
    def patchy(board):
        return manhattan(board) if board[0, 0] % 2 else 0

    check = sw.check_heuristic(patchy, BOARD)
    assert (check.admissible, check.consistent, check.counterexample) == (True, False, None)
    before, after = check.inconsistency.puzzle, check.inconsistency.next
    assert patchy(before.board) > patchy(after.board) + 1
    assert flat(after) in dict(successors(flat(before), 2, 3)).values()
    assert sw.check_heuristic(manhattan, BOARD).consistent
    assert not sw.check_heuristic(manhattan, BOARD, metric="line")
    assert sw.check_heuristic(lambda board: 1, BOARD).counterexample.distance == 0


def test_a_part_of_a_space_can_only_refute():
    check = sw.check_heuristic(manhattan, rows=4, cols=4, node_limit=1000)
    assert (check.admissible, check.complete, check.overestimates) == (None, False, 0)
    assert sw.check_heuristic(with_blank, rows=4, cols=4, node_limit=1000).admissible is False
    assert sw.check_heuristic(lambda board: 0, "Ab/.. goal: ../.A").admissible
    with pytest.raises(sw.StoppedError):
        sw.check_heuristic(lambda board: 0, "klotski", node_limit=100)
    with pytest.raises(ZeroDivisionError):
        sw.check_heuristic(lambda board: 1 // 0)


def test_a_function_joins_the_tables_by_depth_and_the_tree():
    def mine(board):
        return manhattan(board)

    comparison = sw.compare(heuristic=[mine], rows=3, cols=3, depths=range(4, 9, 2), count=3)
    assert [row["length"] for row in comparison] == [4] * 3 + [6] * 3 + [8] * 3
    for tables in comparison, pickle.loads(pickle.dumps(comparison)), comparison.table("branching"):
        assert all(
            "astar:mine" in t for t in (str(tables), tables.to_latex(), tables.to_markdown())
        )
    assert "branching factor" in comparison.table("branching").to_svg()
    with pytest.raises(sw.InputError, match="medians"):
        comparison.table("modes")
    tree = sw.search_tree(BOARD, heuristic=mine)
    assert tree.startswith("digraph") and "L: 5 right" in tree
    assert sw.trace(BOARD, heuristic=mine)[1][0].h == 5
