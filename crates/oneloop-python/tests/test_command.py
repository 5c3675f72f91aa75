import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import oneloop

COMMAND = Path(sys.executable).with_name("oneloop")


def run(*arguments):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(("board", "code"), [("1 2/_ 3", 0), ("2 1/3 _", 1), ("1 1/3 _", 2)])
def test_it_has_the_exit_codes_of_the_program(board, code):
    assert run("puzzle", "solve", board).returncode == code


def test_it_has_the_version_of_the_package():
    assert run("--version").stdout.split() == ["oneloop", oneloop.__version__]


def test_an_answer_is_what_the_command_prints(data):
    printed = json.loads(run("route", "solve", data / "town.osm", "--from", "1", "--to", "9", "--json").stdout)
    answer = oneloop.Graph.read(data / "town.osm").route(1, 9).to_dict()
    assert {**answer, "search_seconds": 0} == {**printed, "search_seconds": 0}


def test_it_opens_an_index_that_python_saved(data):
    oneloop.Graph.read(data / "valley.csv", weight="km").save("valley.index")
    assert (
        json.loads(run("route", "solve", "valley.index", "--from", "Alder", "--to", "Elm", "--json").stdout)["cost"]
        == 17
    )


def test_ctrl_c_ends_it_with_what_was_found():
    Path("boards.txt").write_text("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\n0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1\n")
    flags = ["--strategy", "ida", "--heuristic", "manhattan", "--threads", "1", "--time-limit", "60", "--json"]
    with subprocess.Popen(
        [COMMAND, "puzzle", "solve", "--file", "boards.txt", *flags], stdout=subprocess.PIPE
    ) as process:
        assert json.loads(process.stdout.readline())["cost"] == 1
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
