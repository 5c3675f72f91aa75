"""Sliding tiles and sliding blocks."""

import json
import secrets
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Unpack

from . import _native
from ._answer import PicturedAnswer
from ._options import SearchOptions, WorkOptions


class PuzzleAnswer(PicturedAnswer):
    """The moves that solve a sliding puzzle. After a limit they are the best solution so far."""

    @property
    def actions(self) -> list[int | str] | None:
        """The number or letter of each tile that is moved."""
        return self._fields.get("actions")

    @property
    def moves(self) -> str | None:
        """A letter of `UDLR` for each move: the way that the tile slides."""
        return self._fields.get("moves")

    @property
    def notation(self) -> str | None:
        """The moves with a count for each run, as in `R2U3LD`."""
        return self._fields.get("notation")

    @property
    def count(self) -> int | None:
        """With `all=True`, how many shortest solutions there are."""
        return self._fields.get("count")

    @property
    def solutions(self) -> list[str] | None:
        """With `all=True`, the `moves` of up to 1,000 of them."""
        return self._fields.get("solutions")

    @property
    def goal(self) -> list[int | str]:
        """The goal that was used, row by row, with 0 for the blank."""
        return list(self._fields["goal"])

    @property
    def lower_bound(self) -> int | None:
        """It is proved that no solution has fewer moves."""
        return self._fields.get("lower_bound")


class PuzzleVerdict(NamedTuple):
    """Whether moves solve a puzzle, which is also its truth. `shortest` is proved if it equals `lower_bound`."""

    valid: bool
    cost: int | None = None
    steps: int | None = None
    error: str | None = None
    shortest: int | None = None
    lower_bound: int | None = None

    def __bool__(self) -> bool:
        return self.valid


class PuzzleCount(NamedTuple):
    """The boards that can be reached: in all, at each depth from 0, and drawings of a few of the deepest."""

    states: int
    by_depth: list[int]
    deepest: list[str]
    limit: str | None = None


class Slide(NamedTuple):
    """One move of a block: its letter, and a letter of `UDLR` for each cell that it slides."""

    piece: str
    slides: str


class BlocksAnswer(PicturedAnswer):
    """The moves that solve a board of sliding blocks."""

    @property
    def actions(self) -> list[Slide] | None:
        """Each move, as `(piece, slides)`."""
        return [Slide(**move) for move in self._fields["actions"]] if self else None


def _tiles(board: str | Iterable[Any]) -> str:
    if isinstance(board, str):
        return board
    items = list(board)
    if any(isinstance(item, Iterable) and not isinstance(item, str) for item in items):
        return "/".join(_tiles(row) for row in items)
    return " ".join("_" if tile is None else str(tile) for tile in items)


def _rows(board: str | Iterable[Iterable[Any]]) -> str:
    if isinstance(board, str):
        return board
    # With commas between them, a cell of two letters is an error and not two cells.
    return "/".join(row if isinstance(row, str) else ",".join(str(cell or ".") for cell in row) for row in board)


def solve_puzzle(
    board: str | Iterable[Any] | None = None,
    goal: str | Iterable[Any] = "blank-last",
    *,
    scramble: str | None = None,
    all: bool = False,
    size: tuple[int, int] | None = None,
    optimal: bool = False,
    heuristic: Literal["misplaced", "manhattan", "linear-conflict", "pdb", "pdb-large"] | None = None,
    metric: Literal["tiles", "multi-tile"] = "tiles",
    **options: Unpack[SearchOptions],
) -> PuzzleAnswer:
    """Solves a sliding puzzle, given as text such as `"1 2/_ 3"`, as rows, or as a flat list. The blank is 0.

    `goal` is `blank-last`, `blank-first`, `snail` or a board. A flat list is square unless `size` gives its width
    and height. Up to 4x4 the answer is optimal. On a larger board it is short, and gets shorter with a `time_limit`;
    `optimal=True` proves it, however long that takes, and `all=True` finds every shortest solution.

    In a goal `*` is any tile or the blank, and tiles may be letters and may repeat. In place of a board, `scramble`
    gives moves such as `"R2D3L"` to make from the goal.
    """
    if (board is None) == (scramble is None):
        raise TypeError("give either a board or a scramble")
    given = (None if board is None else _tiles(board), scramble, _tiles(goal), size)
    return PuzzleAnswer(_native.solve_puzzle(given, heuristic, metric, optimal, all, options))


def verify_puzzle(
    board: str | Iterable[Any],
    moves: str,
    goal: str | Iterable[Any] = "blank-last",
    *,
    size: tuple[int, int] | None = None,
    optimal: bool = False,
    metric: Literal["tiles", "multi-tile"] = "tiles",
    **options: Unpack[WorkOptions],
) -> PuzzleVerdict:
    """Tells whether `moves` such as `"R2U3LD"` reach the goal, and how short a solution can be."""
    found = _native.verify_puzzle((_tiles(board), None, _tiles(goal), size), moves, metric, optimal, options)
    return PuzzleVerdict(**json.loads(found.json))


def count_puzzle(
    board: str | Iterable[Any],
    *,
    size: tuple[int, int] | None = None,
    metric: Literal["tiles", "multi-tile"] = "tiles",
    **options: Unpack[WorkOptions],
) -> PuzzleCount:
    """Counts the boards at each number of moves from `board`."""
    text = _tiles(board)
    return PuzzleCount(**json.loads(_native.count_puzzle((text, None, text, size), metric, options).json))


def random_puzzles(
    size: tuple[int, int] = (4, 4),
    count: int = 1,
    *,
    goal: str | Iterable[Any] = "blank-last",
    moves: int | None = None,
    seed: int | None = None,
    **options: Unpack[WorkOptions],
) -> list[str]:
    """Solvable boards, each as likely as any other; or with `moves`, boards whose shortest solution has that many."""
    seed = secrets.randbits(64) if seed is None else seed
    return _native.random_puzzles(size, _tiles(goal), count, seed, moves, options)


def solve_blocks(
    board: str | Iterable[Iterable[Any]],
    goal: str | Iterable[Iterable[Any]] | None = None,
    *,
    rules: Literal["free", "rush-hour"] = "free",
    car: str | None = None,
    exit: Literal["left", "right", "top", "bottom"] | None = None,
    metric: Literal["moves", "steps"] = "moves",
    **options: Unpack[SearchOptions],
) -> BlocksAnswer:
    """Solves Klotski, Rush Hour or another board of pieces in the fewest moves.

    `board` is a classic's name, or rows in which a letter is a piece, `.` is empty and `#` a wall. `goal` draws the
    pieces that matter. Under `rules="rush-hour"` a piece slides along its length, and `car` must reach the `exit`:
    by default `X`, or else an `A` in line with the exit, and the right edge.
    """
    target = None if goal is None else _rows(goal)
    return BlocksAnswer(_native.solve_blocks(_rows(board), target, rules, car, exit, metric, options))
