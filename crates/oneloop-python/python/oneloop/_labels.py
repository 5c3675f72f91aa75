"""The libraries know things by their names, so each of Python's objects needs one."""

from collections.abc import Sequence


def labels(things: Sequence[object]) -> list[str]:
    """A different text for each: its `str`, unless two share one, as 1 and "1" do."""
    for spell in (str, repr):
        texts = list(map(spell, things))
        if len(set(texts)) == len(texts):
            return texts
    return list(map(str, range(len(things))))
