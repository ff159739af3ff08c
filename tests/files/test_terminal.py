"""A user's text gives a terminal no orders."""

import io
import json
import sys

import pytest

from spacy_structpred.formats import write_docs

TEXT = "red \x1b[31m title \x1b]0;x\x07 and \x9b2J done"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("format", ["text", "transcript", "conllu", "conll2012", "jsonl", "html"])
def test_no_control_character_reaches_a_terminal(blank, monkeypatch, format):
    monkeypatch.setattr(sys, "stdout", screen := Terminal())
    write_docs([blank(TEXT)], None, format)
    assert not {"\x1b", "\x07", "\x9b"} & set(screen.getvalue())
    assert "done" in screen.getvalue()
    if format == "jsonl":
        assert json.loads(screen.getvalue())["text"] == TEXT


def test_a_pipe_gets_the_text_unchanged(blank, capsys):
    write_docs([blank(TEXT)], None, "text")
    assert capsys.readouterr().out == f"{TEXT}\n"


def test_a_message_spells_them_out(annotate):
    assert "gone\\u001b]0;x.txt" in annotate("gone\x1b]0;x.txt", status=1).stderr
