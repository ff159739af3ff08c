"""Context models with random weights, which need no teaching."""

import numpy as np

from spacy_structpred.context.layout import INPUT_ATOMS, N_PLACES, Labels
from spacy_structpred.context.matrices import IntegerMatrix
from spacy_structpred.context.model import N_GATES, ContextWeights
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words

KNOWN_WORDS = "Nora Omar bought a the kettle lamp she he likes it rained today . ,".split()
LABELS = Labels(["N", "V", "D", "P", "A"], ["ROOT", "nsubj", "obj"], ["O", "B-ORG", "I-ORG"])
# Eight of these are the most that a group of weights may add up to.
LARGEST_WEIGHT = 16


def random_context(seed=0, vector_width=16, width=32, n_layers=2, scale=3000, language="en"):
    rng, spelling = np.random.default_rng(seed), spell_words(KNOWN_WORDS)

    def matrix(n_outputs, n_inputs):
        weights = rng.integers(-LARGEST_WEIGHT, LARGEST_WEIGHT + 1, (n_outputs, n_inputs))
        biases = rng.integers(-500, 500, n_outputs) - 128 * weights.sum(axis=1)
        scales = rng.integers(scale // 2, scale, n_outputs, np.int32)
        return IntegerMatrix(weights.astype(np.int8), biases.astype(np.int32), scales)

    known = [np.unique(spelling[:, SPELLING_COLUMNS.index(atom)]) for atom in INPUT_ATOMS]
    n_rows = N_PLACES + sum(len(values) + 1 for values in known)
    vectors = rng.integers(-25, 25, (n_rows, vector_width), np.int8)
    input_widths = 2 * [vector_width] + 2 * (n_layers - 1) * [2 * width]
    lstms = [(matrix(N_GATES * width, n), matrix(N_GATES * width, width)) for n in input_widths]
    output = matrix(LABELS.n_padded_outputs, 2 * width)
    return ContextWeights(language, LABELS, known, vectors, lstms, output)


def random_text(n_words, seed=0):
    """The spelling of each word, and the gap before it."""
    rng = np.random.default_rng(seed)
    words = rng.choice([*KNOWN_WORDS, "Kettles", "unheard", "42"], n_words).tolist()
    return spell_words(words), rng.integers(0, 4, n_words, np.uint8)
