"""Fill the cache of spaCy's tokenizer, which stops doing so at a text's first special case.

A line break or a "don't" is one, so the rules would run again for nearly every word.
"""

from itertools import filterfalse, islice
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokenizer import Tokenizer

from spacy_structpred.text.spacing import MARKS_AROUND_WORDS

# Nine tenths of a large corpus are among so many stretches between blanks. They take about 8 MB.
_MOST_STRETCHES = 50_000
_LONGEST_STRETCH = 40


class _Filler:
    """Only the speed depends on it, so the cache and the rules may change meanwhile."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.max_cache_size = max(tokenizer.max_cache_size, _MOST_STRETCHES)
        self._special_cases = set(tokenizer.rules or ())
        self._special_words = {case.strip(MARKS_AROUND_WORDS) for case in self._special_cases}
        self._shown: set[str] = set()

    def show(self, text: str, tokenizer: Tokenizer) -> None:
        if not (room := _MOST_STRETCHES - len(self._shown)):
            return
        unseen = dict.fromkeys(filterfalse(self._shown.__contains__, text.split()))
        new = list(islice((each for each in unseen if len(each) <= _LONGEST_STRETCH), room))
        self._shown.update(new)
        ordinary = []
        for stretch in new:
            if self._is_ordinary(stretch):
                ordinary.append(stretch)
            else:
                tokenizer(stretch)
        if ordinary:
            tokenizer(" ".join(ordinary))

    def _is_ordinary(self, stretch: str) -> bool:
        """Whether no special case is left when the rules take its marks off."""
        if stretch.isalpha():
            return stretch not in self._special_cases
        word = stretch.strip(MARKS_AROUND_WORDS)
        return word.replace("-", "").isalnum() and word not in self._special_words


_FILLERS: WeakKeyDictionary[Language, _Filler] = WeakKeyDictionary()


def fill_cache(nlp: Language, text: str) -> None:
    """Show the tokenizer the new words of `text`, in a way that lets it remember them."""
    tokenizer = getattr(nlp.tokenizer, "by_rules", nlp.tokenizer)
    if type(tokenizer) is Tokenizer:
        if nlp not in _FILLERS:
            _FILLERS[nlp] = _Filler(tokenizer)
        _FILLERS[nlp].show(text, tokenizer)
