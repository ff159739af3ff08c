import pytest

from spacy_structpred.formats import FormatError, read_conllu, strip
from tests.support.conllu import assert_valid, conllu, written
from tests.support.helpers import SAMPLES, annotation, starts_of

SAMPLE = (SAMPLES / "talk.conllu").read_text("utf-8")


@pytest.fixture
def read(blank, tmp_path):
    def read(content, **options):
        path = tmp_path / "input.conllu"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_conllu(path, blank, **options))

    return read


def test_keeps_documents_speakers_and_spacing(read):
    talk, other = read(SAMPLE)
    assert (talk.text, other.text) == ("We can't stay, Zoë.\nFine ", "Bye ")
    assert [(turn.label_, turn[0].text) for turn in talk.spans["speakers"]] == [
        ("A", "We"),
        ("B", "Fine"),
    ]
    assert talk.user_data["genre"] == "conversation"


def test_a_round_trip_changes_nothing(read):
    assert written(read(SAMPLE)) == SAMPLE


@pytest.mark.parametrize("heads", [("4", "4", "4", "0"), "____"])
def test_multiword_tokens_empty_nodes_and_missing_heads(read, heads):
    text = "1 We _ {} a\n2-3 can't\n2 ca _ {} b\n3 n't _ {} c\n4 stay _ {} root\n4.1 stay"
    (doc,) = read(conllu(text.format(*heads)))
    assert [token.text for token in doc] == ["We", "ca", "n't", "stay"]
    assert [token.has_head() for token in doc] == ["0" in heads] * 4
    assert starts_of(doc) == [0]


def test_a_file_without_documents_is_cut_every_50_sentences(read):
    assert list(map(len, read(conllu("1 ja X 0 root") * 120))) == [50, 50, 20]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (conllu("1 dogs X 2 a\n2 bark X 0 root\n3 very X 4 a\n4 loudly X 3 a"), "line 3: .*cycle"),
        (conllu("1 a X 0 root\n2 b X 7 a"), "line 2: HEAD 7"),
        (conllu("1 a X 0 root\n2 b X 0 root"), "line 2: a second root"),
        (conllu("1 a X 0 root\n3 b X 1 a"), "line 2: expected word ID 2"),
        (conllu("1 a NN 0 root"), "line 1: UPOS 'NN'"),
        ("# text = a\n1 a _ X _ _ 0 root _ _\n", "line 2: expected 10 tab-separated"),
        (SAMPLE.encode("cp1252"), "line 6: this is not UTF-8.*cp1252"),
    ],
)
def test_errors_name_cause_file_and_line(read, text, message):
    with pytest.raises(FormatError, match=f"input.conllu, {message}"):
        read(text)


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("utf-16-be"),
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.rstrip(),
        "\n" + SAMPLE.replace("\n\n", "\n\n\n\n"),
        SAMPLE.replace("\n", "  \n"),
    ],
    ids=["bom", "utf-16", "bare-utf-16", "crlf", "no-newline", "blank-lines", "trailing-spaces"],
)
def test_files_as_people_save_them(read, content):
    assert written(read(content)) == SAMPLE


def test_a_named_encoding(read):
    assert written(read(SAMPLE.encode("cp1252"), encoding="cp1252")) == SAMPLE


def test_output_passes_the_validator(segparser, read):
    docs = [*segparser.pipe(["Tea is ready.\nBring\ttwo cups.\n", " Zoe\u0308  left", "", " "])]
    assert_valid(written(docs))
    assert_valid(written(segparser.pipe(read(SAMPLE))))


def test_stripping_moves_dependents_up(read):
    (doc,) = read(
        conllu("1 Oh X 2 discourse\n2 , PUNCT 3 punct\n3 Go X 0 root\n\n1 ! PUNCT 0 root")
    )
    tokens, _ = annotation(strip(doc))
    assert [(token[0], token[4]) for token in tokens] == [("oh", 1), ("go", 1)]


def test_head_0_throughout_is_no_tree(read):
    (doc,) = read(conllu("1 Tea _ 0\n2 time _ 0\n\n1 Yes _ 0"))
    assert (doc.has_annotation("DEP"), starts_of(doc)) == (False, [0, 2])
    (doc,) = read(conllu("1 Tea _ 2\n2 time _ 0\n\n1 Yes _ 0"))
    assert [token.head.i for token in doc if token.has_head()] == [1, 1, 2]


def test_the_limit_is_on_the_text_of_each_document(read):
    document = conllu("# newdoc\n1 Voy\n2-3 al\n2 a\n3 el\n4 río _ _ _ SpaceAfter=No\n5 .")
    assert len(read(document * 3, max_length=len("Voy al río."))) == 3
    with pytest.raises(FormatError, match=r"line 1: .*limit of 10 characters"):
        read(document, max_length=10)


@pytest.mark.parametrize("line", ["# remark\n", "\n", conllu("1 a"), conllu("1 a").strip() + "\n"])
def test_a_long_document_is_refused_before_its_end(read, line):
    with pytest.raises(FormatError, match="limit of 100 characters"):
        read(f"# newdoc\n{line * 30_000}".encode() + b"\xff", max_length=100)


def test_every_dev_file_survives_a_round_trip(corpora, blank):
    paths = sorted(corpora.glob("*/*-dev.conllu"))
    assert paths
    for path in paths:
        assert written(read_conllu(path, blank)) == path.read_text("utf-8"), path
