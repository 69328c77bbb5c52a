"""New levels."""

import json

import pytest

import slidewise as sw


def test_levels_are_spread_and_solve_confirms_them():
    levels = sw.generate("rush-hour", moves=range(4, 9), count=3, seed=1, move_style="signed")
    assert [level.length for level in levels] == [4, 6, 8]
    for level in levels:
        assert sw.solve(level.puzzle).length == sw.solve(level.text).length == level.length
        assert sw.solve(json.dumps(level.to_dict())).length == level.length
        assert sw.verify(level.puzzle, level.moves) and "A+" in level.moves
        assert sw.explore(level.puzzle).states == level.states
        assert [piece.axis for piece in level.pieces if piece.goal] == ["horizontal"]


def test_a_seed_gives_the_levels_of_the_command():
    assert sw.generate("rush-hour", moves=12, seed=1)[0].id == "18427329b2ba9dc3"


def test_the_hardest_come_with_their_counts():
    found = sw.generate("rush-hour", rows=4, hardest=True, moves=range(1, 99), count=1)
    assert found.status == "complete" and found.census is None
    assert isinstance(found.levels[0], sw.Level) and found.levels[0].length == found.counts[0][0]
    assert json.loads(json.dumps(found.to_dict()))["levels"][0]["id"] == found.levels[0].id


def test_a_request_that_is_not_met_says_whether_that_is_proved():
    with pytest.raises(sw.StoppedError, match="not proved"):
        sw.generate("rush-hour", moves=50, node_limit=1000)
    with pytest.raises(sw.InputError, match="it is proved"):
        sw.generate("Ab.\n...\ngoal:\n...\n..A", moves=30)
    with pytest.raises(sw.InputError, match="rising range"):
        sw.generate("rush-hour", moves=range(9, 3))
    with pytest.raises(sw.InputError, match="block puzzle"):
        sw.generate("1 2/3 0")
