"""Note on a Doc what its characters are called, and what a user's cast says of them."""

import numpy as np
from spacy.tokens import Doc, Span

from spacy_structpred.doc.offset_rows import NAMES, TRAITS
from spacy_structpred.doc.referents.best_name import best_name
from spacy_structpred.doc.referents.noted_names import NotedNames
from spacy_structpred.doc.referents.phrases import Phrase, one_line
from spacy_structpred.lang import language_of
from spacy_structpred.lang.words import plain
from spacy_structpred.tasks.coref.characters.cast import CastRow
from spacy_structpred.tasks.coref.characters.finding import Known, NameInText
from spacy_structpred.tasks.coref.model import Resolution


def write_names(doc: Doc, is_word: np.ndarray, resolution: Resolution) -> None:
    """Call it once the clusters are written. `is_word` has a row for each token."""
    words, rows, listed = _Words(doc, is_word), [], {}
    for character in resolution.characters:
        first = words.span(*resolution.spans[resolution.firsts[character.mention], :2])
        rows.append([first.start_char, first.end_char, _names(character, words).to_note()])
        if character.row:
            listed[first.start_char, first.end_char] = character.row
    NAMES.set(doc, sorted(rows))
    if listed:
        traits = {(start, end): rest for start, end, *rest in TRAITS.get(doc)}
        traits |= {at: _traits(row, *traits.get(at, ("", ""))) for at, row in listed.items()}
        TRAITS.set(doc, sorted([*place, *both] for place, both in traits.items() if any(both)))


class _Words:
    def __init__(self, doc: Doc, is_word: np.ndarray) -> None:
        self.doc, self._tokens = doc, is_word.nonzero()[0]

    def span(self, start: int, end: int) -> Span:
        return self.doc[self._tokens.item(start) : self._tokens.item(end - 1) + 1]

    def word(self, index: int) -> str:
        return self.span(index, index + 1).text

    def phrase(self, name: NameInText) -> Phrase:
        span = self.span(name.start, name.end)
        article = f"{self.word(name.article).lower()} " if name.article >= 0 else ""
        return Phrase(span.start, span.end, article + one_line(span.text), True)


def _names(character: Known, words: _Words) -> NotedNames:
    by_use = sorted(character.names, key=lambda name: -name.n_uses)
    others = [words.phrase(name).text for name in by_use]
    own_word = words.word(character.own_word).rstrip(".") if character.own_word >= 0 else ""
    if row := character.row:
        name, others = row.name, [*row.other_names, *others]
    else:
        name = _best_name(character, words)
    return NotedNames("" if name.casefold() == own_word.casefold() else name, own_word, others)


def _best_name(character: Known, words: _Words) -> str:
    """`Mistress Ann` is Ann. A narrator's titles come only from how others speak."""
    lang, names, uses = language_of(words.doc), character.names, []
    untitled = {words.phrase(name).text for name in names if name.start == name.after_titles}
    is_full_narrator = character.own_word >= 0 and any(" " in text for text in untitled)
    for name in names:
        phrase, bare = words.phrase(name), words.phrase(name._replace(start=name.after_titles))
        is_slight = bare.text in untitled and plain(words.word(name.start)) not in lang.titles
        uses += [bare if is_slight or is_full_narrator else phrase] * name.n_uses
    return best_name(uses, lang).text if uses else ""


def _traits(row: CastRow, kind: str, gender: str) -> list[str]:
    """What the row leaves empty stays as the model found it."""
    kind = row.kind or ("person" if row.gender else kind)
    return [kind, row.gender or gender if kind in ("person", "") else ""]
