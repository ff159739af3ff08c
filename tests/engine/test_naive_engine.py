"""Each fast path of the engine against a slow twin that is plainly right.

The weights are multiples of a power of two, so every sum is exact.
"""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_structpred import join_docs
from spacy_structpred.choices import ChoiceTask
from spacy_structpred.features import Templates
from spacy_structpred.learner import PERCEPTRON_STEP, Learner
from spacy_structpred.search import Beam
from spacy_structpred.settings import Settings
from spacy_structpred.stepping import Position
from spacy_structpred.tasks.coref.links.candidates import Candidates
from spacy_structpred.tasks.coref.links.task import ATOMS as COREF_ATOMS
from spacy_structpred.tasks.coref.links.task import CorefTask
from spacy_structpred.tasks.coref.mentions import detector
from spacy_structpred.tasks.coref.mentions.description import Mentions
from spacy_structpred.tasks.coref.mentions.edges import Edges
from spacy_structpred.tasks.coref.mentions.tree import Tree
from spacy_structpred.tasks.disfluency import task as disfluency
from spacy_structpred.tasks.disfluency.reader import ATOMS as DETECTOR_ATOMS
from spacy_structpred.tasks.disfluency.speech import Speech
from spacy_structpred.tasks.entities.moves import OPEN, moves_of
from spacy_structpred.tasks.entities.reader import ATOMS as RECOGNIZER_ATOMS
from spacy_structpred.tasks.entities.reader import EntityReader
from spacy_structpred.tasks.entities.task import EntityTask
from spacy_structpred.tasks.parsing.labelling import ATOMS as LABELLER_ATOMS
from spacy_structpred.tasks.parsing.labelling import LabelTask
from spacy_structpred.tasks.parsing.oracle import Oracle
from spacy_structpred.tasks.parsing.reader import ATOMS as PARSER_ATOMS
from spacy_structpred.tasks.parsing.task import ParseTask
from spacy_structpred.tasks.parsing.templates import LABELLED_ARC_FEATURES
from spacy_structpred.tasks.parsing.tokens import Tokens
from spacy_structpred.tasks.parsing.transitions import Timing, Transition, TransitionSystem
from spacy_structpred.tasks.punctuation.passage import Choices, Passage, set_of
from spacy_structpred.tasks.punctuation.reader import ATOMS as PUNCTUATOR_ATOMS
from spacy_structpred.tasks.punctuation.task import PunctuationTask
from spacy_structpred.tasks.settings.coref import CorefSettings
from spacy_structpred.tasks.tagging.task import ATOMS as TAGGER_ATOMS
from spacy_structpred.tasks.tagging.task import TagTask
from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.weights import AveragedWeights, TrainingWeights, table_size
from tests.support import toy
from tests.support.contexts import random_context
from tests.support.helpers import discourse_of
from tests.support.parse_tasks import TEMPLATES, gold_trees, random_weights

# Eleven vectors: one run of each length that the AVX2 code has.
N_LABELS = 83
TASKS = ["tagger", "parser", "labelling_parser", "labeller", "edges", "coref"]
TASKS += ["hinted_tagger", "hinted_parser", "hinted_labeller", "punctuator", "recognizer"]
TASKS += ["detector"]


def hint_templates(atoms):
    return Templates([name for name in atoms if name.startswith("hint.")], atoms)


def random_hints(spelling):
    return random_context().network().read(spelling, np.ones(len(spelling), np.uint8))


def hinted_tokens(text):
    return Tokens(text.words.spelling, text.words.tags, random_hints(text.words.spelling))


class Tasks:
    """Makes each kind of task for one text, with the templates of a trained pipeline."""

    def __init__(self, nlp):
        self.tagging, self.parsing, self.resolving = (pipe.task_model for _, pipe in nlp.pipeline)
        stories = join_docs(toy.make_docs(nlp.vocab, 5))
        self.text = discourse_of(stories)
        self.quoted = discourse_of(nlp(f'It rained, and "{stories.text}," he said. IT DID!'))

    def templates(self, model, part):
        return model.classifiers[part].templates

    def tagger(self, weights):
        tagset, lexicon = self.tagging.tagset, self.tagging.census.lexicon
        templates, spelling = self.templates(self.tagging, "weights"), self.quoted.words.spelling
        every_tag = np.arange(len(tagset), dtype=np.int32)
        return TagTask(spelling, tagset, lexicon, every_tag, 10**6, templates, weights)

    def system(self, text, labelled=False):
        tokens, presets = Tokens(text.words.spelling, text.words.tags), np.zeros(len(text), np.int8)
        return TransitionSystem(tokens, Timing.LATE, presets, 999, labelled)

    def parser(self, weights):
        return ParseTask(self.system(self.quoted), TEMPLATES, weights)

    def gold_parser(self, weights):
        trees = gold_trees(self.text.heads, self.text.starts.nonzero()[0])
        gold = Oracle(trees, Timing.LATE, "lazy")
        return ParseTask(self.system(self.text), TEMPLATES, weights, gold)

    def labelling_parser(self, weights):
        labels = Templates(LABELLED_ARC_FEATURES, PARSER_ATOMS)
        return ParseTask(self.system(self.quoted, True), TEMPLATES, weights, None, labels, 2)

    def labeller(self, weights):
        tokens = Tokens(self.text.words.spelling, self.text.words.tags)
        templates = self.templates(self.parsing, "labeller")
        return LabelTask(tokens, self.text.heads, N_LABELS, templates, weights)

    # These three have a template for each atom that comes from a context model.
    def hinted_tagger(self, weights):
        tagset, lexicon = self.tagging.tagset, self.tagging.census.lexicon
        spelling, every_tag = self.quoted.words.spelling, np.arange(len(tagset), dtype=np.int32)
        templates, hints = hint_templates(TAGGER_ATOMS), random_hints(spelling)
        return TagTask(spelling, tagset, lexicon, every_tag, 10**6, templates, weights, None, hints)

    def hinted_parser(self, weights):
        presets = np.zeros(len(self.quoted), np.int8)
        system = TransitionSystem(hinted_tokens(self.quoted), Timing.LATE, presets, 999, False)
        return ParseTask(system, hint_templates(PARSER_ATOMS), weights)

    def hinted_labeller(self, weights):
        tokens, templates = hinted_tokens(self.text), hint_templates(LABELLER_ATOMS)
        return LabelTask(tokens, self.text.heads, N_LABELS, templates, weights)

    def punctuator(self, weights):
        """It has a template for each atom, and every choice is open."""
        text, rng = self.quoted, np.random.default_rng(0)
        pauses = rng.normal(0, 0.3, len(text)).astype(np.float32)
        words = replace(text.words, hints=random_hints(text.words.spelling), pauses=pauses)
        anything = np.full(len(text), set_of(0, 1, 2, 3))
        labels = rng.integers(0, 9, len(text), np.uint32)
        passage = Passage(words, text.starts, Choices(anything, anything), text.heads, labels)
        usage = rng.integers(0, 4, (len(text), 3), np.uint32)
        templates = Templates(list(PUNCTUATOR_ATOMS), PUNCTUATOR_ATOMS)
        return PunctuationTask(passage, usage, templates, weights)

    def recognizer(self, weights):
        """It has a template for each atom, and a preset entity."""
        text, presets = self.quoted, np.full(len(self.quoted), OPEN, np.int32)
        presets[:9] = moves_of(np.array([[5, 8, 1]], np.int32), np.zeros(9, bool))
        reader = EntityReader(text.words.spelling, random_hints(text.words.spelling))
        templates = Templates(list(RECOGNIZER_ATOMS), RECOGNIZER_ATOMS)
        return EntityTask(reader, text.starts, presets, 3, templates, weights)

    def detector(self, weights):
        """It has a template for each atom, and every fifth word is a filler."""
        spelling = self.quoted.words.spelling
        gaps, no = np.ones(len(spelling), np.uint8), np.zeros(len(spelling), bool)
        speech = Speech(
            spelling, gaps, spelling[:, 1].astype(np.uint64), no, no, random_hints(spelling)
        )
        since_filler = np.arange(len(speech.words), dtype=np.int32) % 5
        presets = np.full(len(since_filler), disfluency.OPEN, np.uint8)
        templates = Templates(list(DETECTOR_ATOMS), DETECTOR_ATOMS)
        return disfluency.DisfluencyTask(speech, since_filler, presets, templates, weights)

    def edges(self, weights):
        edges = Edges(Tree(self.quoted))
        templates = self.templates(self.resolving, "edges")
        return ChoiceTask(edges.atoms, edges.bounds, templates, weights)

    def coref(self, weights, has_gold=False):
        tree = Tree(self.text)
        spans = self.resolving.find_spans(tree)
        mentions = Mentions(tree, spans, np.zeros(len(self.text), np.uint8))
        candidates = Candidates(mentions, np.ones(len(spans), np.uint8), 30, 4)
        gold = np.arange(len(spans), dtype=np.int32) % 3 if has_gold else None
        templates = self.templates(self.resolving, "links")
        return CorefTask(candidates, templates, weights, CorefSettings(), gold)

    def gold_coref(self, weights):
        return self.coref(weights, has_gold=True)


@pytest.fixture(scope="module")
def tasks(coref):
    return Tasks(coref)


def naive_score(weights, position, move):
    """The sum of the move's features, with no memo, no cache and no vector instructions."""
    scale = weights.scale if isinstance(weights, AveragedWeights) else 1
    cells = position.features(move)
    return scale * float(np.dot(weights.table[list(cells)], list(cells.values())))


def naive_beam(task, width, threshold):
    """(score, position) of each finished path, best first. It sorts all successors at each step."""
    agenda, finals = [(0.0, Position(task))], []
    while agenda:
        candidates = [
            (score + naive_score(task.weights, position, move), position, move)
            for score, position in agenda
            for move in sorted(position.permissible())
        ]
        candidates.sort(key=lambda candidate: -candidate[0])
        floor = candidates[0][0] - (np.inf if threshold is None else threshold)
        if len(finals) >= width:
            floor = max(floor, finals[width - 1][0])
        kept = [(score, p.after(move)) for score, p, move in candidates[:width] if score >= floor]
        agenda = [item for item in kept if not item[1].is_final]
        finals = sorted(finals + [item for item in kept if item[1].is_final], key=lambda f: -f[0])
    return finals


def output_of(task):
    names = {
        "tags",
        "heads",
        "labels",
        "chosen",
        "antecedents",
        "marks",
        "cases",
        "moves",
        "is_disfluent",
    }
    return {name: getattr(task, name).tolist() for name in names & set(dir(task))}


def assert_search_is_naive(task, width=4, threshold=None):
    finals = naive_beam(task, width, threshold)
    finals[0][1].output()
    expected = output_of(task)
    scores = list(Beam(task, width, threshold).ranked_outputs())
    assert scores == pytest.approx([score for score, _ in finals], abs=1e-3)
    Beam(task, width, threshold).decode()
    assert output_of(task) == expected


@pytest.mark.parametrize(("width", "threshold"), [(1, None), (6, None), (6, 2.0)])
@pytest.mark.parametrize("name", TASKS)
def test_the_search_and_the_memo(tasks, name, width, threshold):
    assert_search_is_naive(getattr(tasks, name)(random_weights()), width, threshold)


def test_the_memo_under_a_beam_that_fills_it_at_every_few_steps(tasks):
    assert_search_is_naive(tasks.parser(random_weights()), width=64)


@pytest.mark.parametrize("atom", ["s0.l1.tag", "s1.word", "s2.tag", "b0.word", "depth"])
def test_an_atom_without_its_source_is_noticed(tasks, atom):
    def search(sources):
        task = ParseTask(tasks.system(tasks.quoted), Templates([atom], sources), random_weights())
        assert_search_is_naive(task)

    search(PARSER_ATOMS)
    with pytest.raises(AssertionError):
        search({**PARSER_ATOMS, atom: 0})


def test_the_parser_skips_no_atom_that_a_template_names(tasks):
    """A label template for a dependent makes it read them all."""
    system, weights = tasks.system(tasks.quoted), random_weights()
    shift, left, right = Transition.SHIFT, Transition.LEFT_ARC, Transition.RIGHT_ARC
    moves = 2 * [shift, shift, shift, left, left, shift, right, shift, right]
    dependent = Templates(["s0.l1.tag"], PARSER_ATOMS)
    for atom in PARSER_ATOMS:
        templates, cells = Templates([atom], PARSER_ATOMS), []
        for label_templates in (None, dependent):
            position = Position(ParseTask(system, templates, weights, None, label_templates, 1))
            for move in moves:
                position = position.after(move)
            cells.append(position.features(shift))
        assert cells[0] == cells[1], atom


@given(st.lists(st.integers(0, 2**32 - 1) | st.integers(0, 99), min_size=1), st.data())
def test_a_word_is_found_in_the_lexicon_however_its_hashes_are_spread(tasks, hashes, data):
    """A known word may have only its own tag, and any other only the open one."""
    tagset, word = tasks.tagging.tagset, data.draw(st.sampled_from(hashes) | st.integers(0, 99))
    lexicon = Lexicon.of(np.array(hashes), np.ones(len(hashes), int))
    spelling = np.full_like(tasks.text.words.spelling[:1], word)
    templates, open_tags = tasks.templates(tasks.tagging, "weights"), np.zeros(1, np.int32)
    task = TagTask(spelling, tagset, lexicon, open_tags, 1, templates, random_weights())
    assert list(Position(task).permissible()) == [int(word in hashes)]


@pytest.mark.parametrize("is_training", [False, True])
@pytest.mark.parametrize("avx2", [False, True])
def test_the_row_sums(tasks, avx2, is_training, monkeypatch):
    monkeypatch.delenv("STRUCTPRED_PORTABLE", raising=False)
    if not avx2:
        monkeypatch.setenv("STRUCTPRED_PORTABLE", "1")
    weights = TrainingWeights(12, random_weights()) if is_training else random_weights()
    if avx2 and not weights.avx2:
        pytest.skip("this CPU has no AVX2")
    assert weights.avx2 == avx2
    assert_search_is_naive(tasks.labeller(weights), width=1)


@pytest.mark.parametrize("name", ["gold_parser", "gold_coref"])
def test_kept_scores_do_not_outlast_the_weights(tasks, name):
    task = getattr(tasks, name)(weights := TrainingWeights(12, random_weights()))
    start = Position(task)
    second = start.after(start.permissible()[0])
    Learner(Settings(learner="perceptron")).learn(task)
    move = second.permissible()[-1]
    stale = second.after(move).score
    Learner(Settings(learner="perceptron", update_method="early")).learn(task)
    Learner(Settings(learner="perceptron")).learn(task)
    assert second.after(move).score - second.score == naive_score(weights, second, move)
    assert second.after(move).score != stale
    assert_search_is_naive(task)


def features_of_path(task, choose):
    position, counts = Position(task), Counter()
    while not position.is_final:
        move = choose(position)
        counts.update(position.features(move))
        position = position.after(move)
    vector = np.zeros(len(task.weights.table))
    vector[list(counts)] = list(counts.values())
    return vector


def test_an_update_is_the_difference_of_two_paths(tasks):
    task = tasks.gold_parser(weights := TrainingWeights(12, random_weights()))
    gold = features_of_path(task, lambda position: position.oracle()[0])
    predicted = features_of_path(
        task, lambda p: max(sorted(p.permissible()), key=lambda move: naive_score(weights, p, move))
    )
    expected = weights.table + PERCEPTRON_STEP * (gold - predicted)
    settings = Settings(learner="perceptron", update_method="standard", train_beam_width=1)
    Learner(settings).learn(task)
    assert np.count_nonzero(gold - predicted) > 2000
    assert np.array_equal(weights.table, expected)


def test_the_average_is_the_mean_of_all_the_weights_so_far(tasks):
    weights, learner, history = TrainingWeights(12), Learner(Settings()), []
    for _ in range(6):
        learner.learn(tasks.gold_parser(weights))
        history.append(weights.table.copy())
    averaged = weights.averaged()
    rounding = 0.501 * averaged.scale
    assert np.allclose(averaged.table * averaged.scale, np.mean(history, axis=0), 0, rounding)
    assert not np.allclose(averaged.table * averaged.scale, history[-1], 0, rounding)


def test_the_trie_of_clusters(blank):
    """A feature of the antecedent's cluster is the same just where following the links says so."""
    n_words = 80
    words = [f"{chr(97 + i % 26)}{chr(97 + i // 26)}" for i in range(n_words)]
    doc = Doc(blank.vocab, words, heads=list(range(n_words)), deps=["ROOT"] * n_words)
    tree = Tree(discourse_of(doc))
    spans = detector.with_heads(tree, np.array([[i, i + 1] for i in range(n_words)], np.int32))
    mentions = Mentions(tree, spans, np.zeros(n_words, np.uint8))
    candidates = Candidates(mentions, np.ones(n_words, np.uint8), 200, 1)
    templates = Templates(["cluster.first_head + cluster.size"], COREF_ATOMS)
    weights = AveragedWeights(20, np.zeros(table_size(20), np.int8), 1)
    task = CorefTask(candidates, templates, weights, CorefSettings(n_antecedents=40))

    rng, position, firsts, seen = random.Random(0), Position(task), [], set()
    for mention in range(n_words):
        if mention == n_words // 2:
            task.focus(mention, n_words)
            position = Position(task)
        for move in position.permissible()[1:]:
            position.after(move).output()
            first = firsts[task.antecedents[mention]]
            seen.add((first, firsts.count(first), *position.features(move)))
        position = position.after(rng.choice([0, rng.choice(position.permissible())]))
        position.output()
        antecedent = task.antecedents[mention]
        firsts.append(mention if antecedent < 0 else firsts[antecedent])
    small = {(first, size, cell) for first, size, cell in seen if size < 4}
    assert len({(first, size) for first, size, _ in seen}) == len(seen) > n_words / 2
    assert len({cell for _, _, cell in small}) == len(small)
