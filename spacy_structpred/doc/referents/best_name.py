"""Of a cluster's names, find the one that it is mostly known by, in its fullest common form."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy_structpred.doc.referents.phrases import Phrase
from spacy_structpred.lang import Lang
from spacy_structpred.lang.words import plain

# Forms are compared in pairs, so only the most frequent take part.
_MOST_FORMS = 40
# A longer form is a usual one if it makes up this share of the uses of the shorter.
_USUAL_SHARE = 1 / 3
# A full name is spelled out ever more rarely as a text goes on: n uses of it are enough for
# n * n times this many of the short name. Fewer are taken for wrong links.
_USES_PER_FULL_NAME = 40


class _Form(NamedTuple):
    phrase: Phrase
    words: frozenset[str]
    proper_words: frozenset[str]  # Without titles and offices.
    support: int  # The mentions that have all its words.
    is_first: bool
    size: tuple[int, int]  # The numbers of its proper words, and of all.


def best_name(names: Sequence[Phrase], lang: Lang) -> Phrase:
    """`names` are in text order. Between equals the earlier wins."""
    uses: dict[str, list[Phrase]] = {}
    for name in names:
        uses.setdefault(name.text, []).append(name)
    if len(uses) == 1:
        return names[0]
    forms = _forms(uses, lang)
    # A bare "Colonel" is a part of every colonel's name.
    best = commonest = max(forms, key=lambda form: (bool(form.proper_words), form.support))
    while fuller := [form for form in forms if _is_fuller(form, best, commonest.support)]:
        best = max(fuller, key=lambda form: form.support)
    name = _spelled_out(best, forms, lang).phrase
    if best.support < _USUAL_SHARE * commonest.support:
        name = _without_title(name, commonest, lang)
    if name.text.isupper() and not commonest.phrase.text.isupper():
        return name._replace(text=name.text.title())  # It is from a heading or a signature.
    return name


def _forms(uses: dict[str, list[Phrase]], lang: Lang) -> list[_Form]:
    """`uses` has the names by their text."""
    spellings: dict[frozenset[str], list[str]] = {}
    counts: dict[frozenset[str], int] = {}
    for text, names in uses.items():
        words = frozenset(map(plain, text.split())).difference(lang.definite_articles)
        spellings.setdefault(words, []).append(text)
        counts[words] = counts.get(words, 0) + len(names)
    frequent = sorted(counts, key=counts.__getitem__, reverse=True)[:_MOST_FORMS]
    forms = []
    for number, (words, texts) in enumerate(spellings.items()):
        if words in frequent:
            # Headings in capitals count for least.
            usual = max(texts, key=lambda text: (not text.isupper(), len(uses[text])))
            proper = frozenset(w for w in words if w not in lang.titles and w not in lang.offices)
            support = sum(counts[other] for other in frequent if words <= other)
            size = len(proper), len(words)
            forms.append(_Form(uses[usual][0], words, proper, support, number == 0, size))
    return forms


def _is_fuller(form: _Form, short: _Form, n_uses: int) -> bool:
    if not (short.proper_words <= form.proper_words and form.size > short.size):
        return False
    if short.words < form.words and form.support >= _USUAL_SHARE * n_uses:
        return True
    if len(short.proper_words) > 1 or len(form.proper_words) == 1:
        return False
    if short.words != short.proper_words and not form.phrase.text.startswith(short.phrase.text):
        # "Mrs. Holt" may have been introduced as "Irene Holt". A later Holt may be her daughter.
        return form.is_first and n_uses <= _USES_PER_FULL_NAME
    return (form.support + form.is_first) ** 2 * _USES_PER_FULL_NAME >= n_uses


def _without_title(name: Phrase, commonest: _Form, lang: Lang) -> Phrase:
    """Who is mostly "Irene", and once "Miss Irene Holt", is Irene Holt."""
    title, *rest = name.text.split()
    is_titled = plain(title) in lang.titles and len(rest) > 1
    if is_titled and commonest.words == {plain(rest[0])}:
        return name._replace(start=name.start + 1, text=" ".join(rest))
    return name


def _spelled_out(short: _Form, forms: list[_Form], lang: Lang) -> _Form:
    """The form whose initials it is, or else itself."""
    letters = {word.replace(".", "") for word in short.words}
    if len(letters) == 1 and len(initials := letters.pop()) > 1:
        articles = [article.title() for article in lang.definite_articles]
        for form in forms:
            words = [w for w in form.phrase.text.split() if w[0].isupper() and w not in articles]
            if "".join([word[0] for word in words]).lower() == initials:
                return form
    return short
