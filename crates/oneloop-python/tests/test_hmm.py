import pickle

import numpy as np
import pytest

import oneloop


@pytest.fixture
def model():
    rng = np.random.default_rng(1)
    return oneloop.Hmm(rng.dirichlet([1] * 12), rng.dirichlet([1] * 12, 12), rng.dirichlet([1] * 11, 12))


@pytest.mark.parametrize("kind", [np.uint8, np.int32, np.uint64, ">i8", float])
def test_an_array_gives_what_a_list_gives_under_another_strategy(model, kind):
    seen = np.random.default_rng(2).integers(11, size=100).astype(kind)[::2]
    plain = model.viterbi(seen.tolist(), strategy="dijkstra")
    for symbols in (seen, seen.reshape(-1, 1)):
        answer = model.viterbi(symbols)
        assert answer.state_array.dtype == np.intp
        assert (answer.state_array.tolist(), answer.log_probability) == (plain.states, plain.log_probability)


@pytest.mark.parametrize("symbol", [-1, 1, 3])
def test_an_array_with_an_unknown_symbol_is_refused(symbol):
    with pytest.raises(oneloop.InputError, match="no symbol"):
        oneloop.Hmm([1], [[1]], [{0: 0.5, 2: 0.5}]).viterbi(np.array([0, symbol]))


def test_an_answer_has_the_fields_of_the_command_and_is_pickled():
    model = oneloop.Hmm({"a": 1}, {"a": {"b": 1}, "b": {"b": 1}}, {"a": {7: 1}, "b": {5: 1}})
    answer = pickle.loads(pickle.dumps(model.viterbi(np.array([7, 5]))))
    fields = answer.to_dict()
    assert (fields["states"], fields["log_probability"], list(answer.state_array)) == (["a", "b"], 0, ["a", "b"])
    impossible = model.viterbi(np.array([5]))
    assert (impossible.state_array, impossible.states, impossible.log_probability) == (None, None, None)
    assert model.viterbi(np.array([], int)).states == []
