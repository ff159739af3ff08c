"""Parsing tasks over bare head arrays."""

import numpy as np
from hypothesis import strategies as st

from spacy_structpred.features import Templates
from spacy_structpred.stepping import Position
from spacy_structpred.tasks.parsing.gold import GoldTrees
from spacy_structpred.tasks.parsing.oracle import Oracle
from spacy_structpred.tasks.parsing.reader import ATOMS
from spacy_structpred.tasks.parsing.task import ParseTask
from spacy_structpred.tasks.parsing.templates import FEATURES
from spacy_structpred.tasks.parsing.tokens import Tokens
from spacy_structpred.tasks.parsing.transitions import Timing, Transition, TransitionSystem
from spacy_structpred.text.spelling import spell_words
from spacy_structpred.text.tags import Tag
from spacy_structpred.text.universal import UNIVERSAL_TAGS
from spacy_structpred.text.words import Words
from spacy_structpred.weights import AveragedWeights, table_size

TEMPLATES = Templates(FEATURES, ATOMS)
MOVES = dict(zip(["SH", "LA", "RA", "SW", "SB"], map(int, Transition)))
NAMES = {move: name for name, move in MOVES.items()}


def random_weights(seed=0):
    table = np.random.default_rng(seed).integers(-63, 64, table_size(12), dtype=np.int8)
    return AveragedWeights(12, table, 2**-6)


WEIGHTS = random_weights()


def free_task(
    n_words, timing=Timing.NEVER, presets=None, max_length=999, weights=WEIGHTS, **options
):
    tags = [Tag(upos=UNIVERSAL_TAGS[1 + i * 7 % 17]) for i in range(n_words)]
    words = make_words([f"w{chr(97 + i % 23)}" for i in range(n_words)], tags)
    tokens = Tokens(words.spelling, words.tags)
    presets = np.array(presets or [0] * n_words, dtype=np.int8)
    system = TransitionSystem(tokens, timing, presets, max_length)
    return ParseTask(system, TEMPLATES, weights, **options)


def gold_trees(heads, starts=(0,), plan_swaps=False):
    is_start = np.isin(range(len(heads)), starts)
    return GoldTrees.of(np.array(heads), np.zeros(len(heads)), is_start, plan_swaps)


def gold_task(heads, starts=(0,), timing=Timing.NEVER, oracle="lazy"):
    gold = gold_trees(heads, starts, plan_swaps=oracle == "minimal")
    return free_task(len(heads), timing, gold=Oracle(gold, timing, oracle))


def derive(task):
    """Follow a static oracle to the end, and return its moves by name."""
    position, moves = Position(task), []
    while not position.is_final:
        (move,) = position.oracle()
        moves.append(NAMES[move])
        position = position.after(move)
    position.output()
    return moves


def all_paths(position, moves_of=Position.permissible):
    """The last position of every path."""
    if position.is_final:
        yield position
    for move in moves_of(position):
        yield from all_paths(position.after(move), moves_of)


@st.composite
def documents(draw, max_words=9):
    """(heads, starts) of sentences whose trees may have any shape."""
    heads, starts = [], []
    for size in draw(st.lists(st.integers(1, max_words), min_size=1, max_size=4)):
        starts.append(len(heads))
        order = draw(st.permutations(range(len(heads), len(heads) + size)))
        head_of = {word: order[draw(st.integers(0, max(i - 1, 0)))] for i, word in enumerate(order)}
        heads += [head_of[word] for word in sorted(order)]
    return heads, starts


def without_forced_shifts(derivation):
    """The figures show the Shift onto an empty stack, which our system takes unasked."""
    moves, depth = [], 0
    for move in derivation.split():
        moves += [move] if depth or move != "SH" else []
        depth += {"SH": 1, "SB": 0}.get(move, -1)
    return moves


def make_words(forms, tags=None):
    rows = [tag.columns() for tag in tags or [Tag()] * len(forms)]
    return Words(spell_words(forms), np.array(rows, np.uint32))
