"""A text as the search for speakers sees it: quotes, narration, and the people in each."""

from bisect import bisect_left, bisect_right
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from spacy_structpred.tasks.coref.mentions.discourse import Discourse
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words
from spacy_structpred.text.tags import atom_value
from spacy_structpred.text.universal import TAG_COLUMNS, UNIVERSAL_TAGS

NOBODY = -1
FIRST_PERSON, SECOND_PERSON = 1, 2
_NARRATOR = -2

_FORM, _WORD, _MARK = map(SPELLING_COLUMNS.index, ("form", "word", "mark"))
_POS, _CONJUNCTION = TAG_COLUMNS.index("pos"), UNIVERSAL_TAGS.index("CCONJ")


@dataclass(frozen=True)
class Cast:
    """The arrays have a row for each mention, in text order."""

    spans: np.ndarray  # start, end, head
    clusters: np.ndarray  # The number of the first mention of its cluster.
    may_speak: np.ndarray  # Its cluster may be a person, people or an organisation.
    is_person: np.ndarray  # Its cluster is known to be one person.
    is_name: np.ndarray
    persons: np.ndarray  # FIRST_PERSON for I, me and my, SECOND_PERSON for you, or else 0.
    genders: np.ndarray  # Of its cluster: a Referent if that is male or female, or else 0.
    is_listed: np.ndarray  # It is a name from the user's own list of characters.


def forms_of(words: str) -> frozenset[int]:
    return frozenset(spell_words(words.split())[:, _FORM].tolist())


def labels_of(names: str) -> frozenset[int]:
    return frozenset(map(atom_value, names.split()))


QUOTATION_MARKS = forms_of("\" ' ` ‹ › 「 」 '\" \"'")
QUESTION_MARKS = forms_of("? ？")
EXCLAMATIONS = forms_of("! ！")
APPEALS = QUESTION_MARKS | EXCLAMATIONS
FULL_STOPS = forms_of(". 。")
COMMAS = forms_of(", ，")


def paragraph_starts(gaps: np.ndarray, marks: memoryview) -> list[int]:
    """Without the first. A line is a paragraph unless the text is hard-wrapped."""
    breaks = ((gaps[1:] >= int(Gap.LINE_BREAK)).nonzero()[0] + 1).tolist()
    lines = [word for word in breaks if gaps.item(word) == Gap.LINE_BREAK]
    is_wrapped = 2 * sum(not marks[word - 1] for word in lines) > len(lines)
    return sorted(set(breaks) - set(lines)) if is_wrapped else breaks


class Scene:
    """The rules look at a few words around each quote, so columns are views and not copies.

    `says` tells of each word whether it is a verb of speech. Without any, the trees must do.
    """

    def __init__(self, discourse: Discourse, cast: Cast, says: np.ndarray) -> None:
        assert discourse.quotes is not None
        self.cast, self.says, self.n_words = cast, says, len(discourse)
        self.quote_rows = discourse.quotes
        self.quotes: list[list[int]] = discourse.quotes.tolist()
        spelling = discourse.words.spelling
        self.forms, self.marks = spelling[:, _FORM].data, spelling[:, _MARK].data
        self.heads, self.labels = discourse.heads.data, discourse.relations[:, 1].data
        self.mention_starts, self.mention_ends, self.mention_heads = (c.data for c in cast.spans.T)
        self.discourse = discourse

    def with_cast(self, cast: Cast) -> "Scene":
        """For the same mentions in other clusters."""
        scene = copy(self)
        scene.cast = cast
        return scene

    @cached_property
    def paragraph_starts(self) -> list[int]:
        gaps = self.discourse.gaps
        return [] if gaps is None else paragraph_starts(gaps, self.marks)

    @cached_property
    def quotes_around(self) -> np.ndarray:
        """For each mention, the quote that it is in, or -1."""
        heads = self.cast.spans[:, 2]
        numbers = self.quote_rows[:, 0].searchsorted(heads, "right") - 1
        numbers[heads >= self.quote_rows[numbers, 1]] = NOBODY
        return numbers

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return sorted([*self.discourse.starts.nonzero()[0].tolist(), *self.paragraph_starts])

    def narration_before(self, quote: int) -> range:
        return range(self.quotes[quote - 1][1] if quote else 0, self.quotes[quote][0])

    def narration_after(self, quote: int) -> range:
        is_last = quote + 1 == len(self.quotes)
        return range(self.quotes[quote][1], self.n_words if is_last else self.quotes[quote + 1][0])

    def in_one_paragraph(self, first: int, last: int) -> bool:
        return bisect_right(self.paragraph_starts, first) == bisect_right(
            self.paragraph_starts, last
        )

    def sentences_in(self, words: range) -> list[range]:
        """Parsers often cut beside a quotation mark, so a cut must follow punctuation here."""
        starts = self._sentence_starts
        inner = starts[bisect_right(starts, words.start) : bisect_left(starts, words.stop)]
        if not inner:
            return [words] if words else []
        cuts = [word for word in inner if self._ends_sentence(word - 1)]
        return [range(s, e) for s, e in pairwise([words.start, *cuts, words.stop]) if s < e]

    def _ends_sentence(self, word: int) -> bool:
        if self.marks[word] and self.forms[word] not in COMMAS:
            return True
        return not self.in_one_paragraph(word, word + 1)

    def mentions_in(self, words: range) -> list[int]:
        starts, heads = self.mention_starts, self.mention_heads
        found = range(bisect_left(starts, words.start), bisect_left(starts, words.stop))
        return [mention for mention in found if heads[mention] < words.stop]

    @cached_property
    def _names(self) -> tuple[list[int], list[int]]:
        names = self.cast.is_name.nonzero()[0]
        return names.tolist(), self.cast.spans[names, 0].tolist()

    def names_in(self, words: range) -> list[int]:
        names, starts = self._names
        found = names[bisect_left(starts, words.start) : bisect_left(starts, words.stop)]
        return found and [name for name in found if self.mention_heads[name] < words.stop]

    def final_stop(self, quote: int) -> int:
        """The form of its last word that is no quotation mark."""
        start, end = self.quotes[quote]
        for word in range(end - 1, start, -1):
            if self.forms[word] not in QUOTATION_MARKS:
                return self.forms[word]
        return 0

    def is_lower_case(self, word: int) -> bool:
        spelling = self.discourse.words.spelling
        return not self.marks[word] and self.forms[word] == spelling.item(word, _WORD)

    def is_conjunction(self, word: int) -> bool:
        return self.discourse.words.tags.item(word, _POS) == _CONJUNCTION

    def may_speak(self, mention: int) -> bool:
        return bool(self.cast.may_speak.item(mention) or self.cast.persons.item(mention))

    def is_name(self, mention: int) -> bool:
        return bool(self.cast.is_name.item(mention))

    def identity(self, mention: int) -> int:
        """The same for all mentions of a speaker. Every I of the narration is the narrator."""
        if mention == NOBODY:
            return NOBODY
        is_narrator = self.cast.persons.item(mention) == FIRST_PERSON
        return _NARRATOR if is_narrator else self.cast.clusters.item(mention)
