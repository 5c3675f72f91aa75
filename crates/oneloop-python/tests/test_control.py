"""Limits, Ctrl-C, progress and the released interpreter. The work here would take hours if nothing stopped it."""

import itertools
import multiprocessing
import signal
import threading

import networkx as nx
import pytest

import oneloop


def hard_puzzle(**options):
    return oneloop.solve_puzzle(
        "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", strategy="ida", heuristic="manhattan", **options
    )


def endless(**options):
    # No callback is written in Python, so the interpreter itself never looks for a signal.
    onward = {node: range(node + 1, 200) for node in range(200)}
    return oneloop.search(oneloop.Closures(is_goal=callable, neighbours=onward.get), 0, "ida", **options)


@pytest.mark.parametrize("work", [hard_puzzle, endless])
def test_limits_end_a_search(work):
    for limit, option in [("time", {"time_limit": 0.05}), ("expansions", {"max_expansions": 1000})]:
        answer = work(**option)
        assert (bool(answer), answer.status, answer.limit, answer.optimal) == (False, "limit", limit, False)


def test_a_limit_on_memory_ends_a_search():
    problem = oneloop.Closures(is_goal=lambda _: False, neighbours=lambda n: [n + 1])
    assert oneloop.search(problem, 0, memory_limit=1_000_000).limit == "memory"


def test_memory_that_states_only_refer_to_is_limited_too():
    class Heavy:
        def __init__(self):
            self.load = b"x" * 100_000

    problem = oneloop.Closures(is_goal=lambda _: False, neighbours=lambda _: [Heavy()])
    assert oneloop.search(problem, Heavy(), memory_limit=10_000_000, max_expansions=40_000).limit == "memory"


def test_work_with_no_partial_answer_raises_at_its_limit():
    graph = oneloop.Graph.from_networkx(nx.grid_2d_graph(20, 20))
    for work in (graph.prepare, lambda **options: graph.matrix(graph.nodes, **options)):
        with pytest.raises(oneloop.LimitError) as raised:
            work(time_limit=0)
        assert (raised.value.limit, graph.is_prepared) == ("time", False)


@pytest.mark.parametrize("work", [hard_puzzle, endless])
def test_another_thread_runs_and_its_ctrl_c_ends_the_work(work):
    has_begun = threading.Event()

    def interrupt():
        has_begun.wait()
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            work(progress=lambda _: has_begun.set(), time_limit=60)
    finally:
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("work", [hard_puzzle, endless])
def test_progress_goes_to_a_function_whose_exception_ends_the_work(work):
    heard = []

    def hear(progress):
        heard.append(progress)
        if len(heard) > 1 and heard[-1].done > heard[0].done:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        work(progress=hear, time_limit=60)
    assert all(first.seconds < second.seconds for first, second in itertools.pairwise(heard))


@pytest.mark.parametrize("progress", [True, None])
def test_progress_is_shown_outside_a_terminal_only_if_asked_for(progress, capsys):
    hard_puzzle(progress=progress, time_limit=1, threads=1)
    assert ("solving: " in capsys.readouterr().err) == bool(progress)


def corner_to_corner(side):
    return oneloop.Graph.from_networkx(nx.grid_2d_graph(side, side)).prepare().matrix([(0, 0)], [(side - 1,) * 2])[0, 0]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_works_after_its_parent_has():
    assert corner_to_corner(10) == 18
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(corner_to_corner, [10]).get(60) == 18
