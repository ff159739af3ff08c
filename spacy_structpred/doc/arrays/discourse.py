"""Read what coreference needs of a parsed Doc."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

import numpy as np
from spacy.attrs import ENT_TYPE, ORTH
from spacy.strings import get_string_id
from spacy.tokens import Span

from spacy_structpred.doc.arrays.quotes import find_quotes
from spacy_structpred.doc.arrays.row_cache import RowCache
from spacy_structpred.doc.arrays.words import DocWords, Trees
from spacy_structpred.doc.keys import GENRE, SPEAKERS
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.lang import Lang, language_of
from spacy_structpred.tasks.coref.mentions.discourse import Discourse
from spacy_structpred.tasks.coref.mentions.stems import find_stems
from spacy_structpred.tasks.coref.mentions.tree import describe_relation
from spacy_structpred.tasks.coref.speakers import dashes
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words
from spacy_structpred.text.tags import atom_value
from spacy_structpred.text.universal import TAG_COLUMNS, UNIVERSAL_TAGS
from spacy_structpred.text.words import Words

_RELATION_ROWS = RowCache(len(describe_relation("")))
# A word in this relation heads no mention.
_NO_MENTION = describe_relation("fixed")
_WORD, _POS = SPELLING_COLUMNS.index("word"), TAG_COLUMNS.index("pos")
_PRONOUN = UNIVERSAL_TAGS.index("PRON")


class DiscourseReader:
    """Reads all but the tags and the trees, which need not be the Doc's own."""

    def __init__(
        self,
        words: DocWords,
        finds_quotes: bool = True,
        is_revised: bool = True,
        finds_dashes: bool = False,
        finds_stems: bool = False,
    ) -> None:
        """`is_revised` is false for a component that was saved with the rules of revision 0."""
        self._dashed = _texts_with_dashes(words) if finds_quotes and finds_dashes else []
        if self._dashed:
            self._is_hyphen = words.hashes == np.uint64(get_string_id("-"))
            self._verbs = language_of(words.doc).speech_verbs
        self._gaps, self._quotes = words.gaps, find_quotes(words) if finds_quotes else None
        self._speakers, self._unspoken = _speakers(words, is_revised), words.unspoken()
        self._acronyms = _acronyms(words) if is_revised else []
        self._entity_types = words.array(ENT_TYPE)[:, 0].astype(np.uint32)
        self._genre = atom_value(str(words.doc.user_data.get(GENRE) or ""))
        self._texts, self._forms = (words.docs, words.forms()) if finds_stems else ([], [])

    def discourse(self, words: Words, trees: Trees) -> Discourse:
        relations = _RELATION_ROWS.lookup(
            trees.labels[:, None], lambda label: describe_relation(trees.strings[label])
        )
        acronyms = [i for i in self._acronyms if words.tags[i, _POS] == _PRONOUN]
        if no_mentions := self._unspoken + acronyms:
            relations[no_mentions] = _NO_MENTION
        stems = [find_stems(self._forms[text], words[text]) for text in self._texts]
        discourse = Discourse(
            words,
            trees.heads,
            relations,
            trees.starts,
            self._speakers,
            self._entity_types,
            self._genre,
            self._gaps,
            self._quotes,
            stems=np.concatenate(stems) if stems else None,
        )
        return self._with_dashed_speech(discourse) if self._dashed else discourse

    def _with_dashed_speech(self, discourse: Discourse) -> Discourse:
        assert discourse.quotes is not None
        is_kept, found = np.ones(len(discourse.quotes), bool), []
        for text in self._dashed:
            # In a transcript, a dash marks a change of speaker.
            if not discourse.speakers[text].any():
                is_kept[slice(*discourse.quotes[:, 0].searchsorted([text.start, text.stop]))] = (
                    False
                )
                quotes = dashes.with_dashed_speech(
                    discourse.part(text), self._verbs, self._is_hyphen[text]
                )
                found.append(quotes + np.int32(text.start))
        quotes = np.concatenate([discourse.quotes[is_kept], *found])
        return replace(discourse, quotes=quotes[quotes[:, 0].argsort()])


def _texts_with_dashes(words: DocWords) -> list[slice]:
    """Those of the Docs that have a dash at the start of a line."""
    if not len(firsts := dashes.opening_dashes(words.spelling, words.gaps)):
        return []
    numbers = np.searchsorted([text.start for text in words.docs], firsts, "right") - 1
    return [words.docs[number] for number in np.unique(numbers)]


def word_extents(words: DocWords, spans: Iterable[Span]) -> np.ndarray:
    """Rows of start and end, counted in words. Spans of only whitespace are left out."""
    tokens = np.array([(span.start, span.end) for span in spans], dtype=int).reshape(-1, 2)
    extents = words.n_words_before[tokens].astype(np.int32)
    return extents[extents[:, 0] < extents[:, 1]]


def _acronyms(words: DocWords) -> list[int]:
    """The words that have only the letters of a pronoun, as in "Ask IT" and "Charles I"."""
    lang, spellings = language_of(words.doc), words.array(ORTH)[:, 0]
    pronouns = _pronouns_in_capitals(lang)
    suspects = (pronouns[pronouns.searchsorted(spellings)] == spellings).nonzero()[0].tolist()
    return [
        i for i in suspects if lang.only_looks_like_a_pronoun(words.doc[words.positions.item(i)])
    ]


@cache
def _pronouns_in_capitals(lang: Lang) -> np.ndarray:
    """Their sorted hashes, and last the largest number, at which any search ends."""
    hashes = sorted(get_string_id(word.upper()) for word in lang.pronoun_forms)
    return np.array([*hashes, 2**64 - 1], np.uint64)


def _speakers(words: DocWords, tells_numbers_apart: bool) -> np.ndarray:
    """A speaker is known by the hash of the name as a word, which a mention may then match."""
    speakers = np.zeros(len(words), dtype=np.uint32)
    if not (turns := list(get_spans(words.doc, SPEAKERS))):
        return speakers
    # Each nameless turn is a voice of its own.
    names = [turn.label_ or f"\n{turn.start}" for turn in turns]
    first_with: dict[int, str] = {}
    for turn, name, atom in zip(turns, names, spell_words(names)[:, _WORD].tolist()):
        # As words, "Speaker 1" and "Speaker 2" are the same.
        if tells_numbers_apart and first_with.setdefault(atom, name.lower()) != name.lower():
            atom = atom_value(name.lower())
        speakers[words.n_words_before[turn.start] : words.n_words_before[turn.end]] = atom
    return speakers
