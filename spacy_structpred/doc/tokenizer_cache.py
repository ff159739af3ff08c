"""Fill the cache of spaCy's tokenizer, which stops doing so at a text's first special case.

A line break or a "don't" is one, so the rules would run again for nearly every word.
"""

from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokenizer import Tokenizer

# Nine tenths of a large corpus are among so many stretches between blanks. They take about 8 MB.
_MOST_STRETCHES = 50_000
_LONGEST_STRETCH = 40

# Only the speed depends on this, so it does not matter if a cache has been emptied since.
_SHOWN: WeakKeyDictionary[Language, set[str]] = WeakKeyDictionary()


def fill_cache(nlp: Language, text: str) -> None:
    """Show the tokenizer the new words of `text`, in a way that lets it remember them."""
    tokenizer = getattr(nlp.tokenizer, "by_rules", nlp.tokenizer)
    shown = _SHOWN.setdefault(nlp, set())
    if type(tokenizer) is not Tokenizer or len(shown) >= _MOST_STRETCHES:
        return
    tokenizer.max_cache_size = max(tokenizer.max_cache_size, _MOST_STRETCHES)
    special_cases, words = tokenizer.rules, []
    for stretch in text.split():
        if stretch in shown or len(stretch) > _LONGEST_STRETCH:
            continue
        shown.add(stretch)
        if stretch.isalpha() and stretch not in special_cases:
            words.append(stretch)
        else:  # It may have a special case inside its marks.
            tokenizer(stretch)
        if len(shown) == _MOST_STRETCHES:
            break
    if words:
        tokenizer(" ".join(words))
