"""The raw text: its passages, and the boundaries that its marks settle."""

import json

import pytest

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.training.teaching import raw_text
from spacy_structpred.training.teaching.punctuation import GOES_ON, OPEN, STARTS, evident_starts


@pytest.mark.parametrize(
    ("text", "word", "verdict"),
    [
        ('He said, "It snows." Nora left.', "Nora", STARTS),
        ("We chose plan B. The rest agreed.", "The", STARTS),
        ("We asked them. - Nobody knows, said one.", "-", STARTS),
        ("See Fig. 4 for that.", "4", GOES_ON),
        ("It dates from ca. 1850 or so.", "1850", GOES_ON),
        ("Nothing happened. 40 people waited.", "40", STARTS),
        ("She gave one reason: The road was shut.", "The", GOES_ON),
        ("He reached Pier Nine today.", "Nine", GOES_ON),
        ("We met Capt. Ruiz there.", "Ruiz", OPEN),
        ("we packed the van it rained", "it", OPEN),
        ("Fees\n\nare due.", "are", STARTS),
    ],
)
def test_what_punctuation_settles(blank, text, word, verdict):
    words = DocWords(blank(text))
    verdicts = evident_starts(words.forms(), words.gaps, blank.Defaults.stop_words)
    assert verdicts[words.forms().index(word)] == verdict


@pytest.mark.parametrize("separator", [" ", "\n", "\r\n\r\n", ""])
def test_passages_are_short_and_lose_nothing(tmp_path, separator):
    (path := tmp_path / "text.txt").write_bytes(separator.join(map(str, range(9000))).encode())
    raw_text.write_passages([path], None, tmp_path / "passages")
    passages = list(map(json.loads, (tmp_path / "passages").read_text().splitlines()))
    assert "".join("".join(passages).split()) == "".join(map(str, range(9000)))
    assert max(map(len, passages)) <= raw_text.MAX_PASSAGE_SIZE + raw_text.PASSAGE_SIZE + 1
    shards = raw_text.Shards(tmp_path / "passages")
    assert sorted(p for i in range(len(shards)) for p in shards.read(i)) == sorted(passages)


def test_a_table_gives_the_text_of_its_named_column(tmp_path):
    (table := tmp_path / "mail.csv").write_text(
        "subject,body\nA visit,It rains.\nA call,We left.\n"
    )
    raw_text.write_passages([table], None, tmp_path / "passages", text_column="body")
    assert list(raw_text.Shards(tmp_path / "passages").read(0)) == ["It rains.\n\nWe left."]
