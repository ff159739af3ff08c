import json
from unicodedata import normalize

import pytest
import udapi

from spacy_structpred.doc.clusters import set_clusters
from spacy_structpred.formats import FormatError, read_docs, write_docs
from tests.support.conllu import assert_valid, conllu, written
from tests.support.helpers import clusters_of, extents_of


@pytest.fixture
def read(blank, tmp_path):
    def read(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return list(read_docs(tmp_path / name, blank))

    return read


def conll2012(*marks):
    rows = "".join(f"d 0 {i} w{i} {mark}\n" for i, mark in enumerate(marks))
    return f"#begin document (d); part 0\n{rows}\n#end document\n"


def test_conll2012_brackets(read):
    (doc,) = read("a.conll", conll2012("(0", "-", "(0)|0)", "-", "(0)|(0)", "-"))
    assert extents_of(doc) == [[(0, 3), (2, 3), (4, 5)]]


def test_a_discontinuous_mention_is_its_first_part(read):
    text = "1 They X 0 root Entity=(e1[1/2]--1)\n2 did X 1 a\n3 all X 1 a Entity=(e1[2/2]--1)"
    assert clusters_of(read("a.conllu", conllu(text))[0]) == [["They"]]


def test_offsets_inside_a_token_split_it(read):
    record = {"text": "The EU-wide  ban hit it", "clusters": [[[4, 5], [20.0, 23.0]]], "id": 7}
    (doc,) = read("a.jsonl", json.dumps(record))
    assert (doc.text, clusters_of(doc)) == (record["text"], [["E", "it"]])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.conll", conll2012("-", "(3", "-"), "line 3: mention 3 is never closed"),
        ("a.conll", conll2012("3)"), "line 2: mention 3 is closed but was never opened"),
        ("a.conll", conll2012("(x)"), "line 2: .*not coreference brackets"),
        ("a.conll", conll2012("-")[:-14], "line 1: .*no `#end document`"),
        (
            "a.conllu",
            conllu("1 a X 0 root\n2 b X 1 a Entity=(e1--1"),
            "line 2: mention e1 is never",
        ),
        ("a.conllu", conllu("1 a X 0 root Entity=e1"), "line 1: .*malformed"),
        ("a.jsonl", '\n{"text": "Hi", "clusters": [[[0, 9]]]}', "line 2: .*outside its text of 2"),
        ("a.jsonl", '{"text": "Hi"', "line 1: not JSON"),
        ("a.jsonl", '{"body": "Hi"}', 'line 1: .*"text"'),
    ],
)
def test_errors_say_where(read, name, text, message):
    with pytest.raises(FormatError, match=f"{name}, {message}"):
        read(name, text)


@pytest.mark.parametrize("suffix", ["conllu", "conll", "jsonl", "spacy"])
def test_clusters_and_speakers_survive_every_format(blank, gold, tmp_path, suffix):
    set_clusters(gold[0], [[(0, 4), (0, 1), (2, 4), (3, 4)], [(0, 2), (3, 4)], [(1, 3)]])
    gold[0].spans["speakers"] = [gold[0].char_span(0, gold[0][3].idx + len(gold[0][3]), "Ann")]
    write_docs(gold, path := tmp_path / f"a.{suffix}")
    docs = list(read_docs(path, blank))
    assert [sorted(map(sorted, extents_of(doc))) for doc in docs] == [
        sorted(map(sorted, extents_of(doc))) for doc in gold
    ]
    assert [(s.start, s.end, s.label_) for s in docs[0].spans["speakers"]] == [(0, 4, "Ann")]


def test_other_tools_read_our_entities(gold):
    text = written(gold)
    assert_valid(text, "--coref")
    document = udapi.Document()
    document.from_conllu_string(text)
    found = [
        [" ".join(w.form for w in m.words) for m in e.mentions] for e in document.coref_entities
    ]
    assert sorted(found) == sorted(cluster for doc in gold for cluster in clusters_of(doc))


def test_unchanged_clusters_keep_their_attributes(read):
    text = conllu("# sent_id = 1\n# text = Ida\n1 Ida X 0 root Entity=(5-person-new)")
    (doc,) = read("a.conllu", text)
    assert written([doc]) == text
    set_clusters(doc, [])
    assert "person" not in written([doc])


def test_conll2012_escapes_are_punctuation(read):
    words = ["Ida", "-LSB-", "sic", "-RSB-", "/-", "and/or", "/?"]
    rows = "".join(f"d 0 {i} {word} -\n" for i, word in enumerate(words))
    (doc,) = read("a.gold_conll", f"#begin document (d); part 0\n{rows}\n#end document\n")
    assert [token.text for token in doc] == ["Ida", "[", "sic", "]", "-", "and/or", "?"]


def test_conll2012_with_three_columns(read):
    rows = "0\tKen\t(4)\n1\tsold\t_\n2\this\t(4)\n3\tvan\t_\n"
    (doc,) = read("a.conll", f"# begin document\n{rows}\n# end document\n")
    assert (doc.text.strip(), clusters_of(doc)) == ("Ken sold his van", [["Ken", "his"]])


@pytest.mark.parametrize("text", ["René's résumé, née Zoé.", " 한국어. Ça  va…é!\n", "ệ̂, \u0301é."])
def test_decomposed_text_has_the_tokens_of_composed_text(read, blank, text):
    decomposed = normalize("NFD", text)
    (doc,) = read("a.jsonl", json.dumps({"text": decomposed}))
    assert doc.text == decomposed
    assert [normalize("NFC", t.text) for t in doc] == [
        t.text for t in blank(normalize("NFC", text))
    ]
