"""Which ways edges go, as columns such as `oneway` and `closed` say. The rules are those for files."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

Flags = NDArray[np.bool_]


def is_osmnx(names: Iterable[Hashable]) -> bool:
    """OSMnx lists each direction of a street, and has already chosen its streets by their `access`."""
    known = set(names)
    return sum(signs <= known for signs in ({"osmid"}, {"reversed"}, {"u", "v"}, {"key"})) >= 2


def directs(name: Hashable) -> bool:
    return _native.is_direction(str(name)) is True


def closes(name: Hashable) -> bool:
    return _native.is_direction(str(name)) is False


def _text(value: object) -> str:
    text = str(value).strip()
    return "" if text in ("None", "nan", "<NA>") else text


def ways(columns: Mapping[Hashable, Iterable[Any]], count: int) -> tuple[Flags, Flags, Flags]:
    """For each of `count` edges: whether it may go forward, whether backward, and whether any column says."""
    forward, backward, is_said = np.ones(count, bool), np.ones(count, bool), np.zeros(count, bool)
    for name, values in columns.items():
        numbers: dict[str, int] = {}
        rows = np.array([numbers.setdefault(str(value), len(numbers)) for value in values], dtype=np.intp)
        meanings = _native.ways_of(str(name), [_text(value) for value in numbers])
        table = np.array([(*(said or (True, True)), said is not None) for said in meanings], bool).reshape(-1, 3)[rows]
        forward &= table[:, 0]
        backward &= table[:, 1]
        is_said |= table[:, 2]
    return forward, backward, is_said
