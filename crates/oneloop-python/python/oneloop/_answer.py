"""What every search answers with."""

import json
from functools import cached_property
from typing import Any, Protocol, cast

from . import _native


class _HasJson(Protocol):
    @property
    def json(self) -> str: ...


class Answer:
    """How a search ended. It is true if it is solved, and has the fields of the command's JSON."""

    def __init__(self, found: _HasJson) -> None:
        self._found = found

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    def to_dict(self) -> dict[str, Any]:
        """The object that the command prints with `--json`."""
        return cast("dict[str, Any]", json.loads(self._found.json))

    @property
    def status(self) -> str:
        """`solved`; `unsolvable`, which is proved; `limit`; or `incomplete`, if a search that prunes ran dry."""
        return str(self._fields["status"])

    @property
    def cost(self) -> float | None:
        """What the solution costs, if there is one."""
        return self._fields.get("cost")

    @property
    def steps(self) -> int | None:
        """How many steps the solution has, if there is one."""
        return self._fields.get("steps")

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no solution costs less."""
        return bool(self._fields.get("optimal"))

    @property
    def limit(self) -> str | None:
        """The limit that stopped the search: `time`, `memory` or `expansions`."""
        return self._fields.get("limit")

    @property
    def strategy(self) -> str:
        """The strategy that ran."""
        return str(self._fields["strategy"])

    @property
    def expanded(self) -> int:
        """The nodes whose successors were listed."""
        return int(self._fields["expanded"])

    @property
    def generated(self) -> int:
        """The start, and every successor listed."""
        return int(self._fields["generated"])

    @property
    def note(self) -> str | None:
        """A sentence about the answer, such as why there is no solution."""
        return self._fields.get("note")

    def __bool__(self) -> bool:
        return self.status == "solved"

    def __repr__(self) -> str:
        if self:
            facts = f"cost {self.cost:.10g} in {self.steps} steps{', optimal' if self.optimal else ''}"
        else:
            facts = " ".join(filter(None, [self.limit, self.status])) + (f". {self.note}" if self.note else "")
        return f"<{type(self).__name__}: {facts}>"


class _Kept:
    """An answer's JSON and picture, apart from the native object, which cannot be pickled."""

    def __init__(self, text: str, picture: str | None) -> None:
        self.json, self._picture = text, picture

    def svg(self) -> str | None:
        return self._picture


class PicturedAnswer(Answer):
    """An answer that may draw itself, and that can be sent to another process."""

    _found: _native.Answer | _Kept

    def _repr_svg_(self) -> str | None:
        return self._found.svg()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_found": _Kept(self._found.json, self._found.svg())}
