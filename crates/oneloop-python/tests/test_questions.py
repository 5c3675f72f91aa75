"""A doubt in the input is an error that carries the keywords which decide it."""

import pickle

import numpy as np
import pytest

import oneloop


def test_each_setting_of_a_map_is_a_keyword(tmp_path):
    path = tmp_path / "maze.txt"
    path.write_text("1 1 1 1 1\n1 2 1 3 1\n1 0 0 0 1\n1 1 1 1 1\n")
    with pytest.raises(oneloop.InputError, match='give wall="1" if 1 is the wall') as raised:
        oneloop.Grid.read(path)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.file, error.settings[0]) == (str(path), ("wall", "1", "if 1 is the wall"))
    assert "--" not in str(error).replace(str(path), "")
    assert oneloop.Grid.read(path, wall=error.settings[0].value).route().steps == 4

    path.write_text("0,1,2\n1,1,1\n1,1,1\n")
    with pytest.raises(oneloop.InputError, match="header=True") as raised:
        oneloop.Grid.read(path)
    shapes = [oneloop.Grid.read(path, **{name: value}).shape for name, value, _ in raised.value.settings]
    assert shapes == [(2, 3), (3, 3)]


def test_an_array_with_two_kinds_of_wall_asks():
    cells = [[0, np.inf, 0], [0, 0, 0]]
    with pytest.raises(oneloop.InputError, match="both 0 and inf"):
        oneloop.Grid(cells)
    assert oneloop.Grid(cells, wall=np.inf).route((0, 0), (0, 2)).cost == 4


def test_rush_hour_asks_for_the_car():
    board = "AA../.PP./...."
    with pytest.raises(oneloop.InputError, match='car="P" or car=LETTER') as raised:
        oneloop.solve_blocks(board, rules="rush-hour")
    assert [setting.value for setting in raised.value.settings] == ["P", None]
    assert oneloop.solve_blocks(board, rules="rush-hour", car="P", exit="left").actions == [("P", "L")]


def test_boards_as_arrays():
    codes = [[2, 4, 4, 2], [2, 4, 4, 2], [2, 3, 3, 2], [2, 1, 1, 2], [1, 0, 0, 1]]
    assert oneloop.solve_blocks(np.array(codes)).cost == 81
    assert oneloop.solve_puzzle("1 2/_ 3").goal == [1, 2, 3, 0]


def test_observations_may_be_a_column():
    model = oneloop.Hmm([0.6, 0.4], [[0.7, 0.3], [0.4, 0.6]], [[0.1, 0.4, 0.5], [0.6, 0.3, 0.1]])
    assert model.viterbi(np.array([[0], [1], [2]])).states == model.viterbi([[0], [1], [2]]).states == [1, 0, 0]
    with pytest.raises(oneloop.InputError, match="one column"):
        model.viterbi(np.array([[0, 1, 2]]))
