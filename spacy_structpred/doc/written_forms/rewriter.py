"""Find all that the punctuator's settings `glossary` and `numbers` ask to be rewritten."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from spacy_structpred.doc.offset_rows import Rows
from spacy_structpred.doc.written_forms.glossary import Glossary
from spacy_structpred.doc.written_forms.number_reader import is_number_word
from spacy_structpred.doc.written_forms.numbers import numbers_in
from spacy_structpred.doc.written_forms.said_words import WORD, SaidWords, key_of
from spacy_structpred.lang import Lang


class Rewriter:
    def __init__(self, lang: Lang, writes_numbers: bool, glossary: Sequence[str]) -> None:
        self._lang, self._writes_numbers = lang, writes_numbers
        self._glossary, self._fillers = Glossary(glossary), set(lang.fillers)
        self.may_rewrite = lru_cache(10_000)(self._may_rewrite)

    def _may_rewrite(self, word: str) -> bool:
        """Whether any part of the word can start a number or a term."""
        keys = list(map(key_of, WORD.findall(word)))
        has_number = any(
            is_number_word(key, self._lang.numbers) for key in keys if self._writes_numbers
        )
        return has_number or not self._glossary.firsts.isdisjoint(keys)

    def rows(
        self,
        text: str,
        restored: Rows,
        omitted: Rows,
        edges: Iterable[int],
        is_ordinary: Callable[[int], bool],
    ) -> list[list[Any]]:
        """Those of REWRITTEN. None reaches over one of `edges`, and the user's terms come first."""
        words = SaidWords(text, restored, omitted, edges, self._fillers)
        found = list(self._glossary.terms_in(words, is_ordinary))
        if self._writes_numbers:
            for term in found:
                words.keys[term.first : term.stop] = ["_"] * (term.stop - term.first)
            found += numbers_in(words, self._lang)
        rows: list[list[Any]] = []
        for first, stop, new in sorted(found):
            start, end = words.starts[first], words.ends[stop - 1]
            if not rows or start >= rows[-1][1]:
                # It takes the place of the same mark after it, as "p.m." does of a full stop.
                has_mark = new[-1] in ",." and text.startswith(new[-1], end)
                rows.append([start, end + has_mark, new])
        return rows
