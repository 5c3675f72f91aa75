"""Paths across maps of square cells."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Literal, Self, TypeAlias, Unpack

from . import _native
from ._answer import PicturedAnswer
from ._errors import Setting, bad_input, bad_place, warn_of
from ._options import FilePath, SearchOptions

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Cell: TypeAlias = tuple[int, int]
Corners: TypeAlias = Literal["never", "one", "always"]


class GridAnswer(PicturedAnswer):
    """A path across a grid. Cells are `(row, column)`, but `to_dict` has the command's `[x, y]`."""

    def __init__(self, found: _native.Answer, path: list[Cell] | None) -> None:
        super().__init__(found)
        self.path = path
        """Every cell, both ends included."""

    @property
    def turning_points(self) -> list[Cell] | None:
        """The ends and the bends."""
        return None if self.path is None else [(y, x) for x, y in self._fields["turning_points"]]

    @property
    def note(self) -> str | None:
        """A sentence about the answer, such as why there is no path."""
        note = super().note
        return note and re.sub(r"(\d+),(\d+)", r"(\2, \1)", note)


def _on_map(cell: Cell) -> Cell:
    row, column = cell
    if not (0 <= row < 2**32 and 0 <= column < 2**32):
        raise bad_place(f"({row}, {column}) is off the map; rows and columns count from 0")
    return row, column


class Grid:
    """A map of square cells. A cell is `(row, column)`, as in an array."""

    def __init__(
        self, cells: ArrayLike, *, wall: float | str | None = None, moves: Literal[4, 8] = 4, corners: Corners = "never"
    ) -> None:
        """Takes a 2D array of what it costs to step onto each cell. 0, `False`, infinity and masked cells are walls.

        With another `wall`, such as 1, the cells of that value are the walls and 0 costs 1. An array that has both
        0 and infinity needs `wall`. A diagonal step needs both cells beside it open, unless `corners` is `one` or
        `always`.
        """
        import numpy as np

        try:
            is_single = wall is None and isinstance(cells, np.ndarray) and cells.dtype == np.float32
            costs = np.asarray(cells, dtype=np.float32 if is_single else np.float64)
        except (TypeError, ValueError) as error:
            raise bad_input(f"a grid takes rows of numbers, all of one length: {error}") from None
        if costs.ndim != 2:
            raise bad_input(f"a grid takes an array of 2 dimensions, and not {costs.ndim}")
        if wall is not None and (value := float(wall)) != 0:
            is_wall = np.isnan(costs) if np.isnan(value) else costs == value
            costs = np.where(is_wall, 0.0, np.where(costs == 0, 1.0, costs))
        if isinstance(cells, np.ma.MaskedArray):
            # A masked cell is written as the other walls are.
            costs = np.where(np.ma.getmaskarray(cells), 0.0 if (cells == 0).any() else np.inf, costs)
        self._grid = _native.Grid(costs.ravel(), (costs.shape[0], costs.shape[1]), str(moves), corners)
        if wall is None and self._grid.has_two_walls:
            doubt = bad_input('the array has both 0 and inf; give wall="inf" if 0 is the floor, or else wall="0"')
            doubt.settings = (Setting("wall", "inf", "if 0 is the floor"), Setting("wall", "0", "if both are"))
            raise doubt

    @classmethod
    def read(
        cls,
        path: FilePath,
        *,
        wall: str | int = "",
        header: bool = False,
        no_header: bool = False,
        one_map: bool = False,
        encoding: str = "utf-8",
        moves: Literal[4, 8] | None = None,
        corners: Corners = "never",
    ) -> Self:
        """Reads letters, numbers, a Moving AI `.map`, a picture, a ROS map or a Tiled map, as the command does."""
        grid = cls.__new__(cls)
        reading = (str(wall), header if header or no_header else None, one_map, encoding)
        grid._grid = _native.Grid.read(path, reading, None if moves is None else str(moves), corners, {})
        warn_of(grid._grid.warnings)
        return grid

    @property
    def shape(self) -> Cell:
        """The rows and the columns."""
        return self._grid.shape

    def set(self, cell: Cell, cost: float) -> None:
        """Changes what one cell costs, at once on a map of any size. 0 and infinity make it a wall."""
        self._grid.set(_on_map(cell), cost)

    def route(
        self,
        start: Cell | None = None,
        goal: Cell | None = None,
        *,
        nearest: bool = False,
        any_angle: bool = False,
        unit_size: int = 1,
        **options: Unpack[SearchOptions],
    ) -> GridAnswer:
        """The cheapest path. Without `start` or `goal`, the mark in the map's file stands in.

        `nearest` goes as close as it can to a goal that is cut off. `any_angle` goes in straight lines. `unit_size`
        moves a square of so many cells a side. The grid's own strategies are `bidirectional` and the `jps` family.
        """
        if start is None or goal is None:
            marks = self._grid.marks
            start, goal = marks[0] if start is None else start, marks[1] if goal is None else goal
        if start is None or goal is None:
            raise bad_place(f"the map marks no single {'start' if start is None else 'goal'}; give it as (row, column)")
        return GridAnswer(*self._grid.route((_on_map(start), _on_map(goal)), nearest, any_angle, unit_size, options))

    def __repr__(self) -> str:
        return "<Grid: {} rows, {} columns>".format(*self.shape)
