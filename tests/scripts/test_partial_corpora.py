"""The scripts that read TNE, LitBank, GAP and NARC, on small files in those corpora's layouts."""

import pytest
import spacy

from benchmarks.coreference import speakers
from scripts.english.partial import write_corpora
from scripts.litbank import spaces_after
from scripts.marked_text import MarkedText, Stretch
from scripts.narc import read_splits
from scripts.repositories import as_archive, path_in_assets
from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.keys import DOC_ID, PARTIAL
from spacy_structpred.formats import read_corpus
from spacy_structpred.formats.words.document import Word
from spacy_structpred.storage.atomic import write_bytes

HELD_OUT = "Ada told Eve that the old mill by the river would be sold before she came back."
EXCERPT = (
    "Tom/(0) shut the well-worn door of his/(0) shed ./\n"
    "“ I/(0) can not stay , ” he/(0) told Ann/(1) ./\n"
    "“ Go home , then . ”"
)
NOVEL = (
    "Tom shut the well-worn door\nof his shed.\n\n“I can not stay,” he told Ann. “Go home, then.”"
)
QUOTATIONS = "QUOTE Q1 1 0 1 6\nQUOTE Q2 2 0 2 6\nATTRIB Q1 Hero-7\nATTRIB Q2 Ann_Lee-0\n"


def publish(assets, repository, files):
    archive = as_archive({path: text.encode() for path, text in files.items()})
    write_bytes(assets / path_in_assets(repository), archive)


def conll(book, excerpt):
    sentences = ([word.partition("/") for word in line.split()] for line in excerpt.splitlines())
    rows = ("".join(f"{word}\t{marks or '-'}\n" for word, _, marks in each) for each in sentences)
    return f"#begin document ({book}_brat); part 0\n" + "\n".join(rows) + "#end document\n"


def gap_table(*rows):
    """A row is a text, its pronoun, the true name and a false one."""
    lines = ["ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref"]
    for number, (text, *words) in enumerate(rows):
        pronoun, true, false = (f"{word}\t{text.index(word)}" for word in words)
        lines.append(f"{number}\t{text}\t{pronoun}\t{true}\tTRUE\t{false}\tFALSE")
    return "\n".join(lines)


def tne_page():
    story = {
        "raw_text": "Mill sold A firm bought the mill.",
        "title": {"start_index": 0},
        "subtitles": [],
        "paragraphs": [{"start_index": 10}],
    }
    extents = enumerate([(0, 4), (10, 16), (24, 32)])
    phrases = [{"id": i, "start_index": start, "end_index": end} for i, (start, end) in extents]
    clusters = [{"members": [0, 2]}, {"members": [1]}]
    return f"var text = {story};\nvar nps = {phrases};\nvar coref = {clusters};\n"


@pytest.fixture(scope="module")
def assets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("assets")
    development = gap_table(
        ("Eve met Ada, and she smiled.", "she", "Ada", "Eve"),
        ("When she left, Ada rang Eve.", "she", "Ada", "Eve"),
        (f"In May, {HELD_OUT}", "she", "Ada", "Eve"),
    )
    validation = gap_table((HELD_OUT, "she", "Ada", "Eve"))
    files = {"gap-development.tsv": development, "gap-validation.tsv": validation}
    publish(folder, "google-research-datasets/gap-coreference", files)
    publish(folder, "yanaiela/TNE", {"data_interface/train/1.html": tne_page()})
    files = {
        "original/11_shed.txt": NOVEL,
        "quotations/tsv/11_shed_brat.ann": QUOTATIONS.replace(" ", "\t"),
    }
    publish(folder, "dbamman/litbank", files)
    train = conll("11_shed", EXCERPT) + conll("2641_kept_for_scoring", "Lucy/(0) left")
    write_bytes(folder / "LitBank/litbank-train.conll", train.encode())
    write_bytes(folder / "LitBank/litbank-dev.conll", conll("41_other", "It rained").encode())
    write_bytes(folder / "OntoGUM/ontogum-dev.conllu", b"1\tYes\t_\t_\t_\t_\t0\troot\t_\t_\n\n")
    return folder


@pytest.fixture(scope="module")
def partial(assets):
    write_corpora(assets, assets / "partial")
    nlp = spacy.blank("en")
    return {path.stem: read_corpus(path, nlp) for path in (assets / "partial").iterdir()}


def clusters_of(doc):
    return [[mention.text for mention in cluster] for cluster in get_clusters(doc)]


def test_each_doc_names_its_scheme_and_is_unparsed(partial):
    assert set(partial) == {"tne", "litbank", "gap", "gap-2", "gap-3"}
    for scheme, (doc, *_) in partial.items():
        assert doc.user_data[PARTIAL] == scheme
        assert not doc.has_annotation("SENT_START")


def test_tne_gets_paragraphs_and_keeps_singletons(partial):
    (doc,) = partial["tne"]
    assert doc.text == "Mill sold\n\nA firm bought the mill."
    assert clusters_of(doc) == [["Mill", "the mill"], ["A firm"]]


def test_gap_leaves_out_a_later_name_and_a_quotation_of_the_validation_set(partial):
    (doc,) = partial["gap"]
    assert clusters_of(doc) == [["Eve"], ["Ada", "she"]]


def test_litbank_gets_the_paragraphs_of_its_novel_and_the_tokenizers_tokens(partial):
    (doc,) = partial["litbank"]
    assert doc.user_data[DOC_ID] == "litbank-11_shed"
    assert doc.text.strip() == NOVEL.replace("\nof", " of")
    assert "worn" in [token.text for token in doc]
    assert clusters_of(doc) == [["Tom", "his", "I", "he"], ["Ann"]]


def test_a_speaker_is_known_by_saying_i_or_by_name(assets):
    ((gold, quotes),) = speakers.read_quotes(assets, "train")
    spoken = [(gold.text[slice(*stretch)], clusters_of(gold)[who][0]) for stretch, who in quotes]
    assert spoken == [("“I can not stay,”", "Tom"), ("“Go home, then.”", "Ann")]


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ('" No , " he said , " I do n\'t . "', '"No," he said, "I don\'t."'),
        ("the girls ' hats ( new ) -- _ all _ of them", "the girls' hats (new)--_all_ of them"),
    ],
)
def test_bare_tokens_get_ordinary_spacing(tokens, text):
    words = list(map(Word, tokens.split()))
    spaced = (word.form + " " * space for word, space in zip(words, spaces_after(words)))
    assert "".join(spaced).strip() == text


def test_a_token_that_two_clusters_share_is_left_unmarked(blank):
    clusters = [[Stretch(0, 3), Stretch(13, 16)], [Stretch(3, 6)]]
    assert clusters_of(MarkedText("", "AnnEve rang; she left", clusters).to_doc(blank)) == [["she"]]


def test_narc_documents_are_sorted_and_end_in_a_blank_line(tmp_path):
    files = {"train/b.conllu": "b\n\n\n", "train/a.conllu": "a", "dev/c.conllu": "c\n"}
    folder = "output/narc/UD_ALIGNED_bokmaal"
    publish(tmp_path, "tollefj/UD-NARC", {f"{folder}/{path}": files[path] for path in files})
    assert read_splits(tmp_path) == {"train": ["a\n\n", "b\n\n"], "dev": ["c\n\n"]}
