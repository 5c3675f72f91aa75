"""Hidden Markov models."""

import json
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, Self, Unpack

from . import _native
from ._answer import PicturedAnswer
from ._errors import bad_input, warn_of
from ._labels import labels
from ._options import FilePath, SearchOptions

Table = Mapping[Any, Any] | Iterable[Any]


class ViterbiAnswer(PicturedAnswer):
    """The likeliest hidden states. Its `cost` is minus the `log_probability`."""

    def __init__(self, found: _native.Answer, states: Mapping[str, Hashable]) -> None:
        super().__init__(found)
        self._states = states

    @property
    def states(self) -> list[Any] | None:
        """The state behind each symbol, unless the model cannot give those symbols."""
        return [self._states[name] for name in self._fields["states"]] if self else None

    @property
    def log_probability(self) -> float | None:
        """The natural logarithm of the probability of those states and symbols together."""
        return self._fields.get("log_probability")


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
    # A data frame gives the names of its columns, and not its rows.
    for symbol in observations.to_numpy() if hasattr(observations, "to_numpy") else observations:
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
        self._states = states
        self._symbols = {name: number for number, name in enumerate(self._model.symbols())}
        warn_of(self._model.warnings(), depth=4)

    @classmethod
    def read(cls, path: FilePath) -> Self:
        """Reads a model in TOML, as the command does."""
        model = cls.__new__(cls)
        model._model = _native.Hmm.read(path)
        model._name({name: name for name in model._model.states()})
        return model

    def viterbi(self, observations: Iterable[Any], **options: Unpack[SearchOptions]) -> ViterbiAnswer:
        """The likeliest hidden states behind these symbols: a list, or one column as hmmlearn takes it."""
        try:
            numbers = [self._symbols[symbol] for symbol in _flat(observations)]
        except KeyError as error:
            raise bad_input(f"the model has no symbol {error}") from None
        return ViterbiAnswer(self._model.viterbi(numbers, options), self._states)
