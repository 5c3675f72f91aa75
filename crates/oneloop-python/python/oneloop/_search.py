"""Searching a problem of your own."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar, Unpack

from . import _native
from ._answer import PicturedAnswer
from ._options import TuningOptions, WorkOptions
from ._report import Report

State = TypeVar("State", bound=Hashable)
Action = TypeVar("Action")


class Problem(Protocol[State, Action]):
    """A space to search. Any object with these methods will do. States are hashable, and never change.

    Two more methods are optional. `step_cost(state, action)` is one by default. `heuristic(state)` estimates the
    cost to the nearest goal, and is zero by default. It must never overshoot, unless the attribute
    `heuristic_is_admissible` is false; no optimum is claimed then.
    """

    def is_goal(self, state: State, /) -> bool:
        """Whether the search may end here."""

    def next_actions(self, state: State, /) -> Iterable[Action]:
        """What can be done in `state`, in the same order on every call."""

    def apply_action(self, state: State, action: Action, /) -> State:
        """The state that `action` leads to."""


@dataclass(frozen=True, kw_only=True)
class Closures(Generic[State]):
    """A problem made of functions: `is_goal`, and one of three ways to list what follows a state.

    Those are `neighbours`, which gives states that cost one to reach; `successors`, which gives `(state, cost)`
    pairs or a dictionary of them; or the methods of a `Problem`. With the first two, an action is the state that it
    leads to.
    """

    is_goal: Callable[[State], bool]
    neighbours: Callable[[State], Iterable[State]] | None = None
    successors: Callable[[State], Iterable[tuple[State, float]] | dict[State, float]] | None = None
    next_actions: Callable[[State], Iterable[Any]] | None = None
    apply_action: Callable[[State, Any], State] | None = None
    step_cost: Callable[[State, Any], float] | None = None
    heuristic: Callable[[State], float] | None = None
    heuristic_is_admissible: bool = True


class SearchAnswer(PicturedAnswer, Generic[State, Action]):
    """A path through your problem: `actions[i]` leads from `states[i]` to `states[i + 1]`."""

    states: list[State] | None
    """Every state of the solution, both ends included."""
    actions: list[Action] | None
    """The steps between them."""
    partial: list[State] | None
    """After a limit, the states of the most promising start of a solution."""

    def __init__(self, found: _native.Answer, states: list[State], actions: list[Action]) -> None:
        super().__init__(found)
        self.states, self.actions = (states, actions) if self else (None, None)
        self.partial = states if states and not self else None


def search(
    problem: Problem[State, Action] | Closures[State],
    start: State,
    strategy: str = "auto",
    **options: Unpack[TuningOptions],
) -> SearchAnswer[State, Action]:
    """Searches `problem` from `start`. An exception in one of its methods ends the search, and is raised here.

    `strategy` is `bfs`, `dfs`, `dijkstra`, `greedy`, `astar`, `weighted-astar`, `beam` or `ida`; `auto` is A*. With
    `check=True` the checker runs first, and raises `CheckError` for a fault that could make the answer wrong.
    """
    return SearchAnswer(*_native.search(problem, start, {"strategy": strategy, **options}))


def check(
    problem: Problem[State, Action] | Closures[State],
    start: State,
    *,
    states: int = 5000,
    **options: Unpack[WorkOptions],
) -> Report:
    """Explores about so many `states` for mistakes that make a search answer wrongly, such as an overshoot."""
    return Report._from_json(_native.check(problem, start, states, options))
