"""Replace third-person pronouns by the name of their cluster.

A wrong name is worse than a pronoun, and so is bad grammar: in doubt, the pronoun stays.
"""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.edits import Edit, EditedText, Replacement
from spacy_structpred.doc.offset_rows import DOUBTFUL
from spacy_structpred.doc.referents.cluster_index import ClusterIndex, IndexedCluster
from spacy_structpred.doc.referents.kept_pronouns import may_mean_code, precedes_its_name
from spacy_structpred.doc.referents.phrases import Phrase, is_pronoun, one_line
from spacy_structpred.doc.referents.profile import Profile, has_participant, sense_of
from spacy_structpred.doc.referents.voices import have_one_voice
from spacy_structpred.lang import language_of

# A phrase may have pronouns in it, whose phrases may have more, or lead back to the first.
_DEEPEST_NESTING = 3
# In tokens. Further from where it stands, "her mother" no longer says whose.
_REACH_OF_A_PRONOUN = 100


def resolved_text(text: Doc | Span) -> str:
    return _resolved(text).text


def resolved_texts(doc: Doc, spans: Iterable[Span]) -> list[str]:
    """As `resolved_text` of each, in one pass over the whole Doc."""
    rewriter = _Rewriter(doc, ClusterIndex(doc, anew=True))
    return [EditedText(span, rewriter.edits(span)).text for span in spans]


def replacements_in(text: Doc | Span) -> list[Replacement]:
    return _resolved(text).replacements


def _resolved(text: Doc | Span) -> EditedText:
    # A pass over the whole Doc can afford to read every mention and its tags again.
    index = ClusterIndex(text.doc, anew=isinstance(text, Doc))
    return EditedText(text, _Rewriter(text.doc, index).edits(text[:]))


class _Rewriter:
    def __init__(self, doc: Doc, index: ClusterIndex) -> None:
        self._doc, self._index = doc, index
        self._lang = language_of(doc)
        self._profiles: dict[IndexedCluster, Profile] = {}

    def edits(self, span: Span) -> Iterator[Edit]:
        """Each pronoun that is replaced, together with its clitics, and the new words."""
        for token in span:
            if not (profile := self._profile_of(token)):
                continue
            phrase = _phrase_for(token, profile)
            words = phrase and self._words_for(token, phrase, _DEEPEST_NESTING)
            if not words or precedes_its_name(token, profile) or may_mean_code(token, profile):
                continue
            leaning = [each for each in self._lang.clitics_after(token) if each.i < span.end]
            verbs = self._lang.spelled_out(leaning)
            if verbs is not None:
                last = [token, *leaning][-1]
                yield token.idx, last.idx + len(last), words + verbs

    def _profile_of(self, token: Token) -> Profile | None:
        """That of its cluster, if it is a pronoun in one."""
        if (listed := self._lang.replaceable_pronouns) and token.lower_ not in listed:
            return None
        mention = self._doc[token.i : token.i + 1]
        cluster = self._index.cluster_with(mention) if is_pronoun(mention) else None
        if cluster is None:
            return None
        if cluster not in self._profiles:
            self._profiles[cluster] = cluster.profile(mention)
        return self._profiles[cluster]

    def _words_for(self, pronoun: Token, phrase: Phrase, depth: int) -> str | None:
        """The phrase, with its own pronouns replaced, in the form that the pronoun has."""
        if phrase.is_name:
            return _fit(phrase.text, phrase, pronoun)
        parts = []
        for token in phrase.span(self._doc):
            words = self._inner_words(token, phrase, depth)
            is_far = abs(token.i - pronoun.i) > _REACH_OF_A_PRONOUN
            if words is None or (is_far and words.lower() in self._lang.replaceable_pronouns):
                return None
            parts += [words, token.whitespace_]
        return _fit(one_line("".join(parts)), phrase, pronoun)

    def _inner_words(self, token: Token, phrase: Phrase, depth: int) -> str | None:
        profile = self._profile_of(token)
        inner = _phrase_for(token, profile) if profile else None
        # "Omar and his wife" says whose wife she is.
        if inner is None or _is_named_in(inner, self._doc[phrase.start : token.i]):
            return token.text
        return self._words_for(token, inner, depth - 1) if depth > 1 else None


def _phrase_for(pronoun: Token, profile: Profile) -> Phrase | None:
    phrase = profile.phrase
    if phrase is None or pronoun.i in profile.inner_pronouns or _is_doubtful(pronoun):
        return None
    return phrase if not _is_stray(pronoun, profile) and _can_stand_for(phrase, pronoun) else None


def _is_named_in(phrase: Phrase, span: Span) -> bool:
    return any(token.text in phrase.text.split() for token in span if token.pos_ != "DET")


def _is_doubtful(pronoun: Token) -> bool:
    return bool(DOUBTFUL.find(pronoun.doc, pronoun.idx))


def _is_stray(pronoun: Token, profile: Profile) -> bool:
    """Whether the rest of its cluster contradicts it."""
    sense, senses = sense_of(pronoun), profile.senses
    n_personal = senses["male"] + senses["female"]
    if sense in ("male", "female"):
        return profile.traits(pronoun.doc)[1] not in (sense, "") or senses["neuter"] > n_personal
    if sense == "neuter":
        return n_personal > senses["neuter"] or profile.traits(pronoun.doc)[0] == "person"
    return sense == "plural" and n_personal > senses["plural"]


def _can_stand_for(phrase: Phrase, pronoun: Token) -> bool:
    span, lang = phrase.span(pronoun.doc), language_of(pronoun)
    if lang.is_quantified(span) and not (phrase.is_name and len(span) > 1):
        return False
    if not phrase.is_name and has_participant(span) and not have_one_voice(span[0], pronoun):
        return False
    return lang.can_replace(pronoun, span)


def _fit(text: str, phrase: Phrase, pronoun: Token) -> str:
    """Give `text` the definite article, and the pronoun's capital and possessive form."""
    span, lang = phrase.span(pronoun.doc), language_of(pronoun)
    is_capitalised = text.startswith(span[0].text) and span[0].text.split()[0].istitle()
    if is_capitalised and lang.has_capital_by_position(span[0], phrase.is_name):
        text = text[0].lower() + text[1:]
    text = lang.in_place_of(pronoun, text, span, phrase.is_name)
    # A name like "eBay" has its capital already.
    if pronoun.text[0].isupper() and text.split()[0].islower():
        text = text[0].upper() + text[1:]
    return text
