import json
import random

import pytest
import spacy
from spacy.training import Example

from spacy_structpred.training.disfluent_corpus import marked_passages
from tests.support.helpers import scores_of, small_tables, structpred

DETECTOR = "perceptron_disfluency"
NOUNS = "hund katze vogel garten wagen brief tisch stuhl baum fluss".split()


def sentences(count, seed, marked):
    rng = random.Random(seed)
    for _ in range(count):
        words = f"Der {rng.choice(NOUNS)} sieht den {rng.choice(NOUNS)} im {rng.choice(NOUNS)}."
        words, place = words.split(), rng.randrange(1, 6)
        if marked:
            words.insert(place, f"[-{rng.choice(['tja', words[place]])}-]")
        yield " ".join(words)


def trained(folder, marked, *options):
    for name, count, seed in (("train", 3000, 0), ("dev", 1500, 1)):
        (folder / f"{name}.txt").write_text(
            " ".join(sentences(count // (1 + 9 * marked), seed, marked))
        )
    files = folder / "train.txt", folder / "dev.txt"
    structpred("train", DETECTOR, *files, "-o", folder / "model", "--epochs", 3, *options)
    return spacy.load(folder / "model")


def test_marked_transcripts_teach_their_own_fillers(tmp_path):
    nlp = trained(tmp_path, True, "--lang", "de", *small_tables(DETECTOR))
    assert nlp("der tja hund sieht den den baum")._.readable == "der hund sieht den baum"
    assert scores_of(tmp_path / "model", tmp_path / "dev.txt")["disfluency_f"] > 0.95


def test_edited_text_is_enough(tmp_path):
    nlp = trained(tmp_path, False, "--lang", "de", *small_tables(DETECTOR))
    assert nlp("der äh hund sieht den den baum")._.readable == "der hund sieht den baum"


def test_training_goes_on_from_the_bundled_weights(tmp_path):
    nlp = trained(tmp_path, True, "--from", "spacy_structpred")
    assert nlp("um we we left der tja hund")._.readable == "we left der hund"


CONLLU = """\
1\twe\twe\tPRON\t_\t_\t3\treparandum\t_\t_
2\tuh\tuh\tINTJ\t_\t_\t4\tdiscourse\t_\t_
3\twe\twe\tPRON\t_\t_\t4\tnsubj\t_\t_
4\tleft\tleave\tVERB\t_\t_\t0\troot\t_\t_

"""
RECORD = {"text": "we uh we left", "spans": [{"start": 0, "end": 5, "label": "DISFLUENT"}]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("diff.txt", "[-we uh-] we left{+ early+}"),
        ("tree.conllu", CONLLU),
        ("spans.jsonl", json.dumps(RECORD)),
    ],
)
def test_each_way_to_mark_words(name, content, blank, tmp_path):
    (tmp_path / name).write_text(content)
    blank.add_pipe(DETECTOR)
    docs = list(marked_passages(tmp_path / name, blank))
    assert [(doc.text, doc._.readable) for doc in docs] == [("we uh we left", "we left")] * 2


def test_examples_in_python(blank):
    blank.add_pipe(DETECTOR, config={"table_bits": 16})
    examples = []
    for noun in NOUNS:
        reference = blank.make_doc(f"see the like {noun}")
        reference[2]._.is_disfluent = True
        examples.append(Example(blank.make_doc(reference.text), reference))
    blank.initialize(lambda: examples)
    for _ in range(3):
        blank.update(examples)
    assert blank.evaluate(examples)["disfluency_f"] == 1


def test_examples_that_mark_nothing_are_refused(blank):
    blank.add_pipe(DETECTOR)
    with pytest.raises(ValueError, match="marked as disfluent"):
        blank.initialize(lambda: [Example.from_dict(blank.make_doc("we left early"), {})])
