"""Plans from PDDL and TOML."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Unpack

from . import _native
from ._answer import PicturedAnswer
from ._errors import warn_of
from ._options import FilePath, SearchOptions


class PlanAnswer(PicturedAnswer):
    """A plan."""

    @property
    def actions(self) -> list[str] | None:
        """Its steps, such as `(pick-up a)`."""
        return self._fields.get("actions")


@dataclass(frozen=True)
class Verdict:
    """Whether a plan reaches the goal. If so it has a `cost`, and if not an `error`, perhaps at a `step`."""

    valid: bool
    cost: float | None = None
    steps: int | None = None
    step: int | None = None
    error: str | None = None
    note: str | None = None

    def __bool__(self) -> bool:
        return self.valid


def _text_or_file(source: FilePath) -> str | Path:
    """The native half takes a string for text, and a `Path` for a file."""
    if isinstance(source, str) and ("\n" in source or source.lstrip().startswith(("(", ";"))):
        return source
    return Path(source)


def _task(domain: FilePath, problem: FilePath | None) -> tuple[str | Path, str | Path | None]:
    return _text_or_file(domain), None if problem is None else _text_or_file(problem)


def solve_plan(
    domain: FilePath,
    problem: FilePath | None = None,
    *,
    optimal: bool = False,
    improve: bool = False,
    heuristic: str | None = None,
    **options: Unpack[SearchOptions],
) -> PlanAnswer:
    """Finds a plan for a PDDL domain and problem, or for one task in TOML. Each is a file's path or its text.

    `optimal=True` finds a cheapest plan, and proves it so. `improve=True` goes on to cheaper plans until a limit or a
    proof. `heuristic` is one of the command's, such as `ff` or `lm-cut`.
    """
    found = _native.solve_plan(*_task(domain, problem), optimal, improve, heuristic, options)
    warn_of(found.warnings)
    return PlanAnswer(found)


def validate_plan(domain: FilePath, problem: FilePath | None, plan: FilePath | Iterable[str]) -> Verdict:
    """Tells whether `plan` solves the task. It is a list of steps, a file's path or its text."""
    steps = _text_or_file(plan) if isinstance(plan, str | PathLike) else "\n".join(plan)
    return Verdict(**json.loads(_native.validate_plan(*_task(domain, problem), steps, {}).json))
