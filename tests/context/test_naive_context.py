"""The context model's kernels against a slow twin that is plainly right."""

from itertools import pairwise

import numpy as np
import pytest

from spacy_structpred.context import layout, word_table
from spacy_structpred.context.hints import HINT
from spacy_structpred.context.network import kernel_names
from spacy_structpred.text.spelling import SPELLING_COLUMNS
from tests.support.contexts import random_context, random_text

TANH_VALUES = [0, 63, 119, 164, 196, 218, 232, 241, 247, 250, 253, 254, 255, 255, 255, 255, 255]
SIZES = {
    "small": {},
    "one layer": {"n_layers": 1, "width": 16},
    "as bundled": {"vector_width": 96, "width": 112, "scale": 1500},
}


def saturated(values):
    return values.clip(-(2**15), 2**15 - 1)


def tanh(values):
    sizes = np.interp(abs(values), 64 * np.arange(17), 64 * np.array(TANH_VALUES))
    return np.sign(values) * np.rint(sizes).astype(int)


def gated(half_sums, values):
    return ((2**14 + tanh(half_sums)) * values + 2**14) >> 15


def product(matrix, units):
    return saturated((units @ matrix.weights.T.astype(int) + matrix.biases) * matrix.scales >> 15)


def states_of(lstm, inputs):
    of_word, of_state = lstm
    state, cells = np.full(of_state.weights.shape[1], 128), 0
    for units in inputs:
        sums = saturated(product(of_word, units) + product(of_state, state))
        entering, staying, candidate, leaving = np.split(sums, 4)
        cells = saturated(gated(staying, cells) + (gated(entering, tanh(candidate)) >> 4))
        state = 128 + ((gated(leaving, tanh(cells >> 2)) + 64) >> 7)
        yield state


def outputs_of(weights, spelling, gaps, ends_text):
    places = gaps + layout.LAST_WORD * ends_text * (np.arange(len(gaps)) == len(gaps) - 1)
    sums, unknown = weights.vectors[places].astype(int), layout.N_PLACES
    for atom, known in zip(layout.INPUT_ATOMS, weights.known):
        rows = {value: row for row, value in enumerate(known, unknown + 1)}
        values = spelling[:, SPELLING_COLUMNS.index(atom)]
        sums += weights.vectors[[rows.get(value, unknown) for value in values]]
        unknown += 1 + len(known)
    units = (128 + 2 * sums).clip(0, 255)
    for forwards, backwards in zip(weights.lstms[::2], weights.lstms[1::2]):
        ahead, behind = list(states_of(forwards, units)), list(states_of(backwards, units[::-1]))
        units = np.hstack([ahead, behind[::-1]])
    outputs = product(weights.output, units)
    return {name: outputs[:, columns] for name, columns in weights.labels.outputs().items()}


def in_steps(score):
    return np.clip(np.trunc(score / 32), -127, 127)


def ranked(scores, choices):
    """(shortfall, choice), best first."""
    order = sorted(zip(scores, choices), reverse=True)
    return [(in_steps(order[0][0] - score), choice) for score, choice in order]


def naive_hints(weights, spelling, gaps, ends_text=True):
    outputs, hints = outputs_of(weights, spelling, gaps, ends_text), np.zeros(len(gaps), HINT)
    hints["boundary"] = in_steps(outputs["boundary"][:, 0])
    for word, hint in enumerate(hints):
        for name in ("tag", "label", "entity", "mark", "case"):
            (_, best), (lead, second), *_ = ranked(outputs[name][word], range(99))
            hint[name] = best, second, lead
        offsets = np.arange(len(gaps)) - word
        offsets = offsets[abs(offsets) <= layout.REACH]
        scores = outputs["as_head"][word + offsets] @ outputs["wanted_head"][word] >> 8
        scores += outputs["arc_kind"][word][layout.ARC_KINDS[offsets + layout.REACH]]
        heads = ranked(scores, offsets)
        hint["shortfalls"], hint["heads"] = zip(*(heads + 3 * [(127, heads[0][1])])[:4])
    return hints


@pytest.fixture(params=kernel_names())
def network_of(request):
    """test_kernels.py has the kernels that this CPU cannot run."""
    return lambda weights: weights.network(request.param)


@pytest.mark.parametrize("n_words", [1, 2, 5, 33, 130])
@pytest.mark.parametrize("size", SIZES)
def test_the_kernels(network_of, size, n_words):
    weights, text = random_context(n_words, **SIZES[size]), random_text(n_words)
    assert network_of(weights).read(*text).tobytes() == naive_hints(weights, *text).tobytes()


def test_the_kernels_agree_even_where_sums_overflow(network_of):
    weights, text = random_context(scale=2**31 - 1), random_text(100)
    expected = weights.network("portable").read(*text)
    assert network_of(weights).read(*text).tobytes() == expected.tobytes()


def test_a_long_text_is_read_in_windows_with_margins(network_of, monkeypatch):
    monkeypatch.setattr(layout, "WINDOW", 60)
    weights, (spelling, gaps) = random_context(), random_text(200)
    expected = [
        naive_hints(weights, spelling[:108], gaps[:108], ends_text=False)[:60],
        naive_hints(weights, spelling[12:168], gaps[12:168], ends_text=False)[48:108],
        naive_hints(weights, spelling[72:], gaps[72:])[48:],
    ]
    assert network_of(weights).read(spelling, gaps).tobytes() == np.concatenate(expected).tobytes()


@pytest.mark.parametrize("words_kept", [0, 30, 4000])
def test_texts_that_are_read_together_get_the_hints_of_each_alone(
    network_of, words_kept, monkeypatch
):
    """They share the lanes, and a table of words that lasts from call to call until it is full."""
    monkeypatch.setattr(word_table, "WORDS_KEPT", words_kept)
    weights, (spelling, gaps) = random_context(), random_text(200)
    texts = [slice(*ends) for ends in pairwise([0, 1, 34, 34, 36, 100, 107, 114, 179, 180, 200])]
    alone = [naive_hints(weights, spelling[t], gaps[t]) for t in texts if t.start < t.stop]
    network = network_of(weights)
    for _ in range(2):
        assert network.read(spelling, gaps, texts).tobytes() == np.concatenate(alone).tobytes()


def test_centred_biases_make_up_for_centred_inputs():
    matrix = random_context().output
    units, weights = np.arange(matrix.weights.shape[1]), matrix.weights.T.astype(int)
    centred = (units - 128) @ weights + matrix.centred_biases
    assert centred.tolist() == (units @ weights + matrix.biases).tolist()


def test_the_fastest_kernel_is_the_default():
    assert random_context().network().kernel_name == kernel_names()[-1]


def test_the_environment_forces_the_portable_kernel(monkeypatch):
    monkeypatch.setenv("STRUCTPRED_PORTABLE", "1")
    assert random_context().network().kernel_name == "portable"
