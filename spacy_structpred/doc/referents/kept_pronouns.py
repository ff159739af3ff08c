"""The pronouns that stay as they are, although their cluster has a name."""

from bisect import bisect_left

from spacy.tokens import Doc, Token

from spacy_structpred.doc.offset_rows import UNSPOKEN
from spacy_structpred.doc.referents.phrases import Phrase
from spacy_structpred.doc.referents.profile import Profile

# In tokens. It bounds the work in a text without sentences.
_LONGEST_WAIT = 100
_SENTENCE_ENDS = (".", "!", "?")

# In tokens. Code that is further back is no longer what a pronoun means.
_REACH_OF_CODE = 100


def precedes_its_name(pronoun: Token, profile: Profile) -> bool:
    """In its sentence or, if that has named it already, in its clause.

    In "When she woke, Nora was alone", a name in the place of "she" would read as somebody else's.
    """
    doc, phrases = pronoun.doc, profile.phrases
    place = _n_before(pronoun, phrases)
    for number in range(place, min(place + _LONGEST_WAIT, len(phrases))):
        later = phrases[number]
        if not _are_in_one_sentence(doc, pronoun.i, later.start):
            break
        head = later.span(doc).root
        is_subject = "subj" in head.dep_
        if is_subject and head.head.is_ancestor(pronoun):
            return True
        was_named = place and _are_in_one_sentence(doc, phrases[place - 1].start, pronoun.i)
        if not was_named and (is_subject or _names_it(later, head, profile)):
            return True
    return False


def _n_before(pronoun: Token, phrases: list[Phrase]) -> int:
    """How many start no later than it does."""
    return bisect_left(phrases, (pronoun.i + 1,))


def _names_it(phrase: Phrase, head: Token, profile: Profile) -> bool:
    """A description need not, as in "She is the new cook"."""
    chosen = profile.phrase and profile.phrase.span(head.doc).root.lower_
    return phrase.is_name or head.lower_ == chosen


def _are_in_one_sentence(doc: Doc, first: int, last: int) -> bool:
    """Where no boundaries are set, the marks tell."""
    if last - first > _LONGEST_WAIT:
        return False
    for i in range(first + 1, last + 1):
        starts = doc[i].is_sent_start
        if starts or (starts is None and doc[i].text in _SENTENCE_ENDS):
            return False
    return True


def is_stray(sense: str, profile: Profile) -> bool:
    """Whether the rest of its cluster contradicts a pronoun with this sense."""
    senses = profile.senses
    n_personal = senses["male"] + senses["female"]
    if sense in ("male", "female"):
        return profile.gender not in (sense, "") or senses["neuter"] > n_personal
    if sense == "neuter":
        return n_personal > senses["neuter"] or profile.kind == "person"
    return sense == "plural" and n_personal > senses["plural"]


def may_mean_code(pronoun: Token, sense: str, profile: Profile) -> bool:
    """Whether code stands nearer before it than any name or description of its cluster.

    Code is never a mention, so in "Open the folder and run `make`. It takes a minute", the model
    can only link "It" to the folder.
    """
    doc = pronoun.doc
    if sense in ("male", "female") or not UNSPOKEN.get(doc):
        return False
    place = _n_before(pronoun, profile.phrases)
    last_named = profile.phrases[place - 1].end if place else 0
    return any(map(_is_code, doc[max(last_named, pronoun.i - _REACH_OF_CODE) : pronoun.i]))


def _is_code(token: Token) -> bool:
    """Unlike a sound or a speaker's label, it is blocked from being an entity too."""
    is_blocked = token.ent_iob_ == "B" and not token.ent_type
    return is_blocked and bool(UNSPOKEN.find(token.doc, token.idx))
