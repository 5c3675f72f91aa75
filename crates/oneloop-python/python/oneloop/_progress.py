"""Progress of long work."""

import sys
from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    """How far some work has come. A search counts its expansions as `done`, and has no `total`."""

    work: str
    seconds: float
    done: int
    total: int | None
    best: float | None
    """The cost of the best solution so far."""
    lower_bound: float | None

    def __str__(self) -> str:
        parts = [f"{self.work}: {self.seconds:.0f} s"]
        if self.total:
            parts.append(f"{self.done / self.total:.0%}")
        elif self.done:
            parts.append(f"{self.done:,} expanded")
        if self.best is not None:
            parts.append(f"best {self.best:g}")
        if self.lower_bound:
            parts.append(f"at least {self.lower_bound:g}")
        return ", ".join(parts)


def _is_watched() -> bool:
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)


class Display:
    """Passes progress to the user's function, or keeps one line of standard error up to date."""

    def __init__(self, wanted: bool | Callable[[Progress], object] | None) -> None:
        self._wanted = _is_watched() if wanted is None else wanted
        self._width = 0

    def update(self, work: str, seconds: float, done: int, total: int, best: float | None, least: float) -> None:
        progress = Progress(work, seconds, done, total or None, best, least or None)
        if callable(self._wanted):
            self._wanted(progress)
        elif self._wanted:
            line = str(progress).ljust(self._width)
            self._width = len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
