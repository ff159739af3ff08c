"""From the bytes of a file to its lines."""

import bz2
import gzip
import lzma

import pytest

from spacy_structpred.files.source import numbered_lines
from spacy_structpred.formats import FormatError, read_docs, write_docs

COMPRESSORS = {"gz": gzip, "bz2": bz2, "xz": lzma}


@pytest.fixture
def lines(tmp_path):
    def lines(data, encoding=None, name="a.txt"):
        (tmp_path / name).write_bytes(data)
        return [line for _, line in numbered_lines(tmp_path / name, encoding)]

    return lines


@pytest.mark.parametrize("named", [None, "cp1252"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["Hi", "“Łódź,” she said", "😀 so it goes\n" * 500])
def test_unicode_is_recognised_also_beside_files_of_a_named_encoding(lines, text, encoding, named):
    assert lines(text.encode(encoding), named) == text.splitlines()


@pytest.mark.parametrize(
    "text", ["", "é", "Ah!", "a\0b", "+AGE- ~{ab~}", '<?xml encoding="utf-16"?>']
)
def test_utf_8_is_never_taken_for_something_else(lines, text):
    assert lines(text.encode()) == text.splitlines()


@pytest.mark.parametrize("encoding", ["utf-32-le", "utf-32-be"])
def test_utf_32_needs_no_mark(lines, encoding):
    assert lines("so it goes\nŁódź".encode(encoding)) == ["so it goes", "Łódź"]


@pytest.mark.parametrize("named", [None, "cp1252"])
@pytest.mark.parametrize("name", ["a.bin", "a.txt", "a.csv", "a.conllu"])
def test_a_binary_file_is_refused(read, name, named):
    with pytest.raises(FormatError, match=r"is not .* text. Unless it is a binary file"):
        read(name, bytes(range(256)) * 3, encoding=named)


def test_a_named_encoding_wins(lines):
    assert lines("café au lait".encode(), "cp1252") == ["cafÃ© au lait"]
    assert lines("こんにちは".encode("shift_jis"), "shift_jis") == ["こんにちは"]


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("n_good", [1, 5000])
def test_undecodable_bytes_get_their_line(lines, mark, n_good):
    with pytest.raises(FormatError, match=f"a.txt, line {n_good + 1}: this is not UTF-8 text"):
        lines(mark + b"fine\n" * n_good + "café\n".encode("cp1252"))


@pytest.mark.parametrize("compression", COMPRESSORS)
@pytest.mark.parametrize("suffix", ["jsonl", "ndjson", "conllu", "spacy"])
def test_compressed_files_out_and_in(blank, gold, tmp_path, suffix, compression):
    write_docs(gold, plain := tmp_path / f"a.{suffix}")
    write_docs(gold, packed := tmp_path / f"a.{suffix}.{compression}")
    assert COMPRESSORS[compression].decompress(packed.read_bytes()) == plain.read_bytes()
    assert [doc.text for doc in read_docs(packed, blank)] == [doc.text for doc in gold]


@pytest.mark.parametrize("compression", COMPRESSORS)
def test_damaged_compression_is_called_so(lines, compression):
    packed = COMPRESSORS[compression].compress(b"so it goes\n" * 99)
    for data in (packed[:-9], b"so it goes, and it is not compressed at all"):
        with pytest.raises(FormatError, match=f"a.txt.{compression}: it is cut short, damaged"):
            lines(data, name=f"a.txt.{compression}")


@pytest.mark.parametrize("compression", COMPRESSORS)
def test_compressed_output_has_neither_its_name_nor_the_time(
    gold, tmp_path, monkeypatch, compression
):
    write_docs(gold, first := tmp_path / f"a.conllu.{compression}")
    monkeypatch.setattr("time.time", lambda: 1e9)
    write_docs(gold, second := tmp_path / f"b.conllu.{compression}")
    assert first.read_bytes() == second.read_bytes()
