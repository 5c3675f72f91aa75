"""Under a cap on addresses a call raises, and the interpreter lives on."""

import subprocess
import sys

import pytest

ON_THREADS = "oneloop.solve_blocks('climb-15', strategy='layers', threads=2, memory_limit=2**40)"
PROGRAM = """
import resource, sys
import numpy, oneloop

cells = numpy.ones((3000, 3000))
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 100 * 2**20,) * 2)
try:
    {call}
except (MemoryError, oneloop.LimitError):
    print("alive")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("call", ["oneloop.Graph.read(sys.argv[1])", "oneloop.Grid(cells)", ON_THREADS])
def test_work_that_does_not_fit_raises(call, tmp_path):
    roads = tmp_path / "roads.csv"
    roads.write_text("from,to,cost\n" + "".join(f"{node},{node + 1},1\n" for node in range(1_500_000)))
    command = [sys.executable, "-c", PROGRAM.format(call=call), roads]
    ended = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
    assert (ended.returncode, ended.stdout) == (0, "alive\n"), ended.stderr
