"""Which mention names its cluster best."""

from collections.abc import Sequence

from spacy.tokens import Span

from spacy_structpred.lang import language_of


def main_mention(cluster: Sequence[Span]) -> Span:
    """The first name, or else the first noun phrase, or else the first mention."""
    return min(cluster, key=lambda mention: (-quality(mention), mention.start, -mention.end))


def quality(mention: Span) -> int:
    """2 for a name, 1 for another noun phrase, and 0 for what cannot stand in for a pronoun."""
    if not len(mention):
        return 0
    head = mention.root
    if is_pronoun(mention) or head.pos_ in ("VERB", "AUX", "PRON", "DET", "ADV"):
        return 0
    if not head.pos_ and len(mention) == 1 and language_of(head).only_looks_like_a_pronoun(head):
        return 0  # It may be one that is stressed.
    if head.pos_:
        return 2 if any(t.pos_ == "PROPN" for t in (mention if not head.dep else [head])) else 1
    return 2 if all(token.is_title for token in mention if token.is_alpha) else 1


def is_pronoun(mention: Span) -> bool:
    if len(mention) != 1:
        return False
    word, lang = mention[0], language_of(mention)
    if lang.only_looks_like_a_pronoun(word):
        return False
    if word.pos_:
        return word.pos_ in ("PRON", "DET")
    return word.lower_ in lang.pronoun_forms
