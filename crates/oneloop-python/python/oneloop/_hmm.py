"""Hidden Markov models."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, Unpack

from . import _native
from ._answer import PicturedAnswer
from ._errors import bad_input, warn_of
from ._labels import labels
from ._options import FilePath, SearchOptions

if TYPE_CHECKING:
    from numpy.typing import NDArray

Table = Mapping[Any, Any] | Iterable[Any]


class ViterbiAnswer(PicturedAnswer):
    """The likeliest hidden states. Its `cost` is minus the `log_probability`."""

    def __init__(self, found: _native.Answer, numbers: NDArray[Any], names: list[str], states: NDArray[Any]) -> None:
        super().__init__(found)
        self._numbers, self._names, self._states = numbers, names, states

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return super().to_dict()

    def to_dict(self) -> dict[str, Any]:
        """The object that the command prints with `--json`."""
        fields = super().to_dict()
        if self:
            fields["states"] = [self._names[number] for number in self._numbers.tolist()]
            fields["log_probability"] = self.log_probability
        return fields

    @cached_property
    def state_array(self) -> NDArray[Any] | None:
        """The `states` as an array: of integers if the model's states are, and otherwise of objects."""
        return self._states.take(self._numbers) if self else None

    @property
    def states(self) -> list[Any] | None:
        """The state behind each symbol, unless the model cannot give those symbols."""
        return None if self.state_array is None else list(self.state_array.tolist())

    @property
    def log_probability(self) -> float | None:
        """The natural logarithm of the probability of those states and symbols together."""
        return None if self.cost is None else 0.0 - self.cost


def _is_index(thing: Hashable) -> bool:
    """Whether it is a whole number that is small enough for a place in a table."""
    import numpy as np

    return (type(thing) is int or isinstance(thing, np.integer)) and 0 <= int(thing) < 1 << 24


def _keyed(table: Table) -> dict[Any, Any]:
    return dict(table.items() if hasattr(table, "items") else enumerate(table))


def _keyed_rows(table: Table) -> dict[Any, dict[Any, Any]]:
    # A data frame's items are its columns.
    rows = table.to_dict("index") if hasattr(table, "columns") and hasattr(table, "to_dict") else _keyed(table)
    return {key: _keyed(row) for key, row in rows.items()}


def _toml_keys(things: Iterable[Hashable]) -> dict[Hashable, str]:
    unique = list(dict.fromkeys(things))
    return {thing: json.dumps(name, ensure_ascii=False) for thing, name in zip(unique, labels(unique), strict=True)}


def _flat(observations: Iterable[Any]) -> Iterator[Any]:
    for symbol in observations:
        if isinstance(symbol, Hashable):
            yield symbol
        elif len(symbol) == 1:
            yield symbol[0]
        else:
            raise bad_input(f"the observations are a list or one column, and not rows of {len(symbol)}")


class Hmm:
    """A hidden Markov model."""

    _symbols: dict[Hashable, int]

    def __init__(self, start: Table, transitions: Table, emissions: Table) -> None:
        """Takes the probabilities `start[state]`, `transitions[state][next]` and `emissions[state][symbol]`.

        Each is an array, a data frame or a dictionary; what a dictionary leaves out is zero. A row that adds up to
        more than one is an error, and one that adds up to less gets a warning.
        """
        first, steps, emits = _keyed(start), _keyed_rows(transitions), _keyed_rows(emissions)
        states, symbols = _toml_keys(emits), _toml_keys(symbol for row in emits.values() for symbol in row)
        for state in (*first, *steps, *(state for row in steps.values() for state in row)):
            if state not in states:
                raise bad_input(f"the state {state!r} has no row of emissions")

        def row(probabilities: dict[Any, Any], keys: dict[Hashable, str]) -> str:
            return ", ".join(f"{keys[key]} = {float(probability)}" for key, probability in probabilities.items())

        tables = (
            f"[states.{key}]\nstart = {float(first.get(state, 0))}\n"
            f"next = {{ {row(steps.get(state, {}), states)} }}\nemits = {{ {row(emits[state], symbols)} }}\n"
            for state, key in states.items()
        )
        self._model = _native.Hmm("".join(tables) or "[states]")
        self._name({json.loads(key): state for state, key in states.items()})
        numbers = self._symbols
        self._symbols = {symbol: numbers[json.loads(key)] for symbol, key in symbols.items()}

    def _name(self, states: dict[str, Hashable]) -> None:
        import numpy as np

        self._names = self._model.states()
        kind = np.intp if all(map(_is_index, states.values())) else object
        self._states = np.fromiter((states[name] for name in self._names), kind, len(states))
        self._symbols = {name: number for number, name in enumerate(self._model.symbols())}
        warn_of(self._model.warnings(), depth=4)

    @classmethod
    def read(cls, path: FilePath) -> Self:
        """Reads a model in TOML, as the command does."""
        model = cls.__new__(cls)
        model._model = _native.Hmm.read(path)
        model._name({name: name for name in model._model.states()})
        return model

    @cached_property
    def _numbers_of_integers(self) -> NDArray[Any]:
        """The model's number for each symbol from zero, or -1 where there is no such symbol."""
        import numpy as np

        known: dict[Any, int] = {symbol: number for symbol, number in self._symbols.items() if _is_index(symbol)}
        table = np.full(int(max(known, default=0)) + 1, -1, np.intp)
        table[list(known)] = list(known.values())
        return table

    def _numbered(self, observations: Iterable[Any]) -> NDArray[Any]:
        import numpy as np

        # A data frame gives the names of its columns, and not its rows.
        array = observations.to_numpy() if hasattr(observations, "to_numpy") else observations
        if type(array) is np.ndarray and array.dtype.kind in "iu" and array.ndim and 0 < array.size == len(array):
            table = self._numbers_of_integers
            if array.min() >= 0 and array.max() < len(table):
                numbers = table.take(array.ravel().astype(np.intp, copy=False))
                if numbers.min() >= 0:
                    return numbers.view(np.uintp)
        try:
            return np.array([self._symbols[symbol] for symbol in _flat(array)], np.uintp)
        except KeyError as error:
            raise bad_input(f"the model has no symbol {error}") from None

    def viterbi(self, observations: Iterable[Any], **options: Unpack[SearchOptions]) -> ViterbiAnswer:
        """The likeliest hidden states behind these symbols: a list, an array, or one column as hmmlearn takes it.

        It is fastest from an array of integers to the answer's `state_array`.
        """
        import numpy as np

        found, numbers = self._model.viterbi(self._numbered(observations), options)
        return ViterbiAnswer(found, np.frombuffer(numbers, np.uint16), self._names, self._states)
