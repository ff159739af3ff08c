"""Of a cluster's names, find the one that it is mostly known by, in its fullest common form."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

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


@dataclass(frozen=True)
class _Form:
    phrase: Phrase
    words: frozenset[str]
    proper_words: frozenset[str]  # Without titles and offices.
    support: int  # The mentions that have all its words.
    is_first: bool

    @property
    def size(self) -> tuple[int, int]:
        return len(self.proper_words), len(self.words)


def best_name(names: Sequence[Phrase], lang: Lang) -> Phrase:
    """`names` are in text order. Between equals the earlier wins."""
    forms = _forms(names, lang)
    # A bare "Colonel" is a part of every colonel's name.
    best = commonest = max(forms, key=lambda form: (bool(form.proper_words), form.support))
    while fuller := [form for form in forms if _is_fuller(form, best, commonest.support)]:
        best = max(fuller, key=lambda form: form.support)
    name = next((form for form in forms if _abbreviates(best, form, lang)), best).phrase
    if best.support < _USUAL_SHARE * commonest.support:
        name = _without_title(name, commonest, lang)
    if name.text.isupper() and not commonest.phrase.text.isupper():
        return name._replace(text=name.text.title())  # It is from a heading or a signature.
    return name


def _forms(names: Sequence[Phrase], lang: Lang) -> list[_Form]:
    uses: dict[frozenset[str], list[Phrase]] = {}
    for name in names:
        words = frozenset(map(plain, name.text.split())).difference(lang.definite_articles)
        uses.setdefault(words, []).append(name)
    frequent = set(sorted(uses, key=lambda words: -len(uses[words]))[:_MOST_FORMS])
    return [
        _Form(
            _usual_spelling(uses[words]),
            words,
            words.difference(lang.titles, lang.offices),
            support=sum(len(uses[other]) for other in frequent if words <= other),
            is_first=number == 0,
        )
        for number, words in enumerate(uses)
        if words in frequent
    ]


def _usual_spelling(names: Sequence[Phrase]) -> Phrase:
    """Headings in capitals count for least."""
    counts = Counter(name.text for name in names)
    return max(names, key=lambda name: (not name.text.isupper(), counts[name.text]))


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


def _abbreviates(short: _Form, form: _Form, lang: Lang) -> bool:
    articles = [article.title() for article in lang.definite_articles]
    words = [w for w in form.phrase.text.split() if w[0].isupper() and w not in articles]
    initials = "".join(word[0] for word in words).lower()
    return len(initials) > 1 and {word.replace(".", "") for word in short.words} == {initials}
