"""Pipelines find a treebank's words in real text, and the text stays as it was written."""

import io
import json
import random
import re
from unicodedata import normalize

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from udtools import udeval

from spacy_structpred.formats import read_conllu, read_docs, strip, write_docs
from spacy_structpred.formats.words.document import Document
from spacy_structpred.pipeline.tokenizer import TreebankTokenizer
from spacy_structpred.scoring.scorers import score_parses
from spacy_structpred.text.multiwords import share_letters
from tests.support.conllu import assert_valid, conllu, written
from tests.support.contracted import treebank
from tests.support.helpers import (
    scores_of,
    small_tables,
    structpred,
    through_bytes,
    through_disk,
    through_pickle,
)

SMALL = small_tables("perceptron_tagger", "doc_segparser")
DEV = treebank(22, seed=1, verbs=["salt", "dobl", "mont"])
TEXT = "El gato del vecino va. Ana va à casa."
WORDS = "El gato de el vecino va . Ana va a a casa ."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("contracted")
    (folder / "train.conllu").write_text(treebank(220), "utf-8")
    (folder / "dev.conllu").write_text(DEV, "utf-8")
    train(folder, "doc_segparser", folder / "model", "--lang", "xx", "--epochs", 4, *SMALL)
    return folder


@pytest.fixture(scope="module")
def nlp(folder):
    return spacy.load(folder / "model")


@pytest.fixture
def read(tmp_path):
    def read(text, nlp=None):
        (tmp_path / "a.conllu").write_text(text, "utf-8")
        return list(read_conllu(tmp_path / "a.conllu", nlp or spacy.blank("xx")))

    return read


def train(folder, recipe, output, *options):
    structpred(
        "train", recipe, folder / "train.conllu", folder / "dev.conllu", "-o", output, *options
    )


def words_of(doc):
    return " ".join(word.form for word in Document.from_doc(doc).words)


def rows_of(text):
    return [line for line in text.splitlines() if "\t" in line]


def official(gold, predicted):
    sides = (udeval.load_conllu(io.StringIO(text), "", {}) for text in (gold, predicted))
    return udeval.evaluate(*sides)


@pytest.mark.parametrize(
    ("token", "forms", "pieces"),
    [
        ("zum", "zu dem", ["zu", "m"]),
        ("AUX", "À les", ["A", "UX"]),
        ("dammelo", "da me lo", ["dam", "me", "lo"]),
        ("à", "a a", ["à", ""]),
        ("בבית", "ב ה_ בית", ["ב", "", "בית"]),
    ],
)
def test_a_token_is_shared_among_its_words(token, forms, pieces):
    assert share_letters(token, forms.split()) == pieces


def test_a_file_is_read_with_its_real_text_and_written_as_it_was(read):
    (doc,) = read(DEV)
    assert doc.text.strip() == " ".join(re.findall("# text = (.*)", DEV))
    assert written([doc]) == DEV
    doc.user_data.clear()
    assert rows_of(written([doc])) == rows_of(DEV)


@pytest.mark.parametrize("name", ["a.jsonl", "a.spacy"])
def test_other_formats_carry_the_words(folder, tmp_path, name):
    structpred("convert", folder / "dev.conllu", tmp_path / name)
    assert rows_of(written(read_docs(tmp_path / name, spacy.blank("xx")))) == rows_of(DEV)


def test_stripping_keeps_the_words(read):
    (doc,) = read(treebank(2))
    stripped = strip(doc)
    assert re.fullmatch(r"el \w+ del \w+ va al \w+ llega ana ", stripped.text)
    assert re.fullmatch(r"el \w+ de el \w+ va a el \w+ llega ana", words_of(stripped))


def test_real_text_gets_the_treebanks_words_and_trees(folder):
    """Its verbs are new to the pipeline."""
    lines = "\n".join(re.findall("# text = (.*)", DEV))
    options = ["--model", folder / "model", "--input-format", "sentences", "--format", "conllu"]
    output = structpred("annotate", *options, stdin=lines).stdout
    assert_valid(output)
    assert [row.split("\t")[:2] for row in rows_of(output)] == [
        row.split("\t")[:2] for row in rows_of(DEV)
    ]
    scores = scores_of(folder / "model", folder / "dev.conllu", "--raw-text", "--gold-sentences")
    assert scores["dep_las"] == pytest.approx(official(DEV, output)["LAS"].f1)
    assert scores["dep_las"] > 0.95


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Del barco", "De el barco"),
        ("AL TREN", "A EL TREN"),
        ("Ana mira l’hielo", "Ana mira l’ hielo"),
        (" del\ntren  del ", "de el tren de el"),
        ("Ana tiene 12\u202f000 gatos", "Ana tiene 12\u202f000 gatos"),
        (normalize("NFD", "Hoy sáltamelo"), "Hoy salta me lo"),
        (normalize("NFD", "va à casa"), "va a a casa"),
        ("ver http://example.org/l'del", "ver http://example.org/l'del"),
        ("", ""),
        (" \n", ""),
    ],
)
def test_the_text_stays_however_it_is_written(nlp, text, words):
    doc = nlp(text)
    assert (doc.text, words_of(doc)) == (text, words)


def test_the_tokens_have_the_words_annotation(nlp):
    doc = nlp(TEXT)
    assert [(t.text, t.norm_, t.lemma_, t.dep_) for t in doc[2:4]] == [
        ("d", "de", "de", "case"),
        ("el", "el", "el", "det"),
    ]
    spans = doc.spans["multiword_tokens"]
    assert [(span.text, span.label_) for span in spans] == [("del", "de el"), ("à", "a a")]


def test_no_sentence_starts_inside_a_token(nlp):
    doc = nlp.make_doc(TEXT)
    doc[3].is_sent_start = True
    assert not nlp(doc)[3].is_sent_start


def test_the_writers_show_the_users_text(folder):
    options = ["annotate", "--model", folder / "model", "--format"]
    assert structpred(*options, "text", stdin=TEXT).stdout.split() == TEXT.split()
    assert json.loads(structpred(*options, "jsonl", stdin=TEXT).stdout)["text"] == TEXT
    cue = f"1\n00:00:01,000 --> 00:00:06,000\n{TEXT}\n"
    subtitles = structpred(*options, "srt", "--input-format", "srt", stdin=cue).stdout
    assert ("gato del vecino" in subtitles, "va à casa" in subtitles) == (True, True)


@pytest.mark.parametrize("copy", [through_bytes, through_disk, through_pickle])
def test_a_copy_of_the_pipeline_finds_the_same_words(nlp, tmp_path, copy):
    assert words_of(copy(nlp, tmp_path)(TEXT)) == WORDS


def test_docs_keep_their_words_in_spacy(nlp):
    doc = nlp(TEXT)
    copies = [
        *nlp.pipe([TEXT] * 2),
        *nlp.pipe([TEXT] * 2, n_process=2),
        *DocBin(docs=[doc]).get_docs(spacy.blank("xx").vocab),
        Doc(nlp.vocab).from_json(doc.to_json()),
    ]
    assert {written([copy]) for copy in copies} == {written([doc])}
    assert words_of(Doc.from_docs([doc, doc])) == f"{WORDS} {WORDS}"


def test_the_commands_workers_find_the_same_words(folder, tmp_path):
    (path := tmp_path / "texts.json").write_text(json.dumps([TEXT] * 2))
    command = "annotate", path, "--model", folder / "model", "--format", "conllu", "--threads"
    one, two = (structpred(*command, n_threads).stdout for n_threads in (1, 2))
    assert one == two and one.count("3-4\tdel") == 2


def test_a_merged_piece_is_no_longer_its_word(nlp):
    doc = nlp(TEXT)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:5])
    assert words_of(doc) == WORDS.replace("de el", "d el")
    assert_valid(written([doc]))


def test_given_words_without_annotation_all_get_it(nlp, read):
    (doc,) = read(conllu("1 Ana\n2 va\n3-4 à\n3 a\n4 a\n5 casa"), nlp)
    assert "4\ta\ta\tDET\t_\t_\t5\tdet" in written([nlp(doc)])


def test_the_users_special_cases_stand(nlp, tmp_path):
    nlp = through_bytes(nlp, tmp_path)
    for case in ("l'oca", "del"):
        nlp.tokenizer.add_special_case(case, [{"ORTH": case}])
    assert words_of(through_disk(nlp, tmp_path)("l'oca del l'ala")) == "l'oca del l' ala"


def test_training_on_keeps_old_contractions_and_adds_new_ones(folder, tmp_path):
    text = conllu("1 Va VERB 0 root\n2-3 pal\n2 para ADP 4 case\n3 el DET 4 det\n4 tren NOUN 1 obl")
    for name in ("train", "dev"):
        (tmp_path / f"{name}.conllu").write_text(text * 6, "utf-8")
    train(tmp_path, "doc_segparser", tmp_path / "more", "--from", folder / "model", "--epochs", 1)
    assert words_of(spacy.load(tmp_path / "more")(f"{TEXT} pal")) == f"{WORDS} para el"


def test_a_frozen_parser_keeps_its_tokenizer(folder, tmp_path):
    options = ["--syntax", folder / "model", "--epochs", 1]
    train(folder, "perceptron_lemmatizer", tmp_path / "more", *options)
    saved = [(path / "tokenizer").read_bytes() for path in (folder / "model", tmp_path / "more")]
    assert saved[0] == saved[1]


def test_data_without_spacing_does_not_unlearn_full_stops(read):
    blank = spacy.blank("xx")
    tokenizer = TreebankTokenizer(blank.vocab, blank.tokenizer)
    docs = read(conllu("1 Ask\n2 Dr.\n3 Ek\n4 .") * 5)
    tokenizer.initialize(lambda: [Example(doc, doc) for doc in docs])
    assert words_of(tokenizer("We left.")) == "We left ."


def test_words_that_spacy_cuts_are_written_as_one_token(read, blank):
    tokenizer = TreebankTokenizer(blank.vocab, blank.tokenizer)
    docs = read(conllu("1 We\n2-3 don't\n2 do\n3 n't\n4 know") * 5)
    tokenizer.initialize(lambda: [Example(doc, doc) for doc in docs])
    doc = tokenizer("They shouldn't go")
    assert [token.norm_ for token in doc] == ["they", "should", "not", "go"]
    assert "2-3\tshouldn't" in written([doc])


def test_a_mention_that_starts_at_an_implied_word_is_kept(read):
    text = conllu("""
        # newdoc
        # global.Entity = eid-etype-head
        # sent_id = 1
        # text = à casa
        1-2 à
        1 a ADP 3 case
        2 a DET 3 det Entity=(e1-place-2
        3 casa NOUN 0 root Entity=e1)
    """)
    assert written(read(text)) == text


def random_sentence(rng, number):
    """Any tree over tokens that may have fewer letters than words, all of one form."""
    sizes = rng.choices([1, 2, 3], k=3)
    order = rng.sample(range(1, sum(sizes) + 1), sum(sizes))
    heads = {word: rng.choice(order[:i] or [0]) for i, word in enumerate(order)}
    rows, text, end = [], "", 0
    for size in sizes:
        token = rng.choice(["à", "ào"]) if size > 1 else "a"
        misc = rng.choice(["_", "SpaceAfter=No"])
        text += token + " " * (misc == "_")
        start, end = end + 1, end + size
        if size > 1:
            rows.append(f"{start}-{end} {token} _ _ _ {misc}")
        for word in range(start, end + 1):
            label = f"dep:{word}" if heads[word] else "root"
            rows.append(f"{word} a X {heads[word]} {label} {'_' if size > 1 else misc}")
    return conllu("\n".join([f"# sent_id = {number}", f"# text = {text.strip()}", *rows]))


def test_any_tree_over_implied_words_is_kept(read, tmp_path):
    rng = random.Random(0)
    text = "".join(random_sentence(rng, number) for number in range(200))
    docs = read(text)
    assert written(docs) == text
    assert sum(len(list(doc.sents)) for doc in docs) == 200
    write_docs(docs, tmp_path / "a.jsonl")
    back = written(read_docs(tmp_path / "a.jsonl", spacy.blank("xx")))
    assert [row.split("\t")[:8] for row in rows_of(back)] == [
        row.split("\t")[:8] for row in rows_of(text)
    ]


def test_an_implied_word_does_not_depend_on_whitespace(read):
    (doc,) = read(conllu("1 va X 0 root SpacesAfter=\\n\n2-3 à\n2 a X 1 obl\n3 a X 1 dep"))
    doc[2].head = doc[1]  # As spaCy's own parser may have it.
    assert [word.head for word in Document.from_doc(doc).words] == [0, 0, 0]


def test_a_part_of_a_doc_is_written_with_its_multiword_tokens(read):
    (doc,) = read(DEV)
    parts = [sentence.as_doc(copy_user_data=True) for sentence in doc.sents]
    assert rows_of(written(parts)) == rows_of(DEV)


def test_annotating_replaces_what_it_predicts_of_an_implied_word(folder, tmp_path):
    rows = "1 Ana X 2 dep\n2 va X 0 root\n3-4 à\n3 a X 2 dep\n4 a INTJ 1 vocative\n5 casa X 2 dep"
    (tmp_path / "a.conllu").write_text(conllu(rows).replace("a\t_\tINTJ", "a\tmine\tINTJ"), "utf-8")
    options = ["--model", folder / "model", "--format", "conllu"]
    output = structpred("annotate", tmp_path / "a.conllu", *options).stdout
    assert "4\ta\ta\tDET\t_\t_\t5\tdet" in output


@pytest.mark.parametrize("lang", ["zh", "xx"])
def test_words_are_found_in_a_script_without_spaces(tmp_path, lang):
    rows = (f"{i} {word} X _ _ SpaceAfter=No" for i, word in enumerate(["我们", "喜欢", "猫"], 1))
    text = conllu("\n".join(rows))
    for name in ("train", "dev"):
        (tmp_path / f"{name}.conllu").write_text(text * 10, "utf-8")
    train(tmp_path, "perceptron_tagger", tmp_path / "model", "--lang", lang, "--epochs", 1)
    assert words_of(spacy.load(tmp_path / "model")("猫我们喜欢")) == "猫 我们 喜欢"


def random_analysis(rng, text):
    """Tokens of any length, some of them with any words."""
    rows, n_words = [], 0
    while text:
        size = rng.randint(1, 3)
        token, text = text[:size], text[size:]
        forms = [token]
        if rng.random() < 0.3:
            forms = rng.choices(["x", "y", token], k=rng.randint(2, max(len(token), 2)))
            rows.append(f"{n_words + 1}-{n_words + len(forms)} {token} _ _ _ SpaceAfter=No")
        for form in forms:
            n_words += 1
            arc = "0 root" if n_words == 1 else f"1 {rng.choice('ab')}"
            rows.append(f"{n_words} {form} X {arc} SpaceAfter=No")
    return conllu("\n".join(rows))


def test_scores_are_the_official_ones_whatever_the_words(read, blank):
    rng = random.Random(0)
    for _ in range(200):
        gold, predicted = (random_analysis(rng, "abcdefghijkl") for _ in range(2))
        scores = score_parses([Example(*read(predicted, blank), *read(gold, blank))])
        assert scores["dep_las"] == pytest.approx(official(gold, predicted)["LAS"].f1)
