"""The keywords that calls share."""

from collections.abc import Callable
from os import PathLike
from typing import TypeAlias, TypedDict

from ._progress import Progress

FilePath: TypeAlias = str | PathLike[str]


class WorkOptions(TypedDict, total=False):
    """The keywords of any work that may take long."""

    time_limit: float | None
    """In seconds."""
    threads: int | None
    """The most that the work may use; by default all cores."""
    progress: bool | Callable[[Progress], object] | None
    """Whether to show progress, or a function to tell it to. By default it shows in a terminal or a notebook."""


class TuningOptions(WorkOptions, total=False):
    factor: float | None
    """The weight of `weighted-astar`, which it implies."""
    width: int | None
    """The width of `beam`, which it implies."""
    priority: str | None
    """A strategy of your own, such as `"cost + 2 * estimate"`."""
    check: bool
    """Whether the checker looks at the problem first."""
    max_expansions: int | None
    memory_limit: int | None
    """In bytes; by default half of the machine's memory."""


class SearchOptions(TuningOptions, total=False):
    """The keywords of a search."""

    strategy: str | None
    """`auto`, `bfs`, `dfs`, `dijkstra`, `greedy`, `astar`, `weighted-astar`, `beam`, `ida`, or a domain's own."""
