"""What the checker found."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple, Self


class Finding(NamedTuple):
    """The first case of a fault, such as `overshoot`, with the `repr` of the state where it shows."""

    fault: str
    state: str
    message: str


@dataclass(frozen=True)
class Report:
    """What a check found among so many `states`. It prints as a few lines.

    Every finding is real, but a clean report speaks only for the part of the space that was explored.
    """

    findings: list[Finding]
    is_sound: bool
    """Whether nothing was found that could make an answer wrong."""
    states: int
    is_whole_space: bool
    _text: str = field(repr=False)

    @classmethod
    def _from_json(cls, description: str) -> Self:
        fields, is_sound, text = json.loads(description)
        findings = [Finding(**finding) for finding in fields["findings"]]
        return cls(findings, is_sound, fields["states"], fields["is_whole_space"], text)

    def __str__(self) -> str:
        return self._text
