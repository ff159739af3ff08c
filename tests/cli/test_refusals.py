"""What the commands do not take: other kinds of file, other languages, and too much."""

import gzip
import io
import json
import zipfile
from pathlib import Path

import pytest
import spacy

from spacy_structpred.files.options import ReadOptions
from spacy_structpred.formats import FormatError, read_docs, write_docs
from spacy_structpred.pipeline.wrong_language import wrong_language
from tests.support.helpers import LINES, STORY, contents, structpred


def zipped(*names):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "<p>Some words.</p>")
    return data.getvalue()


@pytest.mark.parametrize("has_suffix", [True, False])
@pytest.mark.parametrize(
    ("suffix", "data", "kind"),
    [
        (".pdf", b"%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>", "a PDF"),
        (".docx", zipped("[Content_Types].xml", "word/document.xml"), "a Word document"),
        (".XLSX", zipped("[Content_Types].xml", "xl/workbook.xml"), "an Excel workbook"),
        (".zip", zipped("a.txt"), "an archive"),
        (".rtf", rb"{\rtf1\ansi Some words.\par}", "an RTF document"),
        (".html", b"<!DOCTYPE html>\n<p>Some words.", "an HTML page"),
        (".xml", b'<?xml version="1.0"?>\n<a>Some words.</a>', "XML"),
        (".tex", b"% A draft\n\\documentclass{book}", "LaTeX"),
        (".png", b"\x89PNG\r\n\x1a\n" + bytes(40), "an image"),
        (".wav", b"RIFF\x24\0\0\0WAVEfmt " + bytes(40), "a recording"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_refused_by_name(read, has_suffix, suffix, data, kind):
    with pytest.raises(FormatError, match=f"this is {kind}, which cannot be read"):
        read(f"a{suffix if has_suffix else '.txt'}", data)


def test_a_workbook_that_is_named_as_a_table(read):
    with pytest.raises(FormatError, match="an Excel workbook"):
        read("a.csv", zipped("[Content_Types].xml", "xl/workbook.xml"))


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("id,Text\n1,It leaks.", "csv"),
        ('who\tremark\nVera\t"It leaks,\nbadly."\nOlav\tIt does not.', "csv"),
        ("# sent_id = 1\n1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_", "conllu"),
        ("#begin document (a); part 000\nGo -", "conll2012"),
    ],
)
def test_columns_are_not_read_as_prose(read, text, format):
    with pytest.raises(FormatError, match=f"--input-format {format} "):
        read("a.txt", text)


@pytest.mark.parametrize("name", ["README", "chapter.1", "call.log", "a.text"])
@pytest.mark.parametrize(
    "text", ["BMW sells cars.", "Well, no\nOh, yes\nAh, good", "Dear Vera,\nI left,\nat last,"]
)
def test_prose_is_read_under_any_plain_name(read, name, text):
    assert read(name, text).text == text


def test_the_unread_files_of_a_folder_are_named(annotate):
    files = {"in/a.txt": STORY, "in/b.docx": "", "in/sub/c.xyz": "", "in/.hidden": ""}
    result = annotate("in", files=files)
    assert result.stdout == LINES
    assert result.stderr.splitlines() == [
        f"Skipped {Path('in/b.docx')}: it is a Word document.",
        f"Skipped {Path('in/sub/c.xyz')}: its suffix names no format that is read here.",
    ]


@pytest.mark.parametrize("inputs", [["in/a.txt"], ["in"]])
@pytest.mark.parametrize("output", ["who.xlsx", "who.tsv", "who.md", "who.json.gz"])
def test_no_text_is_written_under_another_formats_name(annotate, tmp_path, inputs, output):
    result = annotate(*inputs, "-o", output, files={"in/a.txt": STORY}, status=1)
    assert "cannot be written" in result.stderr and "characters (.csv)" in result.stderr
    assert list(contents(tmp_path)) == ["in/a.txt"]


def test_write_docs_refuses_such_a_name_too(gold, tmp_path):
    with pytest.raises(ValueError, match=r"\.docx files cannot be written"):
        write_docs(gold, tmp_path / "a.docx")


# The short Russian sentence could be Bulgarian, so no language is named for it.
FOREIGN = {
    "German": "morgen fahren wir mit dem zug an die küste und bleiben dort eine woche",
    "French": "Le facteur est passé ce matin, mais il n'a laissé aucune lettre pour nous.",
    "Spanish": "EL TREN SALIÓ TARDE Y NO LLEGAMOS A TIEMPO PARA LA CENA",
    "Dutch": "Het was al donker toen we eindelijk bij de boerderij aankwamen.",
    "another language": "Поезд опоздал на два часа.",
    "Chinese": "火车晚点了两个小时，我们没有赶上晚饭。",
}


@pytest.mark.parametrize(("language", "text"), FOREIGN.items())
@pytest.mark.parametrize("n_times", [1, 200])
def test_another_language_is_noticed(shared_blank, language, text, n_times):
    doc = shared_blank(" ".join([text] * n_times))
    assert f"looks like {language}" in wrong_language(doc, shared_blank)
    assert ("--model de_structpred" in wrong_language(doc, shared_blank)) == (language == "German")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ok",
        "la la la la la la la la la la la la la",
        "Ana María Gutiérrez, Jean-Luc Lefèvre, Björn Åkesson, João Gonçalves",
        f'Vera wrote: "{FOREIGN["French"]}"',
        "12.5 kg, 0x1F, 2031-04-07, https://example.org/der/die/das/und/oder/nicht",
        "cheap fast shipping great seller five stars",
        f"{FOREIGN['German']}\n\n" + "The train was late, and they missed their dinner. " * 40,
    ],
)
def test_odd_english_is_not_refused(shared_blank, text):
    assert wrong_language(shared_blank(text), shared_blank) is None


def test_each_pipeline_has_its_own_language():
    german, any_language = spacy.blank("de"), spacy.blank("xx")
    assert wrong_language(german(FOREIGN["German"]), german) is None
    assert "pipeline is for German" in wrong_language(german(FOREIGN["French"]), german)
    assert wrong_language(any_language(FOREIGN["French"]), any_language) is None


def test_no_english_development_document_is_refused(corpora, shared_blank):
    for path in corpora.glob("UD_English-*/*-dev.conllu"):
        assert not any(wrong_language(doc, shared_blank) for doc in read_docs(path, shared_blank))


def test_only_the_document_in_another_language_is_left_out(annotate):
    texts = [STORY, FOREIGN["German"], STORY]
    files = {
        "a.jsonl": "\n".join(json.dumps({"id": f"r{i}", "text": t}) for i, t in enumerate(texts))
    }
    result = annotate("a.jsonl", "--format", "jsonl", files=files, status=1)
    assert [json.loads(line)["id"] for line in result.stdout.splitlines()] == ["r0", "r2"]
    assert "a.jsonl, document 2 (id r1)" in result.stderr and "--any-language" in result.stderr
    assert annotate("a.jsonl", "--format", "jsonl", "--any-language").stdout.count("\n") == 3


@pytest.mark.parametrize(
    ("name", "start", "line"),
    [
        ("a.txt", "", "so it goes\n"),
        ("a.txt", "", "so it goes "),
        ("a.md", "", "- so it goes\n"),
        ("a.iob", "-DOCSTART- O\n\n", "goes O\n\n"),
        ("a.iob", "", "goes O\n"),
        ("a.conll", "#begin document (a)\n", "goes -\n"),
    ],
)
def test_a_long_document_is_refused_before_its_end(blank, tmp_path, name, start, line):
    data = gzip.compress((start + line * 20_000).encode())
    (path := tmp_path / f"{name}.gz").write_bytes(data[:-4] if "\n" in line else data)
    with pytest.raises(FormatError, match="limit of 500 characters"):
        list(read_docs(path, blank, max_length=500))


def test_the_limit_is_exact_and_can_be_raised(annotate):
    assert annotate("--max-length", len(STORY), stdin=STORY).stdout == LINES
    assert "--max-length" in annotate("--max-length", len(STORY) - 1, stdin=STORY, status=1).stderr


def test_convert_refuses_another_kind_of_file(tmp_path):
    (tmp_path / "a.odt").write_text("")
    result = structpred("convert", tmp_path / "a.odt", tmp_path / "a.jsonl", status=1)
    assert "an OpenDocument text" in result.stderr


@pytest.mark.parametrize("mark", ["!", "'s", ")(", "a:", "😀"])
def test_the_tokenizer_never_meets_a_long_run_of_marks(blank, mark):
    text, lengths, tokenizer = f"We can't stop{mark * 3000} now", [], blank.tokenizer
    blank.tokenizer = lambda part: lengths.append(len(part)) or tokenizer(part)
    doc = ReadOptions().tokenizer(blank)(text)
    assert (doc.text, doc[2].norm_, doc[-1].text) == (text, "not", "now")
    assert max(lengths) < 100
    assert not doc.has_annotation("SENT_START")


def test_a_table_is_not_converted_over_itself(tmp_path):
    (table := tmp_path / "a.csv").write_text("text\nIt leaks.")
    assert "would be overwritten" in structpred("convert", table, table, status=1).stderr
    assert table.read_text() == "text\nIt leaks."


def test_a_long_doc_in_a_spacy_file(blank, tmp_path):
    write_docs([blank(STORY)], tmp_path / "a.spacy")
    with pytest.raises(FormatError, match="limit of 9 characters"):
        list(read_docs(tmp_path / "a.spacy", blank, max_length=9))


def test_blank_lines_are_no_gold_sentences(segparser_path, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": f"{STORY}\n\n{STORY}"}))
    result = structpred("evaluate", segparser_path, tmp_path / "a.jsonl", status=1)
    assert "has no annotation" in result.stderr


def test_evaluate_names_the_files_that_it_skips(segparser_path, toy_files, tmp_path):
    (tmp_path / "a.conllu").write_bytes(toy_files[1].read_bytes())
    (tmp_path / "b.xlsx").write_text("")
    assert "b.xlsx: it is an Excel" in structpred("evaluate", segparser_path, tmp_path).stderr
