"""The writers that work from arrays, beside ones that go token by token."""

import io
import pickle
import random
import unicodedata
from itertools import count

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from spacy_structpred.doc.clusters import get_clusters, set_clusters
from spacy_structpred.formats import read_docs, write_conll2012
from spacy_structpred.formats.conllu.used_names import SentenceIds
from spacy_structpred.formats.conllu.writer import join_conllu, render_conllu
from spacy_structpred.formats.docbin import join_spacy, render_spacy
from spacy_structpred.formats.words.document import Document, Word
from tests.support.conllu import written
from tests.support.contracted import treebank

FORMS = ["a", "Cat", "e\u0301", "“", "10 000", "x\x1fy", "_", "#", "%s", "{0}", "猫", "😀"]
BLANKS = ["\n", " ", "\t\n", "\u00a0", "\x1f"]
FEATURES = ["", "Case=Nom", "NumType=Card|Number=Sing"]
ESCAPES = {" ": r"\s", "\t": r"\t", "\n": r"\n"}


@pytest.fixture(scope="module")
def vocab():
    return spacy.blank("xx").vocab


def random_doc(vocab, rng):
    words = rng.choices(FORMS * 2 + BLANKS, k=rng.choice([0, 1, 5, 30]))
    size, root, heads = len(words), 0, []
    for i in range(size):
        root = i if rng.random() < 0.15 else root
        heads.append(rng.randrange(root, i) if i > root else i)
    layers = {
        "lemmas": rng.choices(["", *FORMS], k=size),
        "pos": rng.choices(["", "NOUN", "X"], k=size),
        "tags": rng.choices(["", "NN", "a b"], k=size),
        "morphs": rng.choices(FEATURES, k=size),
        "ents": rng.choices(["O", "B-PER", "I-PER", None], k=size),
    }
    if rng.random() < 0.7:
        layers |= {"heads": heads, "deps": rng.choices(["obj", "nmod:poss"], k=size)}
    doc = Doc(vocab, words, [rng.random() < 0.7 for _ in words], **layers)
    # The mentions of one cluster may nest, but not cross.
    n_clusters = rng.randrange(5) if size else 0
    edges = (sorted(rng.choices(range(size + 1), k=6)) for _ in range(n_clusters))
    set_clusters(doc, [[(a, d), (b, c), (e, f)] for a, b, c, d, e, f in edges])
    return doc


def random_docs(vocab, seed):
    rng = random.Random(seed)
    return [random_doc(vocab, rng) for _ in range(12)]


def sentences_of(doc):
    sentences, is_start = [], True
    for token in doc:
        is_start = is_start or token.is_sent_start
        if not token.is_space:
            sentences += [[]] if is_start else []
            sentences[-1].append(token)
            is_start = False
    return sentences


def head_of(token):
    return next((above for above in token.ancestors if not above.is_space), token)


def mentions_of(doc):
    """Each with the number of its cluster, as the tuple of its words."""
    clusters = (
        {tuple(token for token in span if not token.is_space) for span in cluster} - {()}
        for cluster in get_clusters(doc)
    )
    ordered = sorted(filter(None, clusters), key=lambda c: min((m[0].i, -len(m)) for m in c))
    return [(number, mention) for number, cluster in enumerate(ordered) for mention in cluster]


def brackets_on(token, mentions):
    """The cluster, the mention, and whether it opens and closes here."""
    found = [(n, m, m[0] == token, m[-1] == token) for n, m in mentions if token in (m[0], m[-1])]
    if all(closes for *_, closes in found):
        return sorted(found, key=lambda b: len(b[1]))
    return sorted(found, key=lambda b: (b[2], -len(b[1]) if b[2] else len(b[1])))


def one_line(text):
    return unicodedata.normalize("NFC", " ".join(text.split()))


def space_after(token):
    doc = token.doc
    end = next((other.idx for other in doc[token.i + 1 :] if not other.is_space), None)
    spaces = doc.text[token.idx + len(token) : end]
    return spaces or " " * (end is None)


def naive_misc(token, mentions, n_earlier_entities):
    spaces = space_after(token)
    escaped = "".join(ESCAPES.get(letter, f"\\u{ord(letter):04X}") for letter in spaces)
    items = {" ": [], "": ["SpaceAfter=No"]}.get(spaces, [f"SpacesAfter={escaped}"])
    value = ""
    for number, mention, opens, closes in brackets_on(token, mentions):
        name = f"e{n_earlier_entities + number + 1}"
        top = next(t for t in mention if head_of(t) == t or head_of(t) not in mention)
        value += (f"({name}--{mention.index(top) + 1}" if opens else name) + ")" * closes
    return "|".join(items + [f"Entity={value}"] * bool(value)) or "_"


def naive_row(token, sentence):
    arc = ["_", "_"]
    if token.dep:
        head = head_of(token)
        arc = ["0", "root"] if head == token else [str(sentence.index(head) + 1), token.dep_]
    features = "|".join(sorted(str(token.morph).split("|"), key=str.lower))
    values = [one_line(token.text), one_line(token.lemma_), token.pos_, token.tag_, features]
    return [str(sentence.index(token) + 1), *(value or "_" for value in values), *arc, "_"]


def naive_conllu(docs):
    lines, n_entities = [], 0
    for number, doc in enumerate(docs, start=1):
        mentions = mentions_of(doc)
        for place, sentence in enumerate(sentences_of(doc), start=1):
            if place == 1:
                lines += ["# newdoc", *["# global.Entity = eid-etype-head-other"] * bool(mentions)]
            text = "".join(one_line(t.text) + " " * bool(space_after(t)) for t in sentence)
            lines += [f"# sent_id = d{number}-s{place}", f"# text = {text.rstrip()}"]
            for token in sentence:
                misc = naive_misc(token, mentions, n_entities)
                lines.append("\t".join([*naive_row(token, sentence), misc]))
            lines.append("")
        n_entities += len(dict(mentions))
    return "".join(f"{line}\n" for line in lines)


def naive_conll2012(docs):
    for number, doc in enumerate(docs, start=1):
        yield f"#begin document (d{number}); part 000\n"
        mentions = mentions_of(doc)
        for sentence in sentences_of(doc):
            for place, token in enumerate(sentence):
                brackets = brackets_on(token, mentions)
                marks = "|".join(f"{'(' * a}{n}{')' * b}" for n, _, a, b in brackets)
                cells = [f"d{number}", "0", str(place), token.text, token.tag_, *"*----*", marks]
                yield "\t".join("_".join(cell.split()) or "-" for cell in cells) + "\n"
            yield "\n"
        yield "#end document\n"


@pytest.mark.parametrize("seed", range(8))
def test_conllu(vocab, seed):
    docs = random_docs(vocab, seed)
    assert written(docs) == naive_conllu(docs)


@pytest.mark.parametrize("seed", range(8))
def test_conll2012(vocab, seed):
    docs = random_docs(vocab, seed)
    write_conll2012(docs, file := io.StringIO())
    assert file.getvalue() == "".join(naive_conll2012(docs))


@pytest.mark.parametrize("n_docs", [0, 1, 12, 300])  # The last needs more than one chunk.
def test_docbin(vocab, n_docs):
    rng = random.Random(n_docs)
    docs = [random_doc(vocab, rng) for _ in range(n_docs)]
    for doc in docs[:12]:
        doc.cats, doc.user_data["mine"] = {"odd": 0.5}, np.arange(3)
        doc.spans["one"] = [Span(doc, 0, len(doc), "label", kb_id="Q1", span_id=12345678)]
        doc.spans["same"] = doc.spans["one"]
    docs += [Doc(vocab, ["spaces", "unknown"])] * bool(docs)
    join_spacy(map(render_spacy, docs), file := io.BytesIO())
    assert file.getvalue() == DocBin(store_user_data=True, docs=docs).to_bytes()


def test_a_doc_is_built_as_spacy_would(vocab):
    rng = random.Random(0)
    choices = FORMS, ["", *FORMS], ["", "NOUN"], ["", "NN"], ["Number=Sing|Case=Nom", *FEATURES]
    forms, lemmas, pos, tags, morphs = (rng.choices(values, k=40) for values in choices)
    doc = Document(list(map(Word, forms, [" "] * 40, lemmas, pos, tags, morphs))).to_doc(vocab)
    expected = Doc(vocab, forms, lemmas=lemmas, pos=pos, tags=tags, morphs=morphs)
    attributes = ["ORTH", "SPACY", "LEMMA", "POS", "TAG", "MORPH"]
    assert np.array_equal(doc.to_array(attributes), expected.to_array(attributes))


def test_sentence_ids_are_those_that_a_set_of_all_would_give():
    rng, ids, used = random.Random(0), SentenceIds(), set()
    for number in range(1, 60):
        fresh = (name for n in count(1) if (name := f"d{number}-s{n}") not in used)
        for _ in range(rng.randrange(12)):
            stem = rng.choice([f"d{max(number + rng.randint(-2, 2), 0)}-s", "", "x0", "9" * 30])
            name = f"{stem}{rng.randrange(6)}"
            assert ids.claim(name) == (name not in used)
            used.add(name)
            expected = [next(fresh) for _ in range(rng.randrange(3))]
            assert ids.fresh_ids(len(expected)) == expected
            used.update(expected)
        ids.end_document()


def test_docs_may_be_rendered_in_another_process(vocab, blank, tmp_path):
    (tmp_path / "a.conllu").write_text(treebank(11), "utf-8")
    docs = [*read_docs(tmp_path / "a.conllu", blank), *random_docs(vocab, 0)] * 2
    set_clusters(docs[0], [[(0, 2), (4, 5)]])
    join_conllu(pickle.loads(pickle.dumps(list(map(render_conllu, docs)))), file := io.StringIO())
    assert file.getvalue() == written(docs)


def test_a_tag_cannot_start_a_column_or_a_line(vocab):
    doc = Doc(vocab, ["a", "b"], tags=["x\ty", "\x1f0\x1f"], heads=[0, 0], deps=["ROOT", "p\nq"])
    rows = [line.split("\t") for line in written([doc]).splitlines()[3:5]]
    assert [(row[4], row[7]) for row in rows] == [("x y", "root"), ("0", "p q")]
