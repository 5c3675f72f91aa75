"""The exceptions, and the functions by which the native half makes them."""

import re
import warnings
from collections.abc import Iterable

from ._report import Report

_FLAG = re.compile(
    r"(?<![\w`-])--(nodes|weight|from-column|to-column|undirected|profile|vehicle|format|encoding|join-within|avoid"
    r"|goal|rules|optimal|improve|heuristic|strategy|wall)\b"
)


class Error(Exception):
    """What oneloop's own exceptions derive from."""


class InputError(Error, ValueError):
    """A file, an array or an argument is wrong. `cause` says how; `file` and `line` say where, if it is in a file."""

    file: str | None = None
    line: int | None = None
    cause: str = ""


class MissingFileError(InputError, FileNotFoundError):
    """There is no such file."""


class PlaceError(InputError, LookupError):
    """A place is unknown, ambiguous, a wall, or far from every road."""


class LimitError(Error):
    """A limit stopped work that has no partial answer. A search reports a limit in its `status` instead."""

    limit: str = ""


class CheckError(Error):
    """`check=True` found a fault that could make the answer wrong. `report` describes it."""

    report: Report


class InternalError(Error):
    """A fault in oneloop itself."""


class InputWarning(UserWarning):
    """A reader passed something over, or had to guess."""


def in_keywords(message: str) -> str:
    """The libraries name the command's flags, which here are keywords."""
    return _FLAG.sub(lambda flag: f"`{flag[1].replace('-', '_')}`", message)


def warn_of(doubts: Iterable[str], depth: int = 3) -> None:
    for doubt in doubts:
        warnings.warn(in_keywords(doubt), InputWarning, stacklevel=depth)


def bad_input(cause: str, kind: type[InputError] = InputError) -> InputError:
    error = kind(in_keywords(cause))
    error.cause = str(error)
    return error


def bad_place(cause: str) -> InputError:
    return bad_input(cause, PlaceError)


def bad_file(message: str, file: str | None, line: int | None, cause: str, is_missing: bool) -> InputError:
    error = bad_input(message, MissingFileError if is_missing else InputError)
    error.file, error.line, error.cause = file, line, in_keywords(cause)
    return error


def stopped(message: str, limit: str) -> LimitError:
    error = LimitError(message)
    error.limit = limit
    return error


def unsound(description: str) -> CheckError:
    report = Report._from_json(description)
    error = CheckError(str(report))
    error.report = report
    return error
