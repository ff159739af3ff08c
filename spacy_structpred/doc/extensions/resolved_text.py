"""Replace third-person pronouns by the main mention of their cluster."""

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.extensions.main_mention import is_pronoun, main_mention, quality
from spacy_structpred.english import pronouns as english

# A main mention may have pronouns in it, whose main mentions may have more.
_DEEPEST_NESTING = 3
_ASIDES = ("appos", "acl:relcl", "relcl", "parataxis")
_INFLECTED_CASES = {"Gen", "Dat", "Ins", "Loc", "Abl", "Par"}


def resolved_text(doc: Doc) -> str:
    """Wherever a replacement might not be grammatical, the pronoun stays."""
    phrases: dict[int, Span] = {}
    for cluster in get_clusters(doc):
        main = main_mention(cluster)
        if not quality(main):
            continue
        phrase = _core(main)
        for mention in cluster:
            is_inside = main.start <= mention.start < main.end
            if is_pronoun(mention) and not is_inside and _is_replaceable(mention[0], phrase):
                phrases.setdefault(mention.start, phrase)
    return (
        _rewrite(doc[:], phrases, _DEEPEST_NESTING) + doc[-1].whitespace_ if phrases else doc.text
    )


def _rewrite(span: Span, phrases: dict[int, Span], depth: int) -> str:
    doc, parts = span.doc, []
    for token in span:
        text = token.text
        if depth and token.i in phrases:
            text = _fit(_rewrite(phrases[token.i], phrases, depth - 1), phrases[token.i], token)
        elif depth and token.i - 1 in phrases and (full_form := english.full_form(token)):
            text = full_form if doc[token.i - 1].whitespace_ else f" {full_form}"
        parts += [text, token.whitespace_]
    return "".join(parts[:-1])


def _is_replaceable(pronoun: Token, phrase: Span) -> bool:
    if english.is_english(pronoun):
        return english.is_replaceable(pronoun, phrase)
    morph = pronoun.morph
    if "Person=3" not in morph or "Reflex=Yes" in morph or "Poss=Yes" in morph:
        return False
    # We cannot inflect, so the cases must agree where both are known.
    own, other = morph.get("Case", []), phrase.root.morph.get("Case", [])
    return own == other if own and other else not _INFLECTED_CASES & {*own, *other}


def _core(main: Span) -> Span:
    """Without appositions, relative clauses, a possessive marker and trailing punctuation."""
    doc, end, head = main.doc, main.end, main.root
    for aside in head.rights:
        if aside.dep_ in _ASIDES:
            end = min(end, max(head.i + 1, min(token.i for token in aside.subtree)))
    while end > main.start + 1 and doc[end - 1].text in (",", "(", *english.POSSESSIVE_MARKERS):
        end -= 1
    return doc[main.start : end]


def _fit(text: str, phrase: Span, pronoun: Token) -> str:
    """Give `text` the pronoun's capital and its possessive form."""
    first = phrase[0]
    if pronoun.text[0].isupper():
        text = text[0].upper() + text[1:]
    elif first.is_title and text.startswith(first.text) and _has_capital_by_position(first):
        text = text[0].lower() + text[1:]
    return english.in_form_of(pronoun, text) if english.is_english(pronoun) else text


def _has_capital_by_position(word: Token) -> bool:
    if word.pos_ in ("DET", "PRON") or word.lower_ in english.DETERMINERS:
        return True
    is_common = word.pos_ in ("NOUN", "ADJ", "NUM") and english.is_english(word)
    return is_common and bool(word.is_sent_start) and word.head.pos_ != "PROPN"
