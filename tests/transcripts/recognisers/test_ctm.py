import pytest

from spacy_structpred.formats import FormatError, read_docs
from tests.support.helpers import SAMPLES
from tests.support.transcripts import times_of, turns_of


def test_ctm(read):
    doc = read("a.ctm", (SAMPLES / "talk.ctm").read_bytes())
    assert turns_of(doc) == [("A", "tea please"), ("B", "voilà"), ("A", "thanks")]
    assert times_of(doc)[1:3] == [("please", 0.75, 1), ("voilà", 2, 2.5)]
    with pytest.raises(FormatError, match=r"line 2: .* is not a recording, a channel"):
        read("a.ctm", "r 1 0.1 0.2 we\nr 1 0.3 left\n")


def test_a_ctm_file_has_a_doc_for_each_recording(blank, tmp_path):
    rows = ["* * <ALT_BEGIN>", "0 .5 um", "* * <ALT>", "0 .5 uh", "* * <ALT_END>", "1 1 hi -2.5"]
    text = "".join(f"one 1 {row}\n" for row in rows) + "two 1 0 1 bye NA lex Bo\n"
    (tmp_path / "a.ctm").write_text(text)
    docs = read_docs(tmp_path / "a.ctm", blank)
    assert [(doc.user_data["doc_id"], doc.text, turns_of(doc)) for doc in docs] == [
        ("one", "um hi ", []),
        ("two", "bye ", [("Bo", "bye")]),
    ]
