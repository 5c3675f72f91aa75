"""The exceptions, and the functions by which the native half makes them."""

import json
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from ._report import Report


class Setting(NamedTuple):
    """A keyword that would cure an error. `value` is `None` if only you know it; `meaning` says when to choose it."""

    name: str
    value: str | bool | float | None
    meaning: str = ""


class Error(Exception):
    """What oneloop's own exceptions derive from."""


class InputError(Error, ValueError):
    """A file, an array or an argument is wrong. `cause` says how; `file` and `line` say where, if it is in a file.

    If a keyword would cure it, `settings` has the choices.
    """

    file: str | None = None
    line: int | None = None
    cause: str = ""
    settings: tuple[Setting, ...] = ()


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
    """A remark on the input that cannot change the answer."""


def warn_of(doubts: Iterable[str], depth: int = 3) -> None:
    for doubt in doubts:
        warnings.warn(doubt, InputWarning, stacklevel=depth)


def bad_input(cause: str, kind: type[InputError] = InputError) -> InputError:
    error = kind(cause)
    error.cause = str(error)
    return error


def question(doubt: str, *choices: Setting) -> InputError:
    """An error that one of these keywords would cure."""
    advice = " or ".join(f"{name}={'NAME' if value is None else repr(value)}" for name, value, _ in choices)
    error = bad_input(doubt)
    error.args, error.settings = (f"{doubt}\n  give {advice}",), choices
    return error


def bad_place(cause: str) -> InputError:
    return bad_input(cause, PlaceError)


def bad_file(message: str, file: str | None, line: int | None, cause: str, is_missing: bool) -> InputError:
    error = bad_input(message, MissingFileError if is_missing else InputError)
    error.file, error.line, error.cause = file, line, cause
    return error


def advised(error: InputError, advice: str, settings: str) -> InputError:
    """Adds the settings that would cure `error`, which come as JSON."""
    error.args = (f"{error}\n  {advice}",)
    error.settings = tuple(
        Setting(one["name"], one["value"] == "on" or one["value"].get("exactly"), one["meaning"])
        for one in json.loads(settings)
    )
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
