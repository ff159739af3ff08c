"""The phrase of a mention, found Span by Span: the slow twin of `MentionReader`."""

from spacy_structpred.doc.keys import MULTIWORDS
from spacy_structpred.doc.referents.phrases import Phrase, one_line
from spacy_structpred.doc.span_groups import span_around
from spacy_structpred.lang import language_of
from spacy_structpred.lang.words import opens_a_sentence, plain

_ASIDES = ("appos", "acl", "relcl", "advcl", "parataxis", "dislocated", "vocative", "discourse")
_MODIFIERS = ("nmod", "prep", "obl", "advmod", "amod")
_BREAKS = {*"()[]{}:;—–!?…", "--", "..."}
_DOUBLE_QUOTES = set('"“”„«»')
_EDGE_MARKS = {*_BREAKS, *_DOUBLE_QUOTES, *",.-_*‘"}
_LONGEST_DESCRIPTION = 6
_LONGEST_PHRASE = 16
_LONGEST_MENTION = 300


def quality(mention):
    if not len(mention):
        return 0
    head = mention.root
    if is_pronoun(mention) or head.pos_ in ("VERB", "AUX", "PRON", "DET", "ADV"):
        return 0
    if not head.pos_ and len(mention) == 1 and language_of(head).only_looks_like_a_pronoun(head):
        return 0
    if head.pos_:
        return 2 if any(t.pos_ == "PROPN" for t in (mention if not head.dep else [head])) else 1
    return 2 if all(token.is_title for token in mention if token.is_alpha) else 1


def is_pronoun(mention):
    if len(mention) != 1:
        return False
    word, lang = mention[0], language_of(mention)
    if lang.only_looks_like_a_pronoun(word):
        return False
    if word.pos_:
        return word.pos_ in ("PRON", "DET")
    return word.lower_ in lang.pronoun_forms


def phrase_of(mention):
    if len(mention) > _LONGEST_MENTION:
        return None
    mention = _trimmed(mention)
    if not quality(mention):
        return None
    core = _without_asides(mention)
    if not quality(core):
        return None
    lang = language_of(mention)
    if lang.is_coordination(core):
        phrase, is_name = core, _is_name_word(core.root) and _is_name_word(core[-1])
    elif _has_lost_a_conjunct(mention, core):
        return None
    elif name := _name_in(core) or _name_in_apposition(mention):
        phrase, is_name = name, True
    else:
        phrase, is_name = _shortened(core), False
    phrase = _without_open_quote(phrase)
    if not 0 < len(phrase) <= _LONGEST_PHRASE:
        return None
    if (written := span_around(phrase[0], MULTIWORDS)) and written.start < phrase.start:
        return None
    if lang.is_empty(phrase.root) and not (is_name and phrase[1:]):
        return None
    return Phrase(phrase.start, phrase.end, one_line(phrase.text), is_name)


def _trimmed(span):
    marks = _EDGE_MARKS.union(language_of(span).possessive_markers)
    places = [token.i for token in span if not (token.is_space or token.text in marks)]
    return span.doc[places[0] : places[-1] + 1] if places else span[:0]


def _without_open_quote(phrase):
    marks = [token.i for token in phrase if token.text in _DOUBLE_QUOTES]
    return _trimmed(phrase.doc[phrase.start : marks[-1]]) if len(marks) % 2 else phrase


def _without_asides(mention):
    doc, head, end, lang = mention.doc, mention.root, mention.end, language_of(mention)
    for child in _rights(head):
        if child.dep_.partition(":")[0] in _ASIDES and not _continues_a_name(child):
            end = min(end, max(head.i + 1, child.left_edge.i))
    is_list = lang.is_coordination(doc[mention.start : end])
    for token in doc[mention.start + 1 : end]:
        is_comma = token.text == "," and token.i > head.i and not is_list
        if _is_comma_in_a_name(token, mention):
            continue
        is_dash = token.text_with_ws == "- " and bool(token.nbor(-1).whitespace_)
        is_relative = token.text in lang.relative_words
        if is_comma or is_dash or is_relative or token.text in _BREAKS or "\n\n" in token.text:
            end = token.i
            break
    return _trimmed(doc[mention.start : end])


def _rights(token):
    return token.rights if token.dep else ()


def _continues_a_name(word):
    return word.left_edge == word and _is_name_word(word) and _is_name_word(word.nbor(-1))


def _has_lost_a_conjunct(mention, core):
    return any(
        token.dep_ == "conj" and token.head == core.root and token.pos_ in ("PROPN", "PRON")
        for token in mention.doc[core.end : mention.end]
    )


def _name_in(core):
    head = core.root
    if not head.pos_:
        is_name = _is_name_word(core[-1]) and all(map(_fits_in_a_name, core))
        return _without_office(core) if is_name else None
    if not head.dep:
        head = next((token for token in core if token.pos_ in ("NOUN", "PROPN")), head)
    return _name_around(head, core) if head.pos_ == "PROPN" else None


def _name_in_apposition(mention):
    for child in _rights(mention.root):
        if child.dep_ in ("appos", "flat") and child.pos_ == "PROPN" and child.i < mention.end:
            if language_of(mention).is_plural(mention[: child.i - mention.start]):
                return None
            return _name_around(child, mention[mention.root.i + 1 - mention.start :])
    return None


def _name_around(head, limits):
    doc, start, end = head.doc, head.i, head.i + 1
    for i in range(head.i - 1, limits.start - 1, -1):
        if not (_fits_in_a_name(doc[i]) or _is_comma_in_a_name(doc[i], limits)):
            break
        start = i if _is_name_word(doc[i]) else start
    for token in doc[end : limits.end]:
        if _is_name_word(token) or (token.is_digit and token.i == end):
            end = token.i + 1
        elif not (_fits_in_a_name(token) or _is_comma_in_a_name(token, limits)):
            break
    name = _without_office(doc[start:end])
    article = doc[start - 1] if name.start == start > limits.start else None
    if article is None or article.pos_ != "DET":
        return name
    lang = language_of(doc)
    if lang.belongs_to_name(article):
        return doc[start - 1 : end]
    return name if plain(name[0].text) in lang.titles else None


def _is_comma_in_a_name(token, limits):
    is_inner_comma = token.text == "," and token.i + 1 < limits.end
    return is_inner_comma and plain(token.nbor().text) in language_of(token).name_suffixes


def _without_office(name):
    for place in range(len(name) - 3, -1, -1):
        rest = _trimmed(name[place + 1 :])
        if plain(name[place].text) in language_of(name).offices and rest.text.istitle():
            return rest if len(rest.text.split()) > 1 else name
    return name


def _is_name_word(token):
    lang = language_of(token)
    if token.lower_ in lang.endearments and (token.text.isupper() or token.pos_ != "PROPN"):
        return False
    is_proper_noun = token.pos_ == "PROPN" or token.tag_ in ("NNP", "NNPS")
    if is_proper_noun or lang.only_looks_like_a_pronoun(token):
        return True
    if not token.text[0].isupper() or token.pos_ in ("DET", "PRON", "ADP", "INTJ"):
        return False
    if not token.pos_ or plain(token.text) in lang.titles:
        return True
    return lang.capitalises_only_names and not opens_a_sentence(token)


def _fits_in_a_name(token):
    return token.is_space or token.lower_ in language_of(token).name_links or _is_name_word(token)


def _shortened(core):
    doc, head = core.doc, core.root
    modifiers = [
        child
        for child in _rights(head)
        if child.dep_.partition(":")[0] in _MODIFIERS and head.i < child.left_edge.i < core.end
    ]
    for modifier in reversed(modifiers):
        if len(core) > _LONGEST_DESCRIPTION or modifier.pos_ == "ADV":
            core = _trimmed(doc[core.start : modifier.left_edge.i])
    return core
