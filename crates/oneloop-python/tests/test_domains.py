import itertools
import math
import pickle
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

import oneloop

HARDEST = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]


@pytest.mark.parametrize("board", ["8 6 7/2 5 4/3 _ 1", HARDEST, np.array(HARDEST), np.ravel(HARDEST)])
def test_the_moves_of_a_puzzle_solve_it(board):
    answer, tiles = oneloop.solve_puzzle(board), np.ravel(HARDEST).tolist()
    for tile in answer.actions:
        cell, blank = tiles.index(tile), tiles.index(0)
        assert math.dist(divmod(cell, 3), divmod(blank, 3)) == 1
        tiles[cell], tiles[blank] = 0, tile
    assert (tiles, answer.cost, answer.optimal) == ([1, 2, 3, 4, 5, 6, 7, 8, 0], 31, True)


def test_what_solvers_ask_for():
    assert oneloop.solve_puzzle(scramble="R2D2L").notation == "RU2L2"
    assert oneloop.solve_puzzle(HARDEST, all=True).count == 40
    assert oneloop.solve_puzzle("T O/_ T", "T */* O").actions == ["T", "O"]
    verdict = oneloop.verify_puzzle("1 2 3/4 5 6/_ 7 8", "LRL2")
    assert (verdict.cost, verdict.shortest, verdict.lower_bound) == (4, 2, 2)
    assert not oneloop.verify_puzzle("1 2 3/4 5 6/_ 7 8", "L")
    assert oneloop.count_puzzle("1 2/3 _").by_depth == [1, 2, 2, 2, 2, 2, 1]
    assert [oneloop.solve_puzzle(board).cost for board in oneloop.random_puzzles((3, 3), 2, moves=17)] == [17, 17]


def test_a_kept_solver_serves_only_its_own_goal():
    assert oneloop.solve_puzzle("2 1 3/4 5 6/7 8 _").status == "unsolvable"
    assert oneloop.solve_puzzle("1 2 3/4 5 6/7 _ 8").moves == "L"
    assert oneloop.solve_puzzle("1 _ 2/3 4 5/6 7 8", "blank-first").moves == "R"
    assert oneloop.solve_puzzle([1, 2, 0, 4, 5, 3], size=(3, 2)).moves == "U"


def test_blocks_slide_freely_or_along_their_length():
    assert oneloop.solve_blocks(["A..", ".B."], ["...", "..A"]).actions == [("A", "RRD")]
    assert oneloop.solve_blocks("..B.../..B.../AAB.../....../....../......", rules="rush-hour").cost == 2


@pytest.mark.parametrize("seed", range(8))
def test_a_grid_agrees_with_networkx(seed):
    costs = np.random.default_rng(seed).choice([0, 1, 1, 2, 3.5], (7, 11))
    costs[0, 10] = costs[6, 1] = 1
    steps = nx.grid_2d_graph(7, 11).to_directed().subgraph(map(tuple, np.argwhere(costs)))
    least = nx.single_source_dijkstra_path_length(steps, (0, 10), weight=lambda _, cell, __: costs[cell])
    answer = oneloop.Grid(np.asfortranarray(costs)).route((0, 10), (6, 1))
    assert answer.cost == least.get((6, 1))
    assert not answer or (
        nx.is_path(steps, answer.path) and sum(costs[cell] for cell in answer.path[1:]) == answer.cost
    )


@pytest.mark.parametrize("mud", [3, 2.5])
def test_a_grid_of_single_precision_is_the_same_grid(mud):
    costs = np.random.default_rng(1).choice([np.inf, 1, 1, 1, mud], (20, 33))
    costs[0, 0] = costs[19, 32] = 1
    single, double = (oneloop.Grid(costs.astype(kind), moves=8).route((0, 0), (19, 32)) for kind in ("f4", "f8"))
    assert single.optimal
    assert (single.cost, single.path) == (double.cost, double.path)


def test_a_grid_takes_booleans_other_walls_and_files(data):
    walls = np.array([[0, 1, 0], [0, 0, 0]])
    assert oneloop.Grid(walls, wall=1).route((0, 0), (0, 2)).cost == 4
    assert oneloop.Grid(walls == 0, moves=8, corners="one").route((0, 0), (0, 2)).cost == pytest.approx(2 * 2**0.5)
    path = oneloop.Grid.read(data / "maze.txt").route().path
    assert (path[0], path[-1]) == ((1, 1), (7, 29))


def test_a_plan_comes_from_files_or_text_and_is_valid(data):
    files = data / "ferry-domain.pddl", data / "ferry-problem.pddl"
    texts = [file.read_text() for file in files]
    for task in (files, map(str, files), texts, ["".join(texts)]):
        answer = oneloop.solve_plan(*task, optimal=True)
        assert (answer.cost, answer.optimal) == (12, True)
    assert oneloop.validate_plan(*files, answer.actions) == oneloop.Verdict(True, 12, 7)
    assert not oneloop.validate_plan(*files, answer.actions[1:])
    assert oneloop.solve_plan(data / "errands.toml", optimal=True).cost == 19
    assert oneloop.solve_plan(*files, optimal=True, max_expansions=1).limit == "expansions"
    assert oneloop.solve_plan(*files, time_limit=0).limit == "time"


def test_a_task_too_wide_to_ground_is_searched_as_it_is():
    domain = """(define (domain wide) (:predicates (free ?x) (set ?a ?b ?c ?d ?e) (seen ?a) (won))
      (:action look :parameters (?a) :precondition (free ?a) :effect (seen ?a))
      (:action set :parameters (?a ?b ?c ?d ?e) :effect (and (set ?a ?b ?c ?d ?e) (won))
        :precondition (and (seen ?a) (seen ?b) (seen ?c) (seen ?d) (seen ?e))))"""
    names = [f"o{number}" for number in range(60)]
    facts = "".join(f"(free {name})" for name in names)
    problem = f"(define (problem p) (:domain wide) (:objects {' '.join(names)}) (:init {facts}) (:goal (won)))"
    answer = oneloop.solve_plan(domain, problem, time_limit=60)
    assert "without grounding" in answer.note
    assert oneloop.validate_plan(domain, problem, answer.actions)
    for limit, option in [("time", {"time_limit": 0.2}), ("memory", {"memory_limit": 1_000_000, "time_limit": 60})]:
        stopped = oneloop.solve_plan(domain, problem, heuristic="ff", **option)
        assert (stopped.limit, stopped.note) == (limit, "The task was still being grounded.")


def test_bad_pddl_names_its_line(data):
    problem = (data / "ferry-problem.pddl").read_text().replace("(moored north)", "(mored north)")
    with pytest.raises(oneloop.InputError, match="moored") as raised:
        oneloop.solve_plan(data / "ferry-domain.pddl", problem)
    assert (raised.value.file, raised.value.line) == ("<problem>", 5)


@pytest.mark.parametrize("seed", range(5))
def test_viterbi_finds_the_likeliest_of_all_sequences(seed):
    rng = np.random.default_rng(seed)
    start, steps, emits = rng.dirichlet([1] * 3), rng.dirichlet([1] * 3, 3), rng.dirichlet([1] * 4, 3)
    symbols = rng.integers(4, size=5)

    def probability(states):
        return start[states[0]] * steps[states[:-1], states[1:]].prod() * emits[states, symbols].prod()

    best = max(itertools.product(range(3), repeat=5), key=probability)
    answer = oneloop.Hmm(start, steps, emits).viterbi(symbols)
    assert (answer.states, answer.log_probability) == (list(best), pytest.approx(math.log(probability(best))))


def test_a_model_takes_any_names():
    model = oneloop.Hmm({'a"': 1}, {'a"': {(1, 2): 1}, (1, 2): {(1, 2): 1}}, {'a"': {"é\n": 1}, (1, 2): {None: 1}})
    assert model.viterbi(["é\n", None]).states == ['a"', (1, 2)]
    assert model.viterbi([None]).status == "unsolvable"


def test_answers_draw_themselves_and_are_pickled():
    grid = oneloop.Grid([[1, 1]])
    for answer in (oneloop.solve_puzzle(HARDEST), oneloop.solve_blocks("A.", ".A"), grid.route((0, 0), (0, 1))):
        assert ElementTree.fromstring(answer._repr_svg_()).tag.endswith("svg")
        other = pickle.loads(pickle.dumps(answer))
        assert (other.to_dict(), other._repr_svg_()) == (answer.to_dict(), answer._repr_svg_())


@pytest.mark.parametrize(
    "call",
    [
        lambda: oneloop.solve_puzzle("1 1/2 _"),
        lambda: oneloop.solve_puzzle([]),
        lambda: oneloop.solve_puzzle(HARDEST, "sideways"),
        lambda: oneloop.solve_puzzle(HARDEST, optimal=True, strategy="greedy"),
        lambda: oneloop.solve_blocks("A.", "B."),
        lambda: oneloop.Grid([1, 1]),
        lambda: oneloop.Grid([[]]),
        lambda: oneloop.Grid([[1], [1, 1]]),
        lambda: oneloop.Grid([[1, -1]]),
        lambda: oneloop.Grid([[1, 0]]).route((0, 0), (0, 1)),
        lambda: oneloop.Grid([[1, 1]]).route((0, 0), (1, 0)),
        lambda: oneloop.Grid([[1, 1]]).route((0, 0), (0, -1)),
        lambda: oneloop.solve_plan("none.pddl", "none.pddl"),
        lambda: oneloop.solve_plan("(" * 100_000),
        lambda: oneloop.Hmm([1], [[2]], [[1]]),
        lambda: oneloop.Hmm([1], [[1]], [[1]]).viterbi([5]),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(oneloop.InputError):
        call()


def test_a_grid_is_changed_in_place():
    grid = oneloop.Grid([[1, 1, 1], [1, 1, 1]])
    for cost, least in [(0, 4), (2, 3), (float("inf"), 4), (1, 2)]:
        grid.set((0, 1), cost)
        assert grid.route((0, 0), (0, 2)).cost == least
    for cost in [0.5, -1, float("nan")]:
        with pytest.raises(ValueError, match="no cost"):
            grid.set((0, 1), cost)


def test_a_grid_builds_the_tables_that_a_strategy_needs():
    grid = oneloop.Grid(np.ones((9, 9)), moves=8)
    for strategy in ("jps-plus", "jps-bb"):
        assert grid.route((0, 0), (8, 5), strategy=strategy).to_dict()["strategy"] == strategy


def test_pushes_take_no_heuristic():
    with pytest.raises(oneloop.InputError, match="estimate of its own"):
        oneloop.solve_puzzle(HARDEST, metric="multi-tile", heuristic="manhattan")
