import itertools
import math

import networkx as nx
import pytest

import oneloop
from oneloop import Closures

METHODS = ["is_goal", "next_actions", "apply_action", "step_cost", "heuristic"]


class Doubling:
    def is_goal(self, n):
        return n == 20

    def next_actions(self, n):
        yield from ["add", "double"] if n < 20 else []

    def apply_action(self, n, action):
        return n + 1 if action == "add" else 2 * n

    def step_cost(self, n, action):
        return 1 if action == "add" else 3

    def heuristic(self, n):
        return int(n != 20)


@pytest.mark.parametrize(
    "strategy", ["auto", "bfs", "dfs", "dijkstra", "greedy", "astar", "weighted-astar", "beam", "ida"]
)
def test_every_strategy_gives_a_true_path_and_claims_no_more_than_it_proves(strategy):
    problem = Doubling()
    answer = oneloop.search(problem, 1, strategy)
    assert answer.states == list(itertools.accumulate(answer.actions, problem.apply_action, initial=1))
    assert answer.cost == sum(map(problem.step_cost, answer.states, answer.actions))
    assert answer.optimal == (strategy in ("auto", "dijkstra", "astar", "ida"))
    assert answer.states[-1] == 20 and (answer.cost == 10 or not answer.optimal)


def test_closures_agree_with_networkx(network):
    def successors(node):
        return [(head, km) for _, head, km in network.edges([node], data="km")]

    for goal in network:
        is_goal = {goal}.__contains__
        cheapest = oneloop.search(Closures(is_goal=is_goal, successors=successors), 0)
        assert cheapest.cost == nx.shortest_path_length(network, 0, weight="km").get(goal)
        shortest = oneloop.search(Closures(is_goal=is_goal, neighbours=network.neighbors), 0, "bfs")
        assert shortest.cost == nx.shortest_path_length(network, 0).get(goal)
        assert shortest.optimal or shortest.status == "unsolvable"


@pytest.mark.parametrize("call", [oneloop.search, oneloop.check, lambda *both: oneloop.search(*both, "ida")])
@pytest.mark.parametrize("method", METHODS)
def test_an_exception_comes_out_as_itself_and_nothing_runs_after_it(method, call):
    problem, error, calls = Doubling(), StopIteration("mine"), itertools.count()

    def failing(*arguments):
        if next(calls) == 3:
            raise error
        return getattr(Doubling, method)(problem, *arguments)

    setattr(problem, method, failing)
    with pytest.raises(StopIteration) as raised:
        call(problem, 1)
    assert (raised.value is error, raised.traceback[-1].name, next(calls)) == (True, "failing", 4)


def test_so_does_one_from_comparing_states():
    class Touchy:
        def __hash__(self):
            return 1

        def __eq__(self, other):
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        oneloop.search(Closures(is_goal=lambda _: False, neighbours=lambda _: [Touchy()]), Touchy())


@pytest.mark.parametrize(
    ("successors", "error"),
    [
        (lambda n: [([n], 1)], TypeError),
        (lambda n: [n + 1], TypeError),
        (lambda n: [(n + 1, "one")], TypeError),
        (lambda n: None, TypeError),
        (lambda n: [(n + 1, -1)], oneloop.InputError),
        (lambda n: [(n + 1, math.nan)], oneloop.InputError),
        (None, TypeError),
    ],
)
def test_a_wrong_value_from_a_callback_is_refused(successors, error):
    with pytest.raises(error):
        oneloop.search(Closures(is_goal=lambda n: n == 3, successors=successors), 0)


def test_the_checker_finds_an_overshoot():
    problem = Doubling()
    report = oneloop.check(problem, 1)
    assert (report.findings, report.is_sound, report.is_whole_space) == ([], True, True)
    problem.heuristic = lambda n: 5 * abs(20 - n)
    with pytest.raises(oneloop.CheckError) as raised:
        oneloop.search(problem, 1, check=True)
    assert "overshoot" in [finding.fault for finding in raised.value.report.findings]
    problem.heuristic_is_admissible = False
    assert not oneloop.search(problem, 1, check=True).optimal


def test_costs_that_floats_round_prove_nothing():
    roads = {"a": [("c", 2**53 + 1), ("b", 2**53)], "b": [("c", 0)]}
    answer = oneloop.search(Closures(is_goal=lambda at: at == "c", successors=roads.get), "a")
    assert answer and not answer.optimal


def test_successors_may_be_a_dictionary_of_costs():
    problem = oneloop.Closures(is_goal=lambda cell: cell == (0, 1), successors=lambda _: {(0, 1): 7})
    assert oneloop.search(problem, (0, 0)).cost == 7
