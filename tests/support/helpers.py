import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import spacy
from click.testing import CliRunner
from spacy.tokens import Doc

from spacy_structpred.cli import main
from spacy_structpred.doc.arrays.discourse import DiscourseReader
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.text.trees import find_cycle
from spacy_structpred.training.examples import make_example

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/samples"
SMALL = {"table_bits": 16}
STORY = "Nora bought a kettle she likes it"
LINES = "Nora bought a kettle\nshe likes it\n"


def structpred(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def start_python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


def contents(folder):
    """Every file, hidden drafts too, but not the receipts that some file systems need."""
    files = (path for path in sorted(folder.rglob("*")) if path.suffix != ".receipt")
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in files if p.is_file()}


def texts_in(path):
    return [json.loads(line)["text"] for line in Path(path).read_text("utf-8").splitlines()]


def small_tables(*components):
    return [word for name in components for word in (f"--components.{name}.table_bits", 16)]


def train_components(gold, components, *, epochs=4, lang="en", seed=0):
    """`components` maps factory names to their settings."""
    spacy.util.fix_random_seed(seed)
    nlp = spacy.blank(lang, vocab=gold[0].vocab)
    for name, settings in components.items():
        nlp.add_pipe(name, config=SMALL | settings)
    examples = [make_example(nlp, doc) for doc in gold]
    nlp.initialize(lambda: examples)
    for _ in range(epochs):
        nlp.update(examples)
    return nlp


def annotation(doc):
    tokens = [(t.text, t.tag_, t.pos_, str(t.morph), t.head.i, t.dep_, t.sent_start) for t in doc]
    return tokens, {key: [(s.start, s.end) for s in group] for key, group in doc.spans.items()}


def entities_of(doc):
    return [(entity.text, entity.label_) for entity in doc.ents]


def full_annotation(doc):
    """Released samples have what `annotation` gives, so that stays as it is."""
    return annotation(doc), [(t.lemma_, t.ent_iob_, t.ent_type_) for t in doc]


def starts_of(doc):
    return [sentence.start for sentence in doc.sents]


def with_presets(nlp, text, starts=(), continuations=()):
    words = text.split()
    marks = [
        True if i in starts else False if i in continuations else None for i in range(len(words))
    ]
    return Doc(nlp.vocab, words, sent_starts=[True, *marks[1:]])


def assert_well_formed(heads, starts):
    """Each sentence is one tree."""
    heads = np.asarray(heads)
    assert starts[0] == 0
    assert find_cycle(heads.tolist()) is None
    for start, end in zip(starts, [*starts[1:], len(heads)]):
        assert ((start <= heads[start:end]) & (heads[start:end] < end)).all()
        assert (heads[start:end] == np.arange(start, end)).sum() == 1


def assert_well_parsed(doc):
    if len(doc):
        assert_well_formed([token.head.i for token in doc], starts_of(doc))
    assert all((token.dep_ == "ROOT") == (token.head.i == token.i) and token.dep_ for token in doc)
    if any(not token.is_space for token in doc):
        assert not any(token.head.is_space for token in doc)


def clusters_of(doc):
    return [[mention.text for mention in cluster] for cluster in get_clusters(doc)]


def extents_of(doc):
    return [[(mention.start, mention.end) for mention in cluster] for cluster in get_clusters(doc)]


def discourse_of(doc):
    words = DocWords(doc)
    return DiscourseReader(words).discourse(words.tagged_words(), words.trees())


def scores_of(model, gold, *options):
    return json.loads(structpred("evaluate", model, gold, "--json", *options).stdout)


def configured(path, component, **settings):
    return spacy.load(path, config={"components": {component: settings}})


def through_disk(nlp, folder):
    nlp.to_disk(folder)
    return spacy.load(folder)


def through_bytes(nlp, folder):
    return spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())


def through_pickle(nlp, folder):
    return pickle.loads(pickle.dumps(nlp))
