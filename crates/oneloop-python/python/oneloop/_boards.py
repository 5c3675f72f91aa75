"""Sliding tiles and sliding blocks."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Unpack

from . import _native
from ._answer import PicturedAnswer
from ._options import SearchOptions


class PuzzleAnswer(PicturedAnswer):
    """The moves that solve a sliding puzzle. After a limit they are the best solution so far."""

    @property
    def actions(self) -> list[int] | None:
        """The number of each tile that is moved."""
        return self._fields.get("actions")

    @property
    def moves(self) -> str | None:
        """A letter of `UDLR` for each move: the way that the tile slides."""
        return self._fields.get("moves")

    @property
    def goal(self) -> list[int]:
        """The goal that was used, row by row, with 0 for the blank."""
        return list(self._fields["goal"])

    @property
    def lower_bound(self) -> int | None:
        """It is proved that no solution has fewer moves."""
        return self._fields.get("lower_bound")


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
    board: str | Iterable[Any],
    goal: str | Iterable[Any] = "blank-last",
    *,
    size: tuple[int, int] | None = None,
    optimal: bool = False,
    heuristic: Literal["manhattan", "linear-conflict", "pdb", "pdb-large"] | None = None,
    metric: Literal["tiles", "multi-tile"] = "tiles",
    **options: Unpack[SearchOptions],
) -> PuzzleAnswer:
    """Solves a sliding puzzle, given as text such as `"1 2/_ 3"`, as rows, or as a flat list. The blank is 0.

    `goal` is `blank-last`, `blank-first`, `snail` or a board. A flat list is square unless `size` gives its width
    and height. Up to 4x4 the answer is optimal. On a larger board it is short, and gets shorter with a `time_limit`;
    `optimal=True` proves it, however long that takes.
    """
    return PuzzleAnswer(_native.solve_puzzle(_tiles(board), _tiles(goal), size, heuristic, metric, optimal, options))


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

    `board` is `"klotski"`, or rows in which a letter is a piece, `.` is empty and `#` a wall. `goal` draws only the
    pieces that matter. Under `rules="rush-hour"` a piece slides along its length, and `car` must reach the `exit`:
    by default `X`, or else an `A` in line with the exit, and the right edge.
    """
    target = None if goal is None else _rows(goal)
    return BlocksAnswer(_native.solve_blocks(_rows(board), target, rules, car, exit, metric, options))
