"""The quick ways to a text's mentions, scores and clusters, beside slow ones."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_structpred.choices import ChoiceTask
from spacy_structpred.doc.keys import NOTES
from spacy_structpred.doc.offset_rows import DOUBTFUL, QUOTE_HEARERS, QUOTE_SPEAKERS, TRAITS
from spacy_structpred.features import Templates
from spacy_structpred.search import Beam
from spacy_structpred.stepping import Position
from spacy_structpred.tasks.coref.links.candidates import Candidates
from spacy_structpred.tasks.coref.links.task import ATOMS, CorefTask
from spacy_structpred.tasks.coref.mentions.description import MENTION_COLUMNS, Mentions
from spacy_structpred.tasks.coref.mentions.edges import Edges, best_spans, sort_spans
from spacy_structpred.tasks.coref.mentions.tree import Tree, look_up_words
from spacy_structpred.tasks.coref.model import Resolution
from spacy_structpred.tasks.coref.rules.outcome import describe_clusters
from spacy_structpred.tasks.settings.coref import CorefSettings
from spacy_structpred.text.spelling import SPELLING_COLUMNS
from spacy_structpred.weights import AveragedWeights, TrainingWeights
from tests.support.helpers import ROOT, discourse_of
from tests.support.parse_tasks import WEIGHTS

STORY = (ROOT / "examples/story.txt").read_text("utf-8")
NO_WEIGHTS = AveragedWeights(WEIGHTS.bits, np.zeros_like(WEIGHTS.table), 1)


@pytest.fixture(scope="module")
def resolver(bundled):
    return bundled.get_pipe("latent_coref").task_model


@pytest.fixture(scope="module")
def discourse(bundled):
    return discourse_of(bundled(STORY[:900]))


@pytest.fixture(scope="module")
def mentions(resolver, discourse):
    tree = Tree(discourse)
    return Mentions(tree, resolver.find_spans(tree), np.zeros(len(discourse), np.uint8))


def templates_of(atoms):
    """Of every size."""
    chosen = st.lists(st.sampled_from(list(atoms)), min_size=1, max_size=6, unique=True)
    lines = st.lists(chosen, min_size=1, max_size=8, unique_by=frozenset)
    return lines.map(lambda lines: Templates(list(map(" + ".join, lines)), atoms))


def sum_of_features(position, move):
    cells = position.features(move)
    return WEIGHTS.scale * float(np.dot(WEIGHTS.table[list(cells)], list(cells.values())))


@given(templates_of(ATOMS))
def test_a_link_scores_the_sum_of_its_features(mentions, templates):
    candidates = Candidates(mentions, np.ones(len(mentions), np.uint8), 6, 2)
    position = Position(CorefTask(candidates, templates, WEIGHTS, CorefSettings(link_threshold=0)))
    for _ in range(12):
        for move in position.permissible():
            assert position.after(move).score - position.score == sum_of_features(position, move)
        position = position.after(move)


@pytest.mark.parametrize("weights", [WEIGHTS, TrainingWeights(WEIGHTS.bits, WEIGHTS)])
@given(templates=templates_of(dict.fromkeys(MENTION_COLUMNS, 1)))
def test_a_rating_is_the_lead_over_dropping_the_mention(mentions, weights, templates):
    atoms = np.concatenate([mentions.atoms(), np.zeros_like(mentions.atoms()[:1])])
    start = Position(ChoiceTask(atoms, np.array([0, len(atoms)], np.int32), templates, WEIGHTS))
    *scores, dropped = (sum_of_features(start, move) for move in start.permissible())
    assert mentions.ratings(templates, weights).tolist() == [score - dropped for score in scores]


@pytest.mark.parametrize("keeps_names", [False, True])
@pytest.mark.parametrize("weights", [WEIGHTS, NO_WEIGHTS], ids=["random", "ties"])
def test_the_best_spans_are_those_of_a_search(resolver, discourse, weights, keeps_names):
    tree, templates = Tree(discourse), resolver.classifiers["edges"].templates
    edges = Edges(tree, keeps_names)
    task = ChoiceTask(edges.atoms, edges.bounds, templates, weights)
    Beam(task, 1).decode()
    extents = edges.positions[task.chosen].reshape(-1, 2) + np.array([0, 1])
    expected = np.column_stack([extents, edges.heads])
    assert best_spans(tree, keeps_names, templates, weights).tolist() == expected.tolist()


@given(st.lists(st.tuples(*3 * [st.integers(0, 4) | st.just(2**31 - 1)])))
def test_spans_are_sorted_and_the_first_of_equals_stays(rows):
    heads = {(start, end): head for start, end, head in reversed(rows)}
    extents = sorted(heads, key=lambda extent: (extent[0], -extent[1]))
    spans = np.array(rows, np.int32).reshape(-1, 3)
    assert spans[: sort_spans(spans)].tolist() == [[*extent, heads[extent]] for extent in extents]


@pytest.mark.parametrize("n_known", [0, 1, 40])
def test_words_are_looked_up_as_in_a_dict(discourse, n_known):
    spelling = discourse.words.spelling
    words = spelling[:, SPELLING_COLUMNS.index("word")]
    keys, values = np.unique(words)[::2][:n_known].copy(), np.arange(n_known, dtype=np.uint8) + 1
    known = dict(zip(keys, values))
    expected = [known.get(word, 0) for word in words]
    assert look_up_words(keys, values, spelling, None).tolist() == expected
    spans = np.array([[i, i + 3, i + 1] for i in range(0, len(words) - 3, 4)], np.int32)
    wanted = [value * (i in spans[:, ::2]) for i, value in enumerate(expected)]
    assert look_up_words(keys, values, spelling, spans).tolist() == wanted


@pytest.mark.parametrize("seed", range(5))
def test_clusters_are_read_from_the_first_mention_of_each(mentions, seed):
    rng, firsts = Random(seed), []
    for mention in range(len(mentions)):
        other = rng.choice([rng.randint(0, mention), mention])
        firsts.append(firsts[other] if other < mention else mention)
    clusters = [[m for m, own in enumerate(firsts) if own == first] for first in sorted({*firsts})]
    is_likely = np.arange(len(firsts)) % 2 == 0
    resolution = Resolution(None, None, None, np.array(firsts, np.int32), is_likely, None)
    assert resolution.clusters() == [each for each in clusters if each[1:]]
    assert resolution.clusters(True) == [c for c in clusters if c[1:] or is_likely[c[0]]]

    alone, _ = describe_clusters(mentions, np.arange(len(firsts), dtype=np.int32))
    referents, name_types = describe_clusters(mentions, resolution.firsts)
    for cluster in clusters:
        assert set(referents[cluster]) == {np.bitwise_and.reduce(alone[cluster])}
        assert len(set(name_types[cluster])) == 1


@pytest.mark.parametrize("reads_contrast", [False, True])
def test_only_the_atom_of_that_name_needs_contrasts(mentions, reads_contrast):
    templates = Templates([atom for atom in ATOMS if reads_contrast or atom != "contrast"], ATOMS)
    kept, margins = np.ones(len(mentions), np.uint8), []
    for has_contrasts in False, True:
        candidates = Candidates(mentions, kept, 30, 4, None, has_contrasts)
        task = CorefTask(candidates, templates, WEIGHTS, CorefSettings())
        Beam(task, 1).decode()
        margins.append(task.margins.tolist())
    assert (margins[0] != margins[1]) == reads_contrast


def test_the_notes_are_those_that_each_table_would_write(bundled, monkeypatch):
    pipe = bundled.get_pipe("latent_coref")
    monkeypatch.setattr(pipe, "settings", replace(pipe.settings, replacement_margin=3.0))
    doc = bundled(STORY)
    notes = sorted((note.start, note.end, note.label_) for note in doc.spans[NOTES])
    for table in QUOTE_SPEAKERS, QUOTE_HEARERS, TRAITS, DOUBTFUL:
        rows = table.get(doc)
        assert rows and rows == sorted(rows)
        table.set(doc, rows)
    assert sorted((note.start, note.end, note.label_) for note in doc.spans[NOTES]) == notes
